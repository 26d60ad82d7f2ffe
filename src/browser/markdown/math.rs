//! Formulas. Each shows as its source until the worker's MathML arrives, and stays so if it is not valid.

use std::cell::RefCell;

use js_sys::{Array, Map};
use leptos::prelude::document;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::spawn_local;
use web_sys::{ClipboardEvent, Document, Element, Event, Node};

use super::elements::{element, make_scrollable, set, with_text};
use crate::browser::dom;
use crate::browser::excerpt::Excerpt;
use crate::browser::worker::{Worker, ask};
use crate::i18n::markdown as words;

const MATHML: &str = "http://www.w3.org/1998/Math/MathML";
const MATH_TAGS: &str = "math menclose merror mfrac mi mmultiscripts mn mo mover mpadded mphantom mprescripts mroot \
    mrow mspace msqrt msub msubsup msup mtable mtd mtext mtr munder munderover";
const TEXT_TAGS: &str = "b code em i s u";
/// None of these can run, load or link to anything.
const ATTRIBUTES: &str = "accent accentunder columnspan depth display displaystyle form height largeop linethickness \
    lspace mathvariant maxsize minsize movablelimits notation rspace scriptlevel stretchy symmetric voffset width";
const MOST_REMEMBERED: u32 = 500;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_name = DOMParser)]
    type DomParser;
    #[wasm_bindgen(constructor, js_class = DOMParser)]
    fn new() -> DomParser;
    #[wasm_bindgen(method, js_name = parseFromString)]
    fn parse(this: &DomParser, markup: &str, kind: &str) -> Document;
}

thread_local! {
    static WORKER: RefCell<Worker> = const { Worker::named("margin-math") };
    /// Formulas by source, so that a turn scrolled back to has its final height at once.
    static DRAWN: Map = Map::new();
}

pub fn create(source: &str, display: bool) -> Element {
    let holder = element(if display { "div" } else { "span" }, &[("class", "math"), ("data-tex", source)]);
    if display {
        make_scrollable(&holder, words::formula());
    }
    let key = JsValue::from_str(source);
    let known = DRAWN.with(|drawn| drawn.get(&key));
    if !known.is_undefined() {
        show(&holder, known.unchecked_ref());
        return holder;
    }
    let delimiter = if source.starts_with('$') && !display { 1 } else { 2 };
    let tex = source.get(delimiter..source.len().saturating_sub(delimiter)).unwrap_or_default();
    let answer = ask(&WORKER, Array::of2(&tex.into(), &display.into()));
    let pending = with_text(holder.clone(), source);
    spawn_local(async move {
        let Some(math) = answer.await.as_deref().and_then(read) else {
            return set(&pending, &[("data-invalid", ""), ("title", words::bad_formula())]);
        };
        show(&pending, &math);
        DRAWN.with(|drawn| {
            if drawn.size() >= MOST_REMEMBERED {
                drawn.clear();
            }
            drawn.set(&key, &math);
        });
    });
    holder
}

/// The browser would copy a formula as one symbol a line.
pub fn copy_as_tex(event: &Event) -> Option<()> {
    let is_in_text_box = dom::target_within(event, "input, textarea").is_some();
    let clipboard = event.dyn_ref::<ClipboardEvent>().filter(|_| !is_in_text_box)?.clipboard_data()?;
    let excerpt = Excerpt::selected().filter(|excerpt| !excerpt.is_clipped && excerpt.has_formula())?;
    clipboard.set_data("text/plain", excerpt.quote()).ok().map(|()| event.prevent_default())
}

fn show(holder: &Element, math: &Node) {
    if let Ok(copy) = math.clone_node_with_deep(true) {
        holder.replace_children_with_node_1(&copy);
    }
}

/// The markup is parsed into a document that is never shown, and only what is known to be harmless is rebuilt.
fn read(markup: &str) -> Option<Node> {
    rebuild(&DomParser::new().parse(markup, "text/html").body()?.first_child()?)
}

fn rebuild(node: &Node) -> Option<Node> {
    if node.node_type() != Node::ELEMENT_NODE {
        return Some(document().create_text_node(&node.node_value()?).into());
    }
    let original: &Element = node.unchecked_ref();
    let is_listed = |list: &str, name: &str| list.split(' ').any(|listed| listed == name);
    let tag = original.local_name();
    let copy = if original.namespace_uri().as_deref() == Some(MATHML) {
        document().create_element_ns(Some(MATHML), if is_listed(MATH_TAGS, &tag) { &tag } else { "mrow" }).ok()?
    } else {
        element(if is_listed(TEXT_TAGS, &tag) { &tag } else { "span" }, &[])
    };
    for name in original.get_attribute_names().iter().filter_map(|name| name.as_string()) {
        let value = original.get_attribute(&name)?;
        let is_plain_style =
            name == "style" && !["url", "image", "position", "\\"].iter().any(|bad| value.contains(bad));
        if is_plain_style || is_listed(ATTRIBUTES, &name) {
            set(&copy, &[(&name, &value)]);
        }
    }
    for child in std::iter::successors(node.first_child(), Node::next_sibling).filter_map(|child| rebuild(&child)) {
        let _ = copy.append_child(&child);
    }
    Some(copy.into())
}
