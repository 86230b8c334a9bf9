//! From a `PATH` argument to a place in the tree.

use tabhand_driver::page::Form;
use tabhand_snapshot::{Tree, line, path};

use crate::commands::prelude::*;

/// One entry of a directory.
#[derive(Debug, Default, Serialize, JsonSchema)]
pub(crate) struct PathEntry {
    /// The last segment of its path.
    pub name: String,
    /// Its role, or `landmark`.
    pub role: String,
    /// Its path, which any command takes as a target.
    pub path: String,
    /// Its accessible name. For text, and for a box that holds only text, the text.
    pub label: String,
    /// Its ref, if it can be acted on.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub r#ref: Option<String>,
    /// A field's value. A password's is masked.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub value: Option<String>,
    /// For a control with no label, the best clue to what it is.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub hint: Option<String>,
    /// A heading's level.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub level: Option<u8>,
    /// Words such as `checked`, `disabled` and `invalid`.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub states: Vec<String>,
    /// How many entries it holds.
    pub children: usize,
}

/// A look at one place of a page that is up to date.
pub(super) struct Visit<'a> {
    pub page: &'a mut Page,
    /// The item, or `None` for the page itself.
    pub place: Option<usize>,
    pub path: String,
}

impl<'a> Visit<'a> {
    /// Goes to `given`, or to the working directory.
    pub async fn to(turn: &'a mut Turn<'_>, given: Option<&str>) -> Result<Self> {
        let given = given.filter(|given| !given.trim().is_empty()).unwrap_or(".");
        let target = Target::parse(&path::as_target(given))?;
        turn.page()?.refresh().await?;
        // Asked again, because the page may have moved on to something that this caller may not see.
        let page = turn.page()?;
        let place = match &target.form {
            Form::Path(given) => {
                let here = page.whereabouts();
                path::resolve(&page.tree, here.place, given).map_err(|mut error| {
                    if let Some(notice) = here.notice {
                        error.message = format!("{notice}\n{}", error.message);
                    }
                    error
                })?
            }
            _ => place_of(page, &target).await?,
        };
        Ok(Self { path: path::of_place(&page.tree, place), page, place })
    }

    /// The command `name` for this place, for saying how to get the rest of a result.
    pub fn command(&self, name: &str) -> String {
        format!("{name} {}", line::argument(&self.path))
    }

    /// The place and all under it.
    pub fn subtree(&self) -> impl Iterator<Item = usize> + use<> {
        self.place.into_iter().chain(self.page.tree.descendants(self.place))
    }

    /// Ends a visit that has a result, which is the time to move a working directory that has
    /// gone: the notice can't be lost now.
    pub fn leave(self) -> Option<String> {
        let here = self.page.whereabouts();
        self.page.change_directory(here.place);
        here.notice
    }
}

/// The entry for an element or, if the element is flattened away, the one entry that it holds.
async fn place_of(page: &mut Page, target: &Target) -> Result<Option<usize>> {
    let found = page.find(target).await?;
    let items = page.items_in(found);
    let Some(&first) = items.first() else {
        let message =
            format!("`{}` has no path: it is hidden, empty or part of a text", target.shown);
        return Err(Error::new(Code::NotFound, message).with_hint("Read it with `get text`."));
    };
    let tree = &page.tree;
    if items.len() == tree.items.len() && tree.find(found.handle).is_none() {
        return Ok(None);
    }
    if items.len() == tree.items[first].end - first {
        return Ok(Some(first));
    }
    let parent = tree.items[first].parent;
    let held: Vec<_> = items.into_iter().filter(|&it| tree.items[it].parent == parent).collect();
    let message =
        format!("`{}` only wraps these entries:{}", target.shown, path::listing(tree, &held));
    Err(Error::new(Code::Ambiguous, message))
}

pub(super) fn entry(tree: &Tree, index: usize) -> PathEntry {
    let item = &tree.items[index];
    let node = item.node.clone();
    PathEntry {
        name: path::segment(item),
        role: path::listed_role(item).to_owned(),
        path: path::of(tree, index),
        label: node.name,
        r#ref: node.r#ref,
        value: node.value,
        hint: node.hint,
        level: node.level,
        states: node.states,
        children: tree.children(Some(index)).count(),
    }
}
