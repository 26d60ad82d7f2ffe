use leptos::prelude::*;

use super::{List, row};
use crate::i18n::sidebar as text;
use crate::model::directory::{Group, Heading};
use crate::state::sessions;
use crate::view::ui::{Icon, IconButton};

const FIRST_ROWS: usize = 20;
const MORE_ROWS: usize = 100;

pub fn group(list: List, groups: Memo<Vec<Group>>, heading: Heading) -> impl IntoView {
    let (title, place) = match &heading {
        Heading::Pinned => (text::pinned().into(), None),
        Heading::Archived => (text::archived().into(), None),
        Heading::Place(place) => (place.title.clone(), Some(place.clone())),
    };
    let unfolded = RwSignal::new(heading != Heading::Archived);
    let is_open = Memo::new(move |_| unfolded.get() || !list.filter.read().is_empty());
    let ids = Memo::new(move |_| {
        groups
            .with(|groups| groups.iter().find(|group| group.heading == heading).map(|group| group.ids.clone()))
            .unwrap_or_default()
    });
    let limit = RwSignal::new(FIRST_ROWS);
    // The open conversation is listed however old it is.
    let shown = Memo::new(move |_| {
        let (limit, open) = (if is_open.get() { limit.get() } else { 0 }, list.open_id.get());
        let ids = ids.read();
        let listed = ids.iter().enumerate().filter(|(index, id)| *index < limit || Some(*id) == open.as_ref());
        listed.map(|(_, id)| id.clone()).collect::<Vec<_>>()
    });
    let more =
        Memo::new(
            move |_| if is_open.get() { ids.read().len().saturating_sub(shown.read().len()).min(MORE_ROWS) } else { 0 },
        );
    let path = place.as_ref().map(|place| place.path.clone());
    let add = place.map(|place| {
        let label = text::new_in(&place.title);
        view! { <IconButton icon=icondata_lu::LuPlus label attr:tabindex="-1" on:click=move |_| sessions::start(Some(place.clone())) /> }
    });
    let show_more = move || {
        view! {
            <button type="button" class="sidebar-line sidebar-more" tabindex="-1" data-line-stop on:click=move |_| *limit.write() += MORE_ROWS>
                {move || text::show_more(more.get())}
            </button>
        }
    };
    let has_more = Memo::new(move |_| more.get() > 0);
    view! {
        <div class="sidebar-group">
            <div class="sidebar-heading">
                <button
                    type="button"
                    tabindex="-1"
                    data-line-stop
                    title=path
                    aria-expanded=move || is_open.get().to_string()
                    on:click=move |_| unfolded.set(!unfolded.get())
                >
                    <span>{title}</span>
                    <Icon icon=icondata_lu::LuChevronRight />
                </button>
                {add}
            </div>
            <For each=move || shown.get() key=Clone::clone children=move |id| row::row(list, id) />
            {move || has_more.get().then(show_more)}
        </div>
    }
}
