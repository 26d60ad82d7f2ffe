//! The host's running summaries of a conversation. Each value is whole, and the one with the highest seq wins.

use std::collections::BTreeMap;

use leptos::prelude::*;

use super::Conversation;
use crate::model::log::Change;
use crate::wire::event::Json;
use crate::wire::follow::{self, Cuts};

#[derive(Default)]
struct Slot {
    seq: i64,
    value: Option<Json>,
    changed: ArcTrigger,
}

#[derive(Clone, Copy, Default)]
pub struct Projections(StoredValue<BTreeMap<String, Slot>>);

impl Projections {
    pub fn get(self, key: &str) -> Option<Json> {
        let (value, changed) = self.with_slot(key, |slot| (slot.value.clone(), slot.changed.clone()))?;
        changed.track();
        value
    }

    fn with_slot<R>(self, key: &str, act: impl FnOnce(&mut Slot) -> R) -> Option<R> {
        self.0.try_update_value(|slots| {
            act(slots.entry(key.into()).or_insert_with(|| Slot { seq: -1, ..Slot::default() }))
        })
    }
}

impl Conversation {
    pub(super) fn reset_projections(self, snapshot: follow::Projections) {
        // A restarted host may have lost a plugin, or events whose seqs it will use again.
        let slots = self.projections.0.try_update_value(|slots| {
            let cleared = slots.iter_mut().map(|(key, slot)| {
                slot.seq = -1;
                (!snapshot.values.contains_key(key) && slot.value.take().is_some()).then(|| slot.changed.clone())
            });
            cleared.flatten().collect::<Vec<_>>()
        });
        slots.iter().flatten().for_each(Notify::notify);
        self.set_projections(snapshot);
    }

    pub(in crate::state) fn set_projections(self, projections: follow::Projections) {
        for (key, value) in projections.values {
            self.set_projection(&key, projections.as_of_seq, value);
        }
    }

    pub(in crate::state) fn set_projection(self, key: &str, seq: i64, value: Json) {
        let taken = self.projections.with_slot(key, |slot| {
            (seq >= slot.seq).then(|| {
                slot.seq = seq;
                (slot.value.replace(value.clone()).as_ref() != Some(&value)).then(|| slot.changed.clone())
            })
        });
        let Some(Some(changed)) = taken else { return };
        changed.inspect(Notify::notify);
        let shapes_turns = self.log.try_update_value(|log| match key {
            "turnOutline" => serde_json::from_str(&value.0).map(|outline| log.set_outline(outline)).is_ok(),
            "margin" => serde_json::from_str(&value.0).map(|Cuts { cuts }| log.set_cuts(cuts)).is_ok(),
            _ => false,
        });
        if shapes_turns == Some(true) {
            self.publish_soon(Change::Turns);
        }
    }
}
