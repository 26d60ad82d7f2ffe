//! The list of workspaces and conversations. It is one Tab stop; the arrow keys move within it.

mod group;
mod row;
mod settings;

use leptos::html;
use leptos::prelude::*;
pub use row::ConversationMenu;
use wasm_bindgen::JsCast;
use web_sys::{HtmlElement, HtmlInputElement, KeyboardEvent};

use super::ui::{Icon, IconButton, Logo, Waiting};
use crate::browser::{dom, ime};
use crate::i18n::sidebar as text;
use crate::state::app::App;
use crate::state::preferences::Preferences;
use crate::state::sessions::{self, Prompt};

/// What the parts of the list share.
#[derive(Clone, Copy)]
struct List {
    open_id: Memo<Option<String>>,
    /// The conversations that have a subagent running.
    delegating: Memo<Vec<String>>,
    filter: RwSignal<String>,
    /// Epoch milliseconds, to the minute.
    now: RwSignal<f64>,
    /// How many rows stand for the open conversation, which is the Tab stop when it is listed.
    current_rows: RwSignal<u32>,
    /// While focus is inside there is no stop, so that Tab leaves in one press.
    has_focus: RwSignal<bool>,
}

#[component]
pub fn Sidebar() -> impl IntoView {
    let (app, preferences) = (App::get(), Preferences::get());
    let list = List {
        open_id: Memo::new(move |_| app.open.get().map(|open| open.id())),
        delegating: Memo::new(move |_| {
            app.directory.read().running_subagents().map(|(_, parent)| parent.into()).collect()
        }),
        filter: RwSignal::default(),
        now: RwSignal::new(js_sys::Date::now()),
        current_rows: RwSignal::default(),
        has_focus: RwSignal::default(),
    };
    crate::browser::keep(gloo_timers::callback::Interval::new(60_000, move || list.now.set(js_sys::Date::now())));
    let groups = Memo::new(move |_| app.directory.read().groups(&list.filter.read(), list.open_id.read().as_deref()));
    let headings = move || groups.with(|groups| groups.iter().map(|group| group.heading.clone()).collect::<Vec<_>>());
    let has_no_match = move || groups.with(Vec::is_empty) && !list.filter.read().is_empty();
    let root = NodeRef::<html::Nav>::new();
    view! {
        <nav
            node_ref=root
            class="sidebar"
            aria-label=text::conversations()
            on:focusin=move |_| list.has_focus.set(true)
            on:focusout=move |_| list.has_focus.set(false)
            on:keydown=move |event| root.get().into_iter().for_each(|root| on_key(&event, &root))
        >
            <div class="sidebar-brand">
                <Logo />
                <span>"Margin"</span>
                <IconButton
                    icon=icondata_lu::LuPanelLeft
                    label=text::hide_sidebar()
                    attr:tabindex="-1"
                    attr:data-line-stop=true
                    on:click=move |_| preferences.toggle_sidebar()
                />
            </div>
            <button
                type="button"
                class="sidebar-line"
                data-line-stop
                tabindex=move || if list.has_focus.get() || list.current_rows.get() != 0 { -1 } else { 0 }
                on:click=|_| sessions::start(None)
            >
                <Icon icon=icondata_lu::LuSquarePen />
                {text::new_conversation()}
            </button>
            <label class="sidebar-line sidebar-filter">
                <Icon icon=icondata_lu::LuSearch />
                <input
                    type="search"
                    tabindex="-1"
                    data-line-stop
                    aria-label=text::filter()
                    placeholder=text::filter()
                    on:input=move |event| list.filter.set(event_target_value(&event))
                />
            </label>
            <div class="sidebar-groups" tabindex="-1">
                <For each=headings key=Clone::clone children=move |heading| group::group(list, groups, heading) />
                {move || (app.is_online() && !app.listed.get()).then(Waiting)}
                {move || has_no_match().then(|| view! { <p class="sidebar-note">{text::no_match()}</p> })}
            </div>
            <div class="sidebar-foot">
                <button
                    type="button"
                    class="sidebar-line"
                    tabindex="-1"
                    data-line-stop
                    on:click=|_| sessions::prompt().set(Some(Prompt::AddWorkspace))
                >
                    <Icon icon=icondata_lu::LuFolderPlus />
                    {text::add_workspace()}
                </button>
                <settings::Settings />
            </div>
        </nav>
    }
}

/// Up and Down go line by line; Left and Right reach every control.
fn on_key(event: &KeyboardEvent, root: &HtmlElement) {
    let Some(focused) = dom::focused() else { return };
    if ime::is_composing(event) || event.ctrl_key() || event.meta_key() || event.alt_key() || event.shift_key() {
        return;
    }
    let is_typing = focused.has_type::<HtmlInputElement>();
    let controls = dom::find_all(root, "a, button, input");
    let (before, after) =
        controls.split_at(controls.iter().position(|control| *control == focused).unwrap_or_default());
    let is_line = |control: &&HtmlElement| control.has_attribute("data-line-stop");
    let next = match event.key().as_str() {
        "ArrowUp" => before.iter().rfind(is_line),
        "ArrowDown" => after.iter().skip(1).find(is_line),
        "Enter" if is_typing => {
            after.iter().find(|control| control.tag_name() == "A").inspect(|link| link.click());
            None
        }
        "Escape" if dom::is_narrow() => return Preferences::get().close_drawer(),
        _ if is_typing => return,
        "ArrowLeft" => before.last(),
        "ArrowRight" => after.get(1),
        "Home" => controls.first(),
        "End" => controls.last(),
        _ => return,
    };
    event.prevent_default();
    next.map(HtmlElement::focus);
}
