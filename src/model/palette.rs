//! Which of the palette's choices fit what was typed, best first.

use super::find::comparable;

/// Positions in `names` (each already `comparable`) of those that hold every typed word.
/// Names that begin with the first word lead, then those with a word that does; ties keep their order.
pub fn rank(typed: &str, names: &[String]) -> Vec<usize> {
    let typed = comparable(typed);
    let first = typed.split_whitespace().next().unwrap_or_default();
    let mut tiers = [Vec::new(), Vec::new(), Vec::new()];
    let [leading, at_a_word, inside] = &mut tiers;
    for (position, name) in names.iter().enumerate() {
        if !typed.split_whitespace().all(|word| name.contains(word)) {
            continue;
        }
        if name.starts_with(first) {
            leading.push(position);
        } else if name.split_whitespace().any(|word| word.starts_with(first)) {
            at_a_word.push(position);
        } else {
            inside.push(position);
        }
    }
    tiers.concat()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ranks_by_where_the_words_match() {
        let names = ["Unpin", "Fix the pin codes", "Pin conversation", "修复登录问题"].map(comparable);
        assert_eq!(rank("PIN", &names), [2, 1, 0]);
        assert_eq!(rank(" codes  fix", &names), [1]);
        assert_eq!(rank("登录", &names), [3]);
        assert_eq!(rank("", &names), [0, 1, 2, 3]);
        assert!(rank("pin zebra", &names).is_empty());
    }
}
