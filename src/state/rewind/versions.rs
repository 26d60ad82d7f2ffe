//! Reading older versions. They are only shown: the model's context stays that of the latest.

use leptos::prelude::*;
use leptos::task::spawn_local;
use web_sys::HtmlElement;

use super::Rewind;
use crate::browser::dom;
use crate::browser::frame::next_frame;
use crate::model::transcript::{hidden_by, turn_holding};
use crate::state::toasts;
use crate::state::viewport::{Position, set_if_changed};
use crate::wire::Seq;

impl Rewind {
    /// Shows the transcript in which the message at `seq` is current. The control `selector` of that message takes
    /// the place on screen, and the focus, of the `pressed` one.
    pub fn show_version(self, seq: Seq, pressed: HtmlElement, selector: &'static str) {
        spawn_local(async move {
            if let Err(failure) = self.conversation.load_turn(seq).await {
                return toasts::failure(&failure);
            }
            self.swap_in(seq, &pressed, selector).await;
        });
    }

    async fn swap_in(self, seq: Seq, pressed: &HtmlElement, selector: &str) -> Option<()> {
        let (conversation, viewport) = (self.conversation, self.conversation.viewport);
        let top = |element: &HtmlElement| element.get_bounding_client_rect().top();
        let (scroller, was_at) = (viewport.element()?, top(pressed));
        let offset = top(&scroller) - top(&dom::closest(pressed, "[data-turn]")?);

        set_if_changed(conversation.as_of, conversation.peek_log(|log| hidden_by(log, seq).map(|cut| cut.seq)));
        let turn = turn_holding(&conversation.turns.read_untracked(), seq)?.seq;
        viewport.go_to(Position { turn, offset });
        next_frame().await;

        let section = viewport.section(turn)?;
        let control = dom::find(&section, &format!("[data-versions-of=\"{seq}\"] {selector}"))?;
        let offset = top(&scroller) - top(&section) + top(&control) - was_at;
        viewport.go_to(Position { turn, offset });
        dom::focus(&control);
        Some(())
    }

    /// Opens the version being read as a conversation of its own.
    pub fn continue_from_version(self) {
        if let Some(cut) = self.conversation.as_of.get_untracked() {
            self.fork_before(cut);
        }
    }
}
