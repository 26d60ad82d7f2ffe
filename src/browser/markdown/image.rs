//! Images. Only those in the workspace load by themselves: an address that a model wrote can carry data out.

use js_sys::encode_uri_component;
use web_sys::{Element, Url};

use super::Context;
use super::elements::{SKIP, element, holding, icon, link, set, with_text};
use crate::i18n::markdown as words;
use crate::model::documents::path;
use crate::model::markdown::Target;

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
            let (workspace, path) = (&context.options.workspace, context.locate(path));
            if workspace.is_empty() || path::is_outside(&path) {
                notice(link(context, target), alt, words::image_outside())
            } else {
                // The gateway's root is the parent of the page's base.
                let address =
                    format!("../api/file?path={}", String::from(encode_uri_component(&format!("{workspace}/{path}"))));
                picture(&address, alt)
            }
        }
        Some(Target::Embedded(address)) => picture(address, alt),
        _ => failed(alt),
    };
    holding(element("span", &[("class", "image"), SKIP]), &[&content])
}

pub fn picture(address: &str, alt: &str) -> Element {
    let alt = if alt.is_empty() { words::image() } else { alt };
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
