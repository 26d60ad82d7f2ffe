//! Draws markdown straight into the DOM.
//!
//! Text only ever becomes text nodes and attribute values. An update touches only what differs, and text that grows
//! is appended to its node, so selections and highlights stay where they are.

mod clicks;
mod code;
mod elements;
mod image;
mod math;
mod mounted;

use std::sync::Arc;

use futures::future::LocalBoxFuture;
use web_sys::Element;

use self::mounted::Mounted;
use crate::model::documents::path;
use crate::model::markdown::{LineIndex, Stream};
use crate::wire::Failure;

#[derive(Clone, Default)]
pub struct Options {
    /// Marks elements with `data-line`, and joins wrapped lines. For finished texts only.
    pub source_lines: bool,
    /// The folder that relative paths start from. The workspace, if empty.
    pub base: String,
    /// The workspace's absolute path.
    pub workspace: String,
    /// Without it, no image is read from the host.
    pub find_image: Option<FindImage>,
}

/// Gives the address of a workspace file, or [`Failure::Forbidden`] if it turns out to lie outside.
pub type FindImage = Arc<dyn Fn(String) -> LocalBoxFuture<'static, Result<String, Failure>> + Send + Sync>;

pub struct MarkdownDom {
    root: Element,
    context: Context,
    stream: Stream,
    blocks: Vec<Mounted>,
}

struct Context {
    options: Options,
    lines: Option<LineIndex>,
}

impl MarkdownDom {
    /// Takes over `root`, and empties it.
    pub fn new(root: Element, options: Options) -> Self {
        clicks::listen_once();
        root.set_text_content(None);
        let _ = root.class_list().add_1("markdown");
        let _ = root.toggle_attribute_with_force("data-document", options.source_lines);
        Self { root, context: Context { options, lines: None }, stream: Stream::default(), blocks: Vec::new() }
    }

    pub fn update(&mut self, text_so_far: &str, finished: bool) {
        if !finished && self.stream.has_read(text_so_far) {
            return;
        }
        if self.context.options.source_lines {
            // Equal blocks may have moved to other lines.
            self.blocks.drain(..).for_each(Mounted::remove);
            self.context.lines = Some(LineIndex::new(text_so_far));
        }
        let patch = self.stream.update(text_so_far, finished || self.context.options.source_lines);
        mounted::patch(&self.context, &self.root, &mut self.blocks, &patch.settled, patch.nodes);
    }
}

impl Context {
    /// The name under which the document pane knows a path written in the text.
    fn locate(&self, written: &str) -> String {
        let Options { base, workspace, .. } = &self.options;
        if base.is_empty() || path::is_absolute(written) {
            return path::locate(workspace, written);
        }
        path::locate(workspace, &format!("{base}/{written}"))
    }
}
