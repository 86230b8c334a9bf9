//! From a `PATH` argument to a place in the tree, and `fs cd` and `fs pwd`.

use tabhand_base::{Code, Error, Result};
use tabhand_driver::page::{Form, Page, Target};
use tabhand_snapshot::{Tree, line, path};

use crate::{
    browser::Turn,
    command::{
        listings::{PathEntry, WorkingDirectory},
        shell::{FsCd, FsPwd},
    },
};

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
        let target = Target::parse(&selector(given))?;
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
        follow(self.page).notice
    }
}

/// A `PATH` argument as a target: here a bare word is a relative path, and CSS needs `css=`.
pub(super) fn selector(given: &str) -> String {
    let given = given.trim();
    let marked = ["/", "role=", "text=", "css=", "xpath="].iter().any(|it| given.starts_with(it));
    match marked || given.is_empty() || !path::is_relative(given) {
        true => given.to_owned(),
        false => format!("./{given}"),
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

/// Moves the working directory to where it is in the page as last read.
fn follow(page: &mut Page) -> WorkingDirectory {
    let here = page.whereabouts();
    WorkingDirectory { path: page.change_directory(here.place), notice: here.notice }
}

/// The working directory now. `/` is always there, so it takes no read.
pub(super) async fn working_directory(page: &mut Page) -> Result<WorkingDirectory> {
    if page.last_directory().is_some() {
        page.refresh().await?;
    }
    Ok(follow(page))
}

pub(crate) async fn pwd(turn: &mut Turn<'_>, _: FsPwd) -> Result<WorkingDirectory> {
    working_directory(turn.page()?).await
}

pub(crate) async fn cd(turn: &mut Turn<'_>, call: FsCd) -> Result<WorkingDirectory> {
    let given = call.path.as_deref().unwrap_or("/");
    let Visit { page, place, path } = Visit::to(turn, Some(given)).await?;
    if place.is_some_and(|index| !page.tree.items[index].whole) {
        return Err(Error::new(Code::InvalidInput, format!("{path} is text, not a directory"))
            .with_hint("Read it with `fs cat`."));
    }
    let notice = page.whereabouts().notice.filter(|_| selector(given).starts_with("./"));
    Ok(WorkingDirectory { path: page.change_directory(place), notice })
}
