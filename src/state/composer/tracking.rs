//! What became of each letter, judged by the log and the inbox rather than by the host's answer alone.

use std::sync::Arc;

use gloo_timers::callback::Timeout;
use leptos::prelude::*;

use super::unsent::Unsent;
use crate::model::composer::history::trace;
use crate::model::composer::outbox::{Answer, Evidence, Letter, Standing, Trace};
use crate::model::composer::queue::Outgoing;
use crate::state::conversation::Conversation;
use crate::state::{attachments, notes};
use crate::wire::composer::Inbox;
use crate::wire::message::UserMessage;

/// The log, the inbox and the running state arrive apart, so a worrying mix of them must last this long to count.
const SETTLE_MS: u32 = 1_000;

/// Holds each letter against what the host shows, and lets go of those that have arrived.
pub fn track(conversation: Conversation, unsent: &'static Unsent, inbox: Memo<Inbox>) -> Memo<Vec<Outgoing>> {
    let judge = move |letter: &Arc<Letter>| {
        let is_it = |message: &Arc<UserMessage>| message.source.rpc_id.as_ref() == Some(&letter.request_id);

        let seen = Evidence {
            trace: conversation.with_log(|log| trace(log, letter)),
            in_inbox: inbox.with(|inbox| inbox.next_turn.iter().chain(&inbox.next_step).any(is_it)),
            in_flight: unsent.flights.read().contains(&letter.request_id),
            running: conversation.running.get(),
            live: conversation.live.get(),
        };
        (letter.clone(), letter.standing(seen), seen.trace)
    };
    let judged = Memo::new(move |_| unsent.letters.read().iter().map(judge).collect::<Vec<_>>());
    let settled = RwSignal::new(Vec::<(String, Standing)>::new());

    Effect::new(move |_: Option<Option<Timeout>>| {
        let judged = judged.get();
        judged.iter().for_each(|(letter, standing, trace)| record(unsent, letter, *standing, *trace));
        let current: Vec<_> =
            judged.iter().map(|(letter, standing, _)| (letter.request_id.clone(), *standing)).collect();
        settled.write().retain(|known| current.contains(known));
        // Returned, so that the next change cancels it.
        (!current.is_empty()).then(|| {
            Timeout::new(SETTLE_MS, move || {
                for (letter, ..) in
                    judged.iter().filter(|(letter, standing, _)| *standing == Standing::Queued && letter.opens_turn)
                {
                    unsent.change(&letter.request_id, &|letter| letter.opens_turn = false);
                }
                settled.try_set(current);
            })
        })
    });

    Memo::new(move |_| {
        let shown = |(letter, standing, _): &(Arc<Letter>, Standing, Trace)| {
            let is_sure = match standing {
                Standing::Unconfirmed if letter.answer == Answer::Lost => true,
                Standing::Unconfirmed | Standing::Dropped => {
                    settled.read().contains(&(letter.request_id.clone(), *standing))
                }
                _ => true,
            };
            (letter.clone(), if is_sure { *standing } else { Standing::OnItsWay })
        };
        judged.read().iter().map(shown).collect()
    })
}

fn record(unsent: &Unsent, letter: &Letter, standing: Standing, trace: Trace) {
    let id = &letter.request_id;
    let ran_as_command = letter.is_command && standing == Standing::Done;
    if ran_as_command && unsent.flights.read_untracked().contains(id) {
        // It may yet fail and need handing back, but it will not take the notes.
        if !letter.notes.notes.is_empty() {
            unsent.change(id, &|letter| notes::finish_send(&std::mem::take(&mut letter.notes), false));
        }
        return;
    }
    if !ran_as_command && letter.answer != Answer::Accepted && matches!(trace, Trace::Admitted | Trace::Delivered) {
        unsent.accept(id);
    }
    if standing == Standing::Done {
        unsent.take(id);
        attachments::release(&letter.attachments);
    }
}
