//! The options that a custom control shows, and opening and closing its list.

use tabhand_driver::page::{
    Found,
    focus::focus,
    keyboard,
    mouse::Press,
    script::{self, CaretPlacement, ListFilter, SelectOption},
};
use tabhand_snapshot::{Item, dom::El};

use crate::commands::prelude::*;

/// How long a control gets to show its options once it has been clicked.
pub(super) const OPENING: Duration = Duration::from_millis(1500);
/// The same for one that takes text, which may show nothing until it gets some.
const OPENING_UNTYPED: Duration = Duration::from_millis(300);

pub(super) struct List {
    pub control: Handle,
    /// Whether the control has a list that opens and closes.
    pub pops_up: bool,
    pub was_open: bool,
    /// Its text field, with the text that it had at first.
    pub filter: Option<ListFilter>,
    /// The options in the page that belong to other controls.
    others: Vec<Handle>,
    /// What it showed when it was last read.
    pub handles: Vec<Handle>,
    pub options: Vec<SelectOption>,
    /// Whether those are rows with no role.
    pub plain_rows: bool,
}

impl List {
    /// Opens the control's list if it has to be opened, and reads it.
    pub async fn open(page: &mut Page, control: Handle) -> Result<Self> {
        page.sync().await?;
        let combo = page.call_on(control, script::combo_box()).await?;
        // An open list may shut off the rest of the page, and so its own control.
        let node = page.tree.node_of(control);
        let has = |state: &str| node.is_some_and(|node| node.states.iter().any(|own| own == state));
        let was_open = has("expanded") || combo.expanded;
        let pops_up = was_open
            || combo.suggests
            || has("collapsed")
            || has("has-popup")
            || node.is_some_and(|node| node.role == "combobox");
        let (handles, options) = options_of(page, Some(control)).into_iter().unzip();
        let mut list = Self {
            control,
            pops_up,
            was_open,
            filter: combo.filter.filter(|_| pops_up),
            others: Vec::new(),
            handles,
            options,
            plain_rows: false,
        };
        if list.options.is_empty() && pops_up {
            // Its list is usually drawn elsewhere in the page. It is the one that opening brings up.
            if !was_open {
                list.others = options_of(page, None).into_iter().map(|(other, _)| other).collect();
                unfold(page, control).await?;
            }
            let patience = if list.filter.is_some() { OPENING_UNTYPED } else { OPENING };
            list.read_until(page, patience, |options| !options.is_empty()).await?;
        }
        Ok(list)
    }

    /// Reads the list until its options are `ready`, and says whether they became so in time.
    pub async fn read_until(
        &mut self,
        page: &mut Page,
        patience: Duration,
        ready: impl Fn(&[SelectOption]) -> bool,
    ) -> Result<bool> {
        let limit = page.link.now() + patience;
        loop {
            let is_late = page.link.now() >= limit;
            self.read(page).await?;
            if ready(&self.options) || is_late {
                return Ok(ready(&self.options));
            }
            page.link.pause(POLL).await?;
        }
    }

    async fn read(&mut self, page: &mut Page) -> Result<()> {
        page.sync().await?;
        // Opening may have replaced the control with a field.
        let combo = page.link.outlived(page.call_on(self.control, script::combo_box()).await)?;
        let rows = combo.and_then(|combo| combo.rows).filter(|_| self.pops_up);
        self.plain_rows = rows.is_some();
        let mut found = match rows {
            Some(rows) => rows
                .into_iter()
                .map(|row| (Handle { element: row.id, ..self.control }, row))
                .collect(),
            None => options_of(page, Some(self.control)),
        };
        if found.is_empty() && self.pops_up && !self.plain_rows {
            found = options_of(page, None);
            found.retain(|(handle, _)| !self.others.contains(handle));
        }
        (self.handles, self.options) = found.into_iter().unzip();
        Ok(())
    }

    /// Whether a second click on a chosen option may take it back. Rows with no role don't say.
    pub fn may_take_several(&self, page: &Page, option: Handle) -> bool {
        let around =
            page.tree.find(option).into_iter().flat_map(|index| page.tree.ancestors(index));
        self.plain_rows
            || around
                .filter_map(|index| El::at(&page.documents, page.tree.items[index].handle))
                .any(|list| list.is("aria-multiselectable", "true"))
    }
}

/// By a click or, where the control's own tags or icons lie over it, by a key.
async fn unfold(page: &mut Page, control: Handle) -> Result<()> {
    if page.aim(control, Aim::Keys).await.is_ok() && page.point_in_view(control).await?.is_none() {
        focus(page, control, CaretPlacement::Keep).await?;
        let expected = page.expect_keys(Some(control)).await?;
        keyboard::press_named(&page.link, "ArrowDown").await?;
        return page.confirm(expected).await;
    }
    page.click(control, None, Press::default()).await
}

/// Closes the control's list with Escape, and says whether it was open.
pub(super) async fn close(page: &Page, control: Handle) -> Result<bool> {
    let link = &page.link;
    let combo = link.afterwards(page.call_on(control, script::combo_box())).await?;
    let Some(combo) = combo.filter(|combo| combo.expanded) else { return Ok(false) };
    let field = combo.filter.map_or(control, |filter| Handle { element: filter.id, ..control });
    link.afterwards(page.call_on(field, script::focus_on(CaretPlacement::Keep))).await?;
    link.outlived(keyboard::press_named(link, "Escape").await).map(|_| true)
}

/// The custom options inside an element, or on the whole page.
fn options_of(page: &Page, inside: Option<Handle>) -> Vec<(Handle, SelectOption)> {
    let all = || (0..page.tree.items.len()).collect();
    let indices = inside.map_or_else(all, |handle| page.items_in(Found { handle, run: None }));
    let items = indices.into_iter().map(|index| &page.tree.items[index]);
    let options = items.filter(|item| {
        item.tag != "option"
            && (item.node.role == "option" || item.node.role.starts_with("menuitem"))
    });
    let choice = |item: &Item| {
        let has = |state: &str| item.node.states.iter().any(|own| own == state);
        let label = item.node.name.clone();
        let choice = SelectOption {
            id: item.handle.element,
            value: label.clone(),
            label,
            disabled: has("disabled"),
            selected: has("selected"),
        };
        (item.handle, choice)
    };
    options.map(choice).collect()
}
