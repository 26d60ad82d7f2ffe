//! Notes on files: opening them, and following their text as the files change, whether open or not.

use std::sync::Arc;

use leptos::prelude::*;
use web_sys::HtmlElement;

use super::Notes;
use crate::browser::excerpt::Excerpt;
use crate::browser::markdown::{MarkdownDom, Options};
use crate::browser::passage::Passage;
use crate::model::diff::Side;
use crate::model::documents::path;
use crate::model::documents::tabs::Tab;
use crate::model::notes::{PendingNote, Place, Source, Span, lines_of};
use crate::state::documents::{Content, Problem};
use crate::wire::Seq;

impl Notes {
    /// A diff whose turn is unknown opens as its file.
    pub(super) fn open_document(self, source: &Source, changes: Option<Seq>) {
        let first = |span: &Option<Span>| span.map(|Span(first, _)| first as usize);
        match (source, changes) {
            (Source::Diff { path, old, new }, Some(changes)) => {
                let line = first(old).map(|line| (Side::Old, line)).or(first(new).map(|line| (Side::New, line)));
                self.documents.open_diff(changes, path, line);
            }
            (Source::File { path, lines } | Source::Diff { path, new: lines, .. }, _) => {
                self.documents.open(path, first(lines));
            }
            (Source::Pdf { path, pages }, _) => self.documents.open_page(path, pages.0 as usize),
            (Source::Turn { .. } | Source::Other(_), _) => {}
        }
    }

    /// Watches each noted file until the current owner ends.
    pub(super) fn follow_files(self) {
        let page = Owner::new();
        let mut watched: Vec<(String, Owner)> = Vec::new();
        Effect::new(move || {
            // Whether a path is in the workspace is unknown until the conversation has loaded.
            if self.conversation.cwd.read().is_empty() {
                return;
            }
            let paths: Vec<_> =
                self.store.notes.read().iter().filter_map(|note| text_file(note).map(String::from)).collect();
            watched.extract_if(.., |(path, _)| !paths.contains(path)).for_each(|(_, owner)| owner.cleanup());
            for path in paths {
                if watched.iter().all(|(other, _)| *other != path) {
                    let owner = page.child();
                    owner.with(|| untrack(|| self.follow_file(path.clone())));
                    watched.push((path, owner));
                }
            }
        });
    }

    fn follow_file(self, path: String) {
        // A file outside the workspace is read only while the user has it open.
        let tab = Tab { path: path::locate(&self.conversation.cwd.get_untracked(), &path), changes: None };
        let file = (!path::is_outside(&tab.path)).then(|| self.documents.watch_file(&tab));
        let noted = path.clone();
        let count = Memo::new(move |_| self.store.notes.read().iter().filter(|note| is_on(note, &noted)).count());
        Effect::new(move || {
            count.track();
            let text = match file.map(|file| file.content.get()) {
                Some(Content::Text(text)) => Some(text),
                Some(Content::Unavailable(Problem::NotFound)) => Some(Arc::from("")),
                Some(_) => None,
                None => self.documents.texts.get().filter(|(loaded, _)| *loaded == tab.path).map(|(_, text)| text),
            };
            text.inspect(|text| untrack(|| self.follow_text(&path, text)));
        });
    }

    fn follow_text(self, path: &str, text: &str) {
        let rendered = std::cell::LazyCell::new(|| render(text));
        let in_source = |note: PendingNote| note.followed(text, &|span| Some(lines_of(text, span)));
        let in_rendered = |note: PendingNote| match &*rendered {
            Some(passage) => note.followed(passage.text(), &|span| passage.lines(span)),
            None => note,
        };
        for listed in self.store.notes.get_untracked().iter().filter(|note| is_on(note, path)) {
            self.store.change(&listed.id, |note| {
                let note = note?;
                let place = note.place.clone()?;
                if place.rendered {
                    return Some(in_rendered(note));
                }
                let followed = in_source(note);
                // A message does not say whether its quote was of the rendered file.
                let may_be_rendered = followed.lost && place.anchor.is_bare() && path.ends_with(".md");
                let as_rendered = PendingNote { place: Some(Place { rendered: true, ..place }), ..followed.clone() };
                Some(if may_be_rendered { in_rendered(as_rendered) } else { followed })
            });
        }
    }

    /// Records what a search of a PDF note's own pages found. If they have text but not the quote, it is looked
    /// for on the other pages that have been drawn.
    pub fn follow_in_pdf(self, note: &PendingNote, root: &HtmlElement, own_pages: &Passage, is_there: bool) {
        let (Source::Pdf { .. }, Some(place)) = (&note.source, &note.place) else { return };
        if own_pages.text().is_empty() || is_there && !note.lost {
            return;
        }
        let found = (!is_there && place.anchor.is_distinctive()).then(|| Excerpt::find(root, &note.quote)).flatten();
        let moved = found.and_then(|excerpt| self.origin_of(&excerpt));
        self.store.change(&note.id, |note| {
            Some(match moved {
                Some((source, place)) => PendingNote { source, place: Some(place), lost: false, ..note? },
                None => PendingNote { lost: !is_there, ..note? },
            })
        });
    }
}

fn text_file(note: &PendingNote) -> Option<&str> {
    note.source.path().filter(|_| matches!(note.source, Source::File { .. }) && note.place.is_some())
}

fn is_on(note: &PendingNote, path: &str) -> bool {
    text_file(note) == Some(path)
}

/// The text of a markdown file as the pane shows it.
fn render(text: &str) -> Option<Passage> {
    let root = document().create_element("div").ok()?;
    MarkdownDom::new(root.clone(), Options { source_lines: true, ..Options::default() }).update(text, true);
    Some(Passage::read(&root))
}
