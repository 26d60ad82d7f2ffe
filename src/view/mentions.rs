use leptos::prelude::*;

use crate::model::mentions::{self, Piece};
use crate::state::sessions;

/// Beyond this, an `@` is part of pasted code or a log rather than a mention.
const MOST_MARKED: usize = 200;

/// Plain text whose mentions are marked: a file opens in the document pane, a conversation is a link.
#[component]
pub fn MarkedText(text: String) -> impl IntoView {
    let pieces = mentions::split(&text);
    let (marked, rest) = pieces.split_at(pieces.len().min(2 * MOST_MARKED));
    let piece = |piece: &Piece| {
        match piece {
        Piece::Text(text) => text.to_string().into_any(),
        Piece::File { source, path } if path.ends_with('/') => {
            view! { <span class="mention">{source.to_string()}</span> }.into_any()
        }
        Piece::File { source, path } => {
            view! { <span class="mention" role="link" tabindex="0" data-path=path.to_string()>{source.to_string()}</span> }
                .into_any()
        }
        Piece::Conversation { reference, .. } => {
            let address = sessions::href(&reference.session_id);
            view! { <a class="mention" href=address>{format!("@{}", reference.label)}</a> }.into_any()
        }
    }
    };
    let rest = (!rest.is_empty()).then(|| rest.iter().map(Piece::source).collect::<String>().into_any());
    marked.iter().map(piece).chain(rest).collect::<Vec<_>>().into_any()
}
