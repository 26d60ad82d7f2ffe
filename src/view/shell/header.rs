use leptos::prelude::*;

use super::connection::Connection;
use crate::i18n::sidebar as text;
use crate::state::preferences::Preferences;
use crate::view::ui::IconButton;

/// The bar above a page. Its children include the page's `h1`.
#[component]
pub fn Header(children: Children) -> impl IntoView {
    let preferences = Preferences::get();
    view! {
        <header class="header">
            <IconButton
                icon=icondata_lu::LuPanelLeft
                label=text::show_sidebar()
                attr:data-show-sidebar=true
                on:click=move |_| preferences.toggle_sidebar()
            />
            {children()}
        </header>
        <Connection />
    }
}
