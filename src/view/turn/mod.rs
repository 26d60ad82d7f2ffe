//! One turn: the message, the steps and the reply.

mod prose;

use leptos::prelude::*;

use crate::model::transcript::{Content, Turn, TurnEntry};

#[component]
pub fn TurnView(entry: Memo<TurnEntry>, turn: Memo<Turn>) -> impl IntoView {
    let keys = move || turn.with(|turn| turn.items.iter().map(|item| item.key.clone()).collect::<Vec<_>>());
    let row = move |key: std::sync::Arc<str>| {
        let passage = key.to_string();
        let content = Memo::new(move |_| {
            turn.with(|turn| turn.items.iter().find(|item| item.key == key).map(|item| item.content.clone()))
        });
        match content.get_untracked() {
            Some(Content::User(user)) => view! {
                <article aria-label="Your message" tabindex="0" data-message=passage.clone()>
                    <div data-passage=passage.clone()>{user.message.text()}</div>
                </article>
            }
            .into_any(),
            Some(Content::Prose(_)) => {
                let text =
                    Signal::derive(
                        move || if let Some(Content::Prose(text)) = content.get() { Some(text) } else { None },
                    );
                view! { <article aria-label="Reply" tabindex="0"><prose::Prose passage text /></article> }.into_any()
            }
            Some(Content::Tool(tool)) => view! { <p>{tool.name}</p> }.into_any(),
            _ => ().into_any(),
        }
    };
    view! {
        <div class="turn" data-number=move || entry.read().number>
            <For each=keys key=Clone::clone children=row />
        </div>
    }
}
