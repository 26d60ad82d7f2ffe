//! Numbered badges. Each sits inside whatever scrolls its text, so the browser moves and clips it with that text.

use leptos::prelude::document;
use wasm_bindgen::prelude::*;
use web_sys::{Element, HtmlElement, Range};

use crate::browser::{dom, geometry};
use crate::i18n::notes as words;

pub const SELECTOR: &str = ".note-badge";
pub const LAYER: &str = ".note-badges";
const SIZE: f64 = 16.0;
/// How far the badge's tip reaches into the corner of the text.
const OVERLAP: f64 = 3.0;

pub struct Badge {
    button: HtmlElement,
    layer: Element,
    pub host: Element,
    /// The host cuts off whatever crosses its edge.
    is_clipped: bool,
    /// Nothing follows the quote on its line, so the badge can sit there and cover no text.
    ends_line: bool,
    number: Option<usize>,
}

impl Badge {
    pub fn new(id: &str, number: Option<usize>, passage: &Element, range: &Range, ends_line: bool) -> Option<Self> {
        let scroller =
            geometry::ancestors(range).take_while(|element| passage.contains(Some(element))).find(geometry::clips);
        let is_clipped = scroller.is_some();
        let host = scroller.or_else(|| passage.parent_element())?;
        let layer = dom::find(&host, &format!(":scope > {LAYER}")).or_else(|| {
            host.set_attribute("data-note-host", "").ok()?;
            append(&host, "div", &[("class", "note-badges"), ("data-skip", "")])
        })?;
        let button = append(&layer, "button", &[("class", "note-badge"), ("type", "button"), ("data-note", id)])?;
        let badge = Self { button, layer: layer.into(), host, is_clipped, ends_line, number };
        badge.label();
        Some(badge)
    }

    pub fn renumber(&mut self, number: Option<usize>) {
        if std::mem::replace(&mut self.number, number) != number {
            self.label();
        }
    }

    fn label(&self) {
        self.button.set_text_content(self.number.map(|number| number.to_string()).as_deref());
        let name = self.number.map_or_else(|| words::resume_note().to_owned(), words::edit);
        let _ = self.button.set_attribute("aria-label", &name);
    }

    pub fn is_in_page(&self) -> bool {
        self.button.is_connected()
    }

    /// Its place in its layer, and the furthest right it may go. `None` while the text is not drawn.
    fn spot(&self, range: &Range) -> Option<(f64, f64, f64)> {
        let holder = geometry::ancestors(range).next()?;
        let end = geometry::tail(range).filter(|_| holder.unchecked_ref::<Checked>().is_visible().unwrap_or(true))?;
        let origin = geometry::bounds(&self.layer);
        let (right, top) = (end.right - origin.left, end.top - origin.top - SIZE + OVERLAP);
        // Past the host's edge a badge would be cut off, or give it a scrollbar.
        let limit = f64::from(self.host.client_width()).max(right) - f64::from(self.button.offset_width()).max(SIZE);
        if self.ends_line && right + OVERLAP <= limit {
            return Some((right + OVERLAP, (end.top + end.bottom - SIZE) / 2.0 - origin.top, limit));
        }
        Some(((right - OVERLAP).min(limit), if self.is_clipped { top.max(0.0) } else { top }, limit))
    }
}

impl Drop for Badge {
    fn drop(&mut self) {
        self.button.remove();
        if self.layer.first_child().is_none() {
            self.layer.remove();
            let _ = self.host.remove_attribute("data-note-host");
        }
    }
}

/// Puts each badge at the end of its range, side by side where several end together.
pub fn place(badges: &[(&Badge, &Range)]) {
    // Measuring everything before moving anything costs one layout, not one for each badge.
    let spots: Vec<_> = badges.iter().map(|(badge, range)| badge.spot(range)).collect();
    let mut taken: Vec<(&Element, f64, f64)> = Vec::new();
    for ((badge, _), spot) in badges.iter().zip(spots) {
        if badge.button.hidden() != spot.is_none() {
            badge.button.set_hidden(spot.is_none());
        }
        let Some((wanted, top, limit)) = spot else { continue };
        let is_free = |left: &f64| {
            !taken
                .iter()
                .any(|&(layer, x, y)| (y - top).abs() < SIZE && (x - left).abs() < SIZE && *layer == badge.layer)
        };
        let steps = (0..=taken.len()).map(|step| step as f64 * (SIZE + 2.0));
        let rightward = steps.clone().map(|step| wanted + step).take_while(|&left| left <= limit);
        let leftward = steps.map(|step| wanted - step).take_while(|&left| left >= 0.0);
        let left = rightward.chain(leftward).find(is_free).unwrap_or(wanted);
        taken.push((&badge.layer, left, top));
        geometry::move_to(&badge.button, (left, top));
    }
}

fn append(parent: &Element, tag: &str, attributes: &[(&str, &str)]) -> Option<HtmlElement> {
    let element = document().create_element(tag).ok()?;
    attributes.iter().try_for_each(|(name, value)| element.set_attribute(name, value)).ok()?;
    parent.append_child(&element).ok().map(JsCast::unchecked_into)
}

#[wasm_bindgen]
extern "C" {
    type Checked;
    /// Text in a closed fold still has a box; this tells it from text that is drawn.
    #[wasm_bindgen(method, catch, js_name = checkVisibility)]
    fn is_visible(this: &Checked) -> Result<bool, JsValue>;
}
