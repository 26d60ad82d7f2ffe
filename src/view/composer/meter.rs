//! How full the model's context is, and what the conversation has used.

use leptos::prelude::*;
use serde_json::Value;

use crate::i18n::composer::{self as text, tokens};
use crate::state::composer::{Controls, projection};
use crate::state::conversation::Conversation;
use crate::view::ui::{Menu, MenuItem};

const HIGH_PERCENT: u64 = 80;

fn percent(part: u64, whole: u64) -> Option<u64> {
    part.saturating_mul(100).checked_div(whole)
}

#[component]
pub fn ContextMeter() -> impl IntoView {
    let (conversation, controls) = (Conversation::get(), Controls::get());
    let pressure = projection(conversation, "contextPressure");
    let fill = Memo::new(move |_| {
        let pressure = pressure.read();
        let used = pressure["projectedTokens"].as_u64().or(pressure["pressureTokens"].as_u64())?;
        Some((used, pressure["contextWindow"].as_u64().filter(|window| *window > 0)?))
    });
    let is_known = Memo::new(move |_| fill.get().is_some());
    let face = move || {
        let used = fill.get().and_then(|(used, window)| percent(used, window)).unwrap_or_default();
        view! {
            <span class="context-ring" style=format!("--used: {}%", used.max(3)) data-high={used >= HIGH_PERCENT}></span>
            <span>{text::context_used(used)}</span>
        }
    };
    let heading = move || fill.get().map(|(used, window)| text::tokens_of(&tokens(used), &tokens(window)));
    let menu = move || {
        view! {
            <Menu label=text::context() class="chip" trigger=move || face>
                <div class="menu-heading" role="presentation">{heading}</div>
                <div class="context-details" role="presentation">{details(conversation)}</div>
                <hr />
                <MenuItem label=text::compact() icon=icondata_lu::LuFoldVertical on_select=move || controls.compact() />
            </Menu>
        }
    };
    move || is_known.get().then(menu)
}

fn details(conversation: Conversation) -> impl IntoView {
    let [breakdown, usage, stats] =
        ["contextBreakdown", "tokenUsage", "sessionStats"].map(|key| projection(conversation, key));
    move || {
        let read = |projection: Memo<Value>, name: &str| projection.read()[name].as_f64().unwrap_or_default() as u64;
        let cached = read(usage, "cacheReadTokens");
        let input =
            cached.saturating_add(read(usage, "uncachedInputTokens")).saturating_add(read(usage, "cacheWriteTokens"));
        let speed = read(stats, "decodeTokens").saturating_mul(1_000).checked_div(read(stats, "decodeMs"));
        let rows = [
            (text::system_prompt(), Some(tokens(read(breakdown, "systemTokens")))),
            (text::tools(), Some(tokens(read(breakdown, "toolsTokens")))),
            (text::messages(), Some(tokens(read(breakdown, "messageTokens")))),
            (text::input_tokens(), Some(tokens(input))),
            (text::output_tokens(), Some(tokens(read(usage, "outputTokens")))),
            (text::cache_hits(), percent(cached, input).map(|share| format!("{share}%"))),
            (text::speed(), speed.map(text::per_second)),
        ];
        let row = |(name, value): (&'static str, Option<String>)| {
            value.map(|value| view! { <span>{name}</span><span>{value}</span> })
        };
        rows.into_iter().filter_map(row).collect::<Vec<_>>()
    }
}
