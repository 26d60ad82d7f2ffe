//! The part of the `onig` API that syntect calls, on the browser's `RegExp`.
//!
//! Patterns are already JavaScript (`margin-grammars` translates them) and text is ASCII (the highlighter sees to
//! that), so byte and UTF-16 offsets agree.

use std::cell::RefCell;
use std::convert::Infallible;

use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    #[derive(Debug)]
    type RegExp;
    #[wasm_bindgen(constructor, catch)]
    fn new(source: &str, flags: &str) -> Result<RegExp, JsValue>;
    #[wasm_bindgen(method, setter = lastIndex)]
    fn set_last_index(this: &RegExp, index: usize);
    #[wasm_bindgen(method)]
    fn exec(this: &RegExp, text: &JsValue) -> Option<Match>;

    type Match;
    #[wasm_bindgen(method, getter)]
    fn indices(this: &Match) -> Indices;

    type Indices;
    #[wasm_bindgen(method, indexing_getter)]
    fn group(this: &Indices, group: usize) -> Option<Span>;

    type Span;
    #[wasm_bindgen(method, indexing_getter)]
    fn edge(this: &Span, edge: usize) -> usize;
}

thread_local! {
    /// A line is searched by dozens of patterns in a row, and is copied to JavaScript once.
    static LINE: RefCell<(String, JsValue)> = RefCell::new((String::new(), JsValue::from_str("")));
}

#[derive(Debug)]
pub struct Regex {
    /// A pattern the browser refuses never matches.
    compiled: Option<RegExp>,
    groups: Vec<usize>,
}

impl Regex {
    pub fn with_options(source: &str, _: RegexOptions, _: Syntax) -> Result<Self, Infallible> {
        Ok(Self { compiled: RegExp::new(source, "dg").ok(), groups: unnamed_groups(source) })
    }

    pub fn match_with_options(&self, text: &str, at: usize, _: SearchOptions, _: Option<&mut Region>) -> Option<usize> {
        let (start, end) = span(&self.find(text, at)?, 0)?;
        (start == at).then_some(end - start)
    }

    pub fn search_with_param(
        &self,
        text: &str,
        from: usize,
        to: usize,
        _: SearchOptions,
        region: Option<&mut Region>,
        _: MatchParam,
    ) -> Result<Option<usize>, Infallible> {
        let Some(indices) = text.get(..to).and_then(|text| self.find(text, from)) else { return Ok(None) };
        if let Some(region) = region {
            region.0 = self.groups.iter().map(|&group| span(&indices, group)).collect();
        }
        Ok(span(&indices, 0).map(|(start, _)| start))
    }

    fn find(&self, text: &str, from: usize) -> Option<Indices> {
        let compiled = self.compiled.as_ref()?;
        compiled.set_last_index(from);
        LINE.with_borrow_mut(|(line, copy)| {
            if line != text {
                text.clone_into(line);
                *copy = JsValue::from_str(text);
            }
            Some(compiled.exec(copy)?.indices())
        })
    }
}

fn span(indices: &Indices, group: usize) -> Option<(usize, usize)> {
    indices.group(group).map(|span| (span.edge(0), span.edge(1)))
}

/// The numbers of the grammar's own groups. Named ones stand in for atomic groups, which JavaScript lacks.
fn unnamed_groups(source: &str) -> Vec<usize> {
    let mut groups = vec![0];
    let mut count = 0;
    let mut rest = source.as_bytes();
    loop {
        rest = match rest {
            [] => return groups,
            [b'(', b'?', b'<', b'a', rest @ ..] => {
                count += 1;
                rest
            }
            [b'\\', _, rest @ ..] | [b'(', b'?', rest @ ..] => rest,
            [b'(', rest @ ..] => {
                count += 1;
                groups.push(count);
                rest
            }
            [_, rest @ ..] => rest,
        };
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Region(Vec<Option<(usize, usize)>>);

impl Region {
    pub fn with_capacity(capacity: usize) -> Self {
        Self(Vec::with_capacity(capacity))
    }

    pub fn pos(&self, group: usize) -> Option<(usize, usize)> {
        *self.0.get(group)?
    }
}

pub struct RegexOptions;

impl RegexOptions {
    pub const REGEX_OPTION_CAPTURE_GROUP: Self = Self;
}

pub struct SearchOptions;

impl SearchOptions {
    pub const SEARCH_OPTION_NONE: Self = Self;
}

#[derive(Default)]
pub struct Syntax;

#[derive(Default)]
pub struct MatchParam;
