//! The versions of a message, chained by the cuts that replaced each with the next.

use std::collections::BTreeMap;

use crate::wire::Seq;
use crate::wire::follow::Cut;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Versions {
    /// The seq of each version's message, oldest first.
    pub seqs: Vec<Seq>,
    /// The position in `seqs` of the message asked about.
    pub index: usize,
}

/// The versions of the message at `seq`, if it has more than one.
pub fn versions(cuts: &BTreeMap<Seq, Cut>, seq: Seq) -> Option<Versions> {
    // The original of a branch's first edit belongs to the parent.
    let edits = cuts.values().filter(|cut| !cut.branch);
    let written = |cut: &Cut| cut.delivered_seq.unwrap_or(cut.seq);

    let first = edits.clone().rfold(seq, |seq, cut| if written(cut) == seq { cut.target_seq } else { seq });
    let mut seqs = vec![first];
    for cut in edits {
        if seqs.last() == Some(&cut.target_seq) {
            seqs.push(written(cut));
        }
    }
    let index = seqs.iter().position(|&version| version == seq)?;
    (seqs.len() > 1).then_some(Versions { seqs, index })
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::model::testing::seeded;

    #[test]
    fn a_branch_starts_its_own_count() {
        let first = Cut { seq: 10, target_seq: 5, delivered_seq: Some(12), branch: true, ..Cut::default() };
        let mut cuts = BTreeMap::from([(10, first)]);
        assert_eq!(versions(&cuts, 12), None);
        cuts.insert(20, Cut { seq: 20, target_seq: 12, ..Cut::default() });
        assert_eq!(versions(&cuts, 20), Some(Versions { seqs: vec![12, 20], index: 1 }));
    }

    proptest! {
        #![proptest_config(seeded(256))]

        /// A move sends a message, or edits a visible one, which the host delivers or not.
        #[test]
        fn every_version_knows_all_the_others(moves in prop::collection::vec(
            prop::option::of((any::<prop::sample::Index>(), any::<bool>())), 1..30,
        )) {
            let (mut cuts, mut chains, mut visible) = (BTreeMap::new(), vec![vec![0]], vec![0]);
            for (seq, edit) in (10..).step_by(10).zip(moves) {
                let Some((position, delivered)) = edit else {
                    visible.push(chains.len());
                    chains.push(vec![seq]);
                    continue;
                };
                visible.truncate(position.index(visible.len()) + 1);
                let chain = &mut chains[*visible.last().unwrap()];
                let delivered_seq = delivered.then_some(seq + 5);
                cuts.insert(seq, Cut { seq, target_seq: *chain.last().unwrap(), delivered_seq, ..Cut::default() });
                chain.push(delivered_seq.unwrap_or(seq));
            }
            for chain in &chains {
                for (index, &seq) in chain.iter().enumerate() {
                    prop_assert_eq!(versions(&cuts, seq), (chain.len() > 1).then(|| Versions { seqs: chain.clone(), index }));
                }
            }
        }
    }
}
