//! The commands that act on the current turn.

use leptos::prelude::*;
use leptos::task::spawn_local;

use crate::browser::{clipboard, dom, geometry, reading, selection};
use crate::i18n::{failure, keyboard as text, rewind::outside_context};
use crate::model::browse::Direction::{Back, Forward};
use crate::model::composer::history::text_with_mentions;
use crate::model::keys::Command;
use crate::state::browse::Browsing;
use crate::state::conversation::Conversation;
use crate::state::notes::Notes;
use crate::state::reading_position::link_to;
use crate::state::rewind::Rewind;
use crate::state::toasts;

pub(super) fn run(command: Command) -> Option<()> {
    let (conversation, browsing, rewind) = (Conversation::get(), Browsing::get(), Rewind::get());
    let turn = browsing.current_turn()?;
    let (transcript, section) = (conversation.viewport.element()?, conversation.viewport.section(turn)?);
    let select_paragraph = |direction| reading::select_paragraph(&transcript, &section, direction);
    match command {
        Command::Edit => rewind.edit(browsing.current_message()?.seq),
        Command::Regenerate | Command::CopyLink if rewind.is_gone(turn) => toasts::message(outside_context()),
        // A stray letter must not cost later turns or a running one, so the editor first says what would go.
        Command::Regenerate if conversation.running.get() || rewind.turns_after(turn) > 0 => {
            rewind.edit(rewind.prompt_of(turn)?)
        }
        Command::Regenerate => rewind.regenerate(turn),
        Command::ForkTurn => rewind.fork(turn),
        Command::CopyReply => copy(browsing.rows(turn)?.answer(), text::reply_copied()),
        Command::CopyMessage => {
            let user = browsing.current_message();
            let sent = user.map(|user| conversation.peek_log(|log| text_with_mentions(log, user.seq, &user.message)));
            copy(sent.unwrap_or_default(), text::message_copied());
        }
        Command::CopyLink => {
            copy(window().location().origin().ok()? + &link_to(conversation, turn), text::link_copied())
        }
        Command::Fold => dom::find(&section, ".turn-summary")?.click(),
        Command::NextParagraph => select_paragraph(Forward)?,
        Command::PreviousParagraph => select_paragraph(Back)?,
        Command::Note => {
            if selection::get().and_then(|range| geometry::visible_part(&range)).is_none() {
                select_paragraph(Forward);
            }
            if !Notes::get().note_selection() {
                toasts::message(text::nothing_selected());
            }
        }
        _ => {}
    }
    Some(())
}

fn copy(content: String, confirmation: &'static str) {
    spawn_local(async move {
        if content.is_empty() {
            toasts::message(text::nothing_to_copy());
        } else if clipboard::copy(&content).await {
            toasts::message(confirmation);
        } else {
            toasts::error(failure::copy_failed());
        }
    });
}
