//! Images. Only those in the workspace load by themselves: an address that a model wrote can carry data out.

use futures::future::LocalBoxFuture;
use wasm_bindgen_futures::spawn_local;
use web_sys::{Element, Url};

use super::Context;
use super::elements::{SKIP, element, holding, icon, link, set, with_text};
use crate::i18n::{common, markdown as words};
use crate::model::documents::path;
use crate::model::markdown::Target;
use crate::wire::Failure;

pub fn create(context: &Context, target: Option<&Target>, alt: &str) -> Element {
    let content = match target {
        Some(Target::Web(address)) => match Url::new(address) {
            Ok(url) => {
                let attributes =
                    [("type", "button"), ("data-image", &url.href()), ("data-alt", alt), ("title", address)];
                notice(element("button", &attributes), alt, &words::load_image(&url.host()))
            }
            Err(_) => failed(alt),
        },
        Some(target @ Target::File { path, .. }) => {
            let (path, outside) = (context.locate(path), notice(link(context, target), alt, words::image_outside()));
            match context.options.find_image.as_ref().filter(|_| !path::is_outside(&path)) {
                Some(find) => when_found(find(path), outside, alt.to_owned()),
                None => outside,
            }
        }
        Some(Target::Embedded(address)) => picture(address, alt),
        _ => failed(alt),
    };
    holding(element("span", &[("class", "image"), SKIP]), &[&content])
}

fn when_found(address: LocalBoxFuture<'static, Result<String, Failure>>, outside: Element, alt: String) -> Element {
    let waiting = element("span", &[]);
    let place = waiting.clone();
    spawn_local(async move {
        let _ = place.replace_with_with_node_1(
            &match address.await {
                Ok(address) => picture(&address, &alt),
                Err(Failure::Forbidden) => outside,
                Err(_) => failed(&alt),
            }
            .into(),
        );
    });
    waiting
}

pub fn picture(address: &str, alt: &str) -> Element {
    let alt = if alt.is_empty() { common::image() } else { alt };
    element("img", &[("alt", alt), ("referrerpolicy", "no-referrer"), ("decoding", "async"), ("src", address)])
}

pub fn failed(alt: &str) -> Element {
    notice(element("span", &[]), alt, words::image_failed())
}

fn notice(holder: Element, alt: &str, message: &str) -> Element {
    set(&holder, &[("class", "image-notice")]);
    let (alt, message) = (with_text(element("span", &[]), alt), with_text(element("small", &[]), message));
    holding(holder, &[&icon(icondata_lu::LuImage), &alt, &message])
}
