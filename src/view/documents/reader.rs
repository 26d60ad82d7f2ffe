//! The scrolling body of a tab. It returns to the reader's position whenever its content is drawn anew.

use leptos::html::Div;
use leptos::prelude::*;
use web_sys::HtmlElement;

use super::afresh;
use crate::browser::{dom, places};
use crate::model::documents::place::{Place, Position};
use crate::model::documents::tabs::Tab;
use crate::state::documents::Documents;

/// Rows near the view get their true height a frame or two after the view reaches them.
const FRAMES_TO_SETTLE: usize = 3;

#[derive(Clone, Copy)]
pub struct Reader {
    pub position: RwSignal<Position>,
    documents: Documents,
    tab: StoredValue<Tab>,
    body: NodeRef<Div>,
    /// While true, scrolling comes from a redraw and not from the reader.
    settling: StoredValue<bool>,
}

impl Reader {
    pub fn new(tab: Tab) -> Self {
        let documents = Documents::get();
        let reader = Self {
            position: RwSignal::new(Position::Start),
            documents,
            tab: StoredValue::new(tab.clone()),
            body: NodeRef::new(),
            settling: StoredValue::new(false),
        };
        Effect::new(move |_| {
            if documents.jump.with(|jump| jump.as_ref().is_some_and(|jump| jump.0 == tab)) {
                reader.redrawn();
            }
        });
        reader
    }

    pub fn body(self, content: impl Fn() -> AnyView + Send + 'static) -> AnyView {
        let content = move || {
            self.redrawn();
            content()
        };
        view! {
            <div
                node_ref=self.body
                class="document-body"
                role="group"
                tabindex="0"
                aria-label=self.tab.get_value().path
                on:scroll=move |_| self.note_position()
            >
                {afresh(content)}
            </div>
        }
        .into_any()
    }

    pub fn go_to(self, place: Place) {
        // A field that was typed in reports its change as it is removed, which is after its tab has gone.
        if let Some(tab) = self.tab.try_get_value() {
            self.documents.jump.set(Some((tab, place)));
        }
    }

    /// Call when the content has changed its shape.
    pub fn redrawn(self) {
        if self.settling.try_update_value(|settling| std::mem::replace(settling, true)) == Some(false) {
            request_animation_frame(move || self.settle());
        }
    }

    fn note_position(self) {
        let (Some(false), Some(Some(body))) = (self.settling.try_get_value(), self.body.try_get_untracked()) else {
            return;
        };
        if let Some(position) = places::position(&body) {
            self.documents.remember(&self.tab.get_value(), &|reading| reading.position = Some(position));
            self.position.set(position);
        }
    }

    fn settle(self) {
        self.settling.try_set_value(false);
        let Some(Some(body)) = self.body.try_get_untracked() else { return };
        let Some(passage) = dom::find(&body, "[data-passage]") else { return };
        let tab = self.tab.get_value();
        let jump = self.documents.jump.get_untracked().filter(|jump| jump.0 == tab).map(|jump| jump.1);
        let (place, offset) = match (jump, self.documents.reading(&tab).position) {
            (Some(place @ Place::Line(..)), _) => (place, -f64::from(body.client_height()) / 3.0),
            (Some(page), _) => (page, 0.0),
            (None, Some(Position::At(place, offset))) => (place, offset),
            (None, _) => return,
        };
        let target = places::find(&passage, place);
        if jump.is_some() {
            self.documents.jump.set(None);
            let _ = dom::find(&passage, "[data-target]").map(|earlier| earlier.remove_attribute("data-target"));
            let _ = target.as_ref().map(|target| target.set_attribute("data-target", ""));
        }
        if let Some(target) = target {
            self.hold(body.into(), target, offset, FRAMES_TO_SETTLE);
        }
    }

    fn hold(self, body: HtmlElement, target: HtmlElement, offset: f64, frames: usize) {
        if !target.is_connected() {
            return;
        }
        places::align(&body, &target, offset);
        self.note_position();
        if frames > 1 {
            request_animation_frame(move || self.hold(body, target, offset, frames - 1));
        }
    }
}
