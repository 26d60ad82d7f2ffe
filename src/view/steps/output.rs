//! Preformatted text of any size, in blocks that the browser lays out only near the viewport.

use leptos::prelude::*;

use crate::model::ansi::{self, Hue, Line, Span, Style};

const BLOCK_BYTES: usize = 8_000;

/// What a tool printed, in its colours.
pub fn output(text: &str) -> AnyView {
    styled(ansi::lines(text).iter())
}

/// Text to show as it is.
pub fn verbatim(text: &str) -> AnyView {
    styled([vec![Span { style: Style::default(), text: text.to_owned() }]].iter())
}

pub fn styled<'a>(lines: impl Iterator<Item = &'a Line>) -> AnyView {
    let blocks = ansi::blocks(lines, BLOCK_BYTES);
    let lazy = blocks.len() > 1;
    let block = |spans: Vec<Span>| {
        let rows = 1 + spans.iter().map(|span| span.text.matches('\n').count()).sum::<usize>();
        let height =
            lazy.then(|| format!("content-visibility: auto; contain-intrinsic-height: auto {}lh", rows.max(64)));
        view! { <span style=height>{spans.into_iter().map(span).collect_view()}</span> }
    };
    view! { <pre class="output">{blocks.into_iter().map(block).collect_view()}</pre> }.into_any()
}

fn span(Span { style, text }: Span) -> AnyView {
    if style == Style::default() {
        return text.into_any();
    }
    view! {
        <span
            data-color=style.background.or(style.color).map(name)
            data-highlighted=style.background.is_some()
            data-bold=style.bold
            data-dim=style.dim
            data-italic=style.italic
            data-underline=style.underline
        >
            {text}
        </span>
    }
    .into_any()
}

fn name(hue: Hue) -> &'static str {
    match hue {
        Hue::Red => "red",
        Hue::Green => "green",
        Hue::Yellow => "yellow",
        Hue::Blue => "blue",
        Hue::Magenta => "magenta",
        Hue::Cyan => "cyan",
        Hue::Grey => "grey",
    }
}
