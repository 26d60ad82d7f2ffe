//! A PDF as a column of pages. Only those near the view hold a picture; text, once read, stays.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use leptos::prelude::*;
use leptos::task::{spawn_local, spawn_local_scoped_with_cancellation};
use wasm_bindgen::{JsCast, JsValue};
use web_sys::{Element, HtmlElement};

use super::reader::Reader;
use super::{alert, loading};
use crate::browser::nearby::NearWatcher;
use crate::browser::observe::SizeWatcher;
use crate::browser::pdf::{self, Page, Pdf};
use crate::browser::{self, dom};
use crate::i18n::documents as text;
use crate::model::documents::place::{Place, Position};

#[component]
pub fn PdfPages(
    address: String,
    path: String,
    zoom: RwSignal<f64>,
    page_count: RwSignal<usize>,
    reader: Reader,
) -> impl IntoView {
    let opened = RwSignal::new_local(None::<Result<(Rc<Pdf>, String), String>>);
    spawn_local_scoped_with_cancellation(async move {
        let open = async {
            let pdf = Pdf::open(&address).await?;
            // Until a page is read, it is taken to have the shape of the first.
            let shape = shape(&pdf.page(1).await?);
            page_count.try_set(pdf.page_count);
            Ok((Rc::new(pdf), shape))
        };
        opened.try_set(Some(open.await.map_err(|error: JsValue| pdf::reason(&error))));
    });
    move || match opened.get() {
        None => loading(),
        Some(Err(reason)) => alert(text::bad_pdf(&reason)),
        Some(Ok((pdf, shape))) => {
            reader.redrawn();
            let paint = move |root: Element| Painter::start(pdf.clone(), root.unchecked_into());
            view! {
                <div class="document-sheet document-pdf" style=move || format!("--zoom:{};{shape}", zoom.get())>
                    <div data-passage=format!("file:{path}") use:paint></div>
                </div>
            }
            .into_any()
        }
    }
}

fn shape(page: &Page) -> String {
    format!("--points-wide:{};--points-high:{}", page.width, page.height)
}

#[component]
pub fn PageField(page_count: RwSignal<usize>, reader: Reader) -> impl IntoView {
    let page = Memo::new(move |_| match reader.position.get() {
        Position::At(Place::Page(page), offset) => (page + usize::from(offset > 0.6)).min(page_count.get()),
        _ => 1,
    });
    let go = move |event| {
        if let Ok(page) = event_target_value(&event).trim().parse() {
            reader.go_to(Place::Page(page));
        }
    };
    view! {
        <span class="page-field" hidden=move || page_count.get() == 0>
            <input class="field" inputmode="numeric" aria-label=text::page_number() prop:value=move || page.get().to_string() on:change=go />
            {move || format!("/ {}", page_count.get())}
        </span>
    }
}

/// Paints one page at a time, so that a quick scroll or drag skips the pages and sizes it passes.
struct Painter {
    pdf: Rc<Pdf>,
    near: RefCell<Vec<HtmlElement>>,
    width: Cell<i32>,
    busy: Cell<bool>,
}

impl Painter {
    fn start(pdf: Rc<Pdf>, root: HtmlElement) {
        let painter = Rc::new(Self { pdf, near: RefCell::default(), width: Cell::new(0), busy: Cell::new(false) });
        let page_count = painter.pdf.page_count;
        let (resized, column) = (painter.clone(), root.clone());
        let sizes = SizeWatcher::new(move || {
            resized.width.set(column.client_width());
            dom::set_style(&column, "--pixels-wide", &column.client_width().to_string());
            resized.catch_up();
        });
        sizes.watch(&root);
        let nearby = NearWatcher::new(move |page, near| painter.moved(page.unchecked_into(), near));
        for number in 1..=page_count {
            let Some(page) = dom::append(&root, "div") else { break };
            dom::set(&page, "data-page", &number.to_string());
            dom::set(&page, "role", "group");
            dom::set(&page, "aria-label", &text::page(number));
            nearby.watch(&page);
        }
        browser::keep((sizes, nearby));
    }

    fn moved(self: &Rc<Self>, page: HtmlElement, near: bool) {
        self.near.borrow_mut().retain(|other| *other != page);
        if near {
            self.near.borrow_mut().push(page);
            self.catch_up();
        } else {
            erase(&page);
        }
    }

    /// The page closest to the middle of the window that lacks a picture of the present width.
    fn next(&self) -> Option<HtmlElement> {
        let (width, middle) = (self.width.get(), dom::window_size().1 / 2.0);
        let wanted = |page: &&HtmlElement| page.get_attribute("data-painted") != Some(width.to_string());
        let distance = |page: &&HtmlElement| {
            let bounds = page.get_bounding_client_rect();
            (bounds.top().midpoint(bounds.bottom()) - middle).abs() as u32
        };
        let near = self.near.borrow();
        near.iter().filter(|page| width > 0 && page.is_connected()).filter(wanted).min_by_key(distance).cloned()
    }

    fn catch_up(self: &Rc<Self>) {
        if self.busy.replace(true) {
            return;
        }
        let painter = self.clone();
        spawn_local(async move {
            while let Some(page) = painter.next() {
                let width = painter.width.get();
                if let Err(error) = painter.paint(&page, width).await {
                    dom::set(&page, "data-problem", &text::bad_pdf(&pdf::reason(&error)));
                }
                dom::set(&page, "data-painted", &width.to_string());
                if !painter.near.borrow().contains(&page) {
                    erase(&page);
                }
            }
            painter.busy.set(false);
        });
    }

    async fn paint(&self, element: &HtmlElement, width: i32) -> Result<(), JsValue> {
        let number = element.get_attribute("data-page").and_then(|number| number.parse().ok()).unwrap_or(1);
        let page = self.pdf.page(number).await?;
        dom::set(element, "style", &shape(&page));
        let canvas = page.paint(width.into()).await?;
        dom::set(&canvas, "data-skip", "");
        erase(element);
        element.prepend_with_node_1(&canvas)?;
        if dom::find(element, ".pdf-text").is_none() {
            let layer = document().create_element("div")?;
            layer.set_class_name("pdf-text");
            page.write_text(&layer).await?;
            element.append_child(&layer)?;
        }
        Ok(())
    }
}

fn erase(page: &Element) {
    let _ = page.remove_attribute("data-painted");
    if let Some(canvas) = dom::find(page, "canvas") {
        // Browsers free a canvas's memory sooner once it has no size.
        dom::set(&canvas, "width", "0");
        canvas.remove();
    }
}
