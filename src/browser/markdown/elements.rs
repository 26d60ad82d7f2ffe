//! The element for each kind of node.

use std::ops::Range;

use leptos::prelude::document;
use wasm_bindgen::UnwrapThrowExt;
use web_sys::Element;

use super::{Context, image, math};
use crate::i18n::markdown as words;
use crate::model::markdown::{Alert, Alignment, Kind, Node, Target};

const SVG: &str = "http://www.w3.org/2000/svg";
pub const SKIP: (&str, &str) = ("data-skip", "");

/// The node's element, and the one that holds its children.
pub fn create(context: &Context, node: &Node) -> (Element, Element) {
    let created = match &node.kind {
        Kind::Paragraph => element("p", &[]),
        Kind::Heading(level) => element(&format!("h{level}"), &[]),
        Kind::Quote(None) => element("blockquote", &[]),
        Kind::Quote(Some(kind)) => alert(*kind),
        Kind::List { start: None } => element("ul", &[]),
        Kind::List { start: Some(start) } => element("ol", &[("start", &start.to_string())]),
        Kind::Item { checked: None } => element("li", &[]),
        Kind::Item { checked: Some(checked) } => task(*checked),
        Kind::Table => {
            let (scroller, table) = (element("div", &[("class", "table")]), element("table", &[]));
            make_scrollable(&scroller, words::table());
            return (holding(scroller, &[&table]), table);
        }
        Kind::Row => element("tr", &[]),
        Kind::Cell { header, alignment } => cell(*header, *alignment),
        Kind::Rule => element("hr", &[]),
        Kind::Details { open } => element("details", if *open { &[("open", "")] } else { &[] }),
        Kind::Summary => element("summary", &[]),
        Kind::Footnote(label) => {
            let back = footnote_button(label, "data-footnote", &words::back_from_footnote(label));
            holding(element("div", &[("class", "footnote")]), &[&back])
        }
        Kind::FootnoteReference(label) => footnote_button(label, "data-footnote-reference", &words::footnote(label)),
        Kind::Emphasis => element("em", &[]),
        Kind::Strong => element("strong", &[]),
        Kind::Strike => element("del", &[]),
        Kind::Code => element("code", &[]),
        Kind::Break => element("br", &[]),
        Kind::Link(target) => link(context, target),
        Kind::Image { target, alt } => image::create(context, target.as_ref(), alt),
        Kind::Math { source, display } => math::create(source, *display),
        Kind::Text(_) | Kind::Lines(_) | Kind::CodeBlock { .. } => element("span", &[]),
    };
    mark_lines(context, &created, &node.span);
    (created.clone(), created)
}

/// `tag` and the attributes' names are always the app's own.
pub fn element(tag: &str, attributes: &[(&str, &str)]) -> Element {
    let element = document().create_element(tag).unwrap_throw();
    set(&element, attributes);
    element
}

pub fn set(element: &Element, attributes: &[(&str, &str)]) {
    for (name, value) in attributes {
        let _ = element.set_attribute(name, value);
    }
}

pub fn holding(parent: Element, children: &[&Element]) -> Element {
    for child in children {
        let _ = parent.append_child(child);
    }
    parent
}

pub fn with_text(element: Element, text: &str) -> Element {
    let _ = element.append_with_str_1(text);
    element
}

pub fn icon(icon: icondata_core::Icon) -> Element {
    let svg = document().create_element_ns(Some(SVG), "svg").unwrap_throw();
    set(&svg, &[("class", "icon"), ("viewBox", "0 0 24 24"), ("aria-hidden", "true")]);
    // The markup is a constant of the icon library, never outside data.
    svg.set_inner_html(&icon.data.replace('\n', ""));
    svg
}

/// Lets the keyboard reach something that may scroll sideways.
pub fn make_scrollable(element: &Element, name: &str) {
    set(element, &[("tabindex", "0"), ("role", "group"), ("aria-label", name)]);
}

pub fn mark_lines(context: &Context, element: &Element, span: &Range<usize>) {
    if let Some((first, last)) = context.lines.as_ref().map(|index| index.lines(span)) {
        set(element, &[("data-line", &first.to_string())]);
        if last > first {
            set(element, &[("data-line-end", &last.to_string())]);
        }
    }
}

pub fn link(context: &Context, target: &Target) -> Element {
    match target {
        Target::Web(address) | Target::Mail(address) => {
            element("a", &[("href", address), ("title", address), ("target", "_blank"), ("rel", "noopener noreferrer")])
        }
        Target::File { path, line } => {
            let link = element("a", &[("role", "link"), ("tabindex", "0"), ("data-path", &context.locate(path))]);
            if let Some(line) = line {
                set(&link, &[("data-path-line", &line.to_string())]);
            }
            link
        }
        Target::Heading(slug) => element("a", &[("href", "#"), ("data-heading", slug)]),
        Target::Embedded(_) => element("span", &[]),
    }
}

fn alert(kind: Alert) -> Element {
    let (name, label, symbol) = match kind {
        Alert::Note => ("note", words::note(), icondata_lu::LuInfo),
        Alert::Tip => ("tip", words::tip(), icondata_lu::LuLightbulb),
        Alert::Important => ("important", words::important(), icondata_lu::LuCircleAlert),
        Alert::Warning => ("warning", words::warning(), icondata_lu::LuTriangleAlert),
        Alert::Caution => ("caution", words::caution(), icondata_lu::LuOctagonAlert),
    };
    let title = with_text(holding(element("div", &[SKIP]), &[&icon(symbol)]), label);
    holding(element("blockquote", &[("role", "note"), ("data-alert", name)]), &[&title])
}

fn task(checked: bool) -> Element {
    let label = if checked { words::task_done() } else { words::task_open() };
    let checkbox = element("input", &[("type", "checkbox"), ("disabled", ""), ("aria-label", label), SKIP]);
    let _ = checkbox.toggle_attribute_with_force("checked", checked);
    holding(element("li", &[("class", "task")]), &[&checkbox])
}

fn cell(header: bool, alignment: Alignment) -> Element {
    let attributes: &[_] = match alignment {
        Alignment::Center => &[("data-align", "center")],
        Alignment::Right => &[("data-align", "right")],
        Alignment::Left | Alignment::None => &[],
    };
    element(if header { "th" } else { "td" }, attributes)
}

fn footnote_button(label: &str, role: &str, name: &str) -> Element {
    with_text(element("button", &[("type", "button"), (role, label), ("aria-label", name), SKIP]), label)
}
