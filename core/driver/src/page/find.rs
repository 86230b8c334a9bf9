//! From a target to its element, and from an element to words for it.

use tabhand_base::{Code, Error, Result, build, text};
use tabhand_snapshot::{
    Node,
    dom::{El, Handle},
    line, plain, squeezed,
};

use super::{
    POLL, Page, Target,
    by_ref::REFILL,
    script::{self, QueryLanguage, QueryResult},
    target::{Form, RoleTarget},
};

/// How many of a selector's matches are fetched, and how many an error lists.
const FETCHED: usize = 200;
const LISTED: usize = 10;

#[derive(Clone, Copy)]
pub struct Found {
    pub handle: Handle,
    /// The run of text that was meant, if it was not the whole element.
    pub run: Option<usize>,
}

pub struct Matches {
    pub count: usize,
    /// The first of them.
    pub found: Vec<Found>,
}

impl Matches {
    /// How many of a selector's matches to fetch. A scope needs them all.
    pub(super) fn wanted(is_last: bool) -> usize {
        if is_last { FETCHED } else { u32::MAX as usize }
    }

    pub(super) fn of(
        result: QueryResult,
        document: u32,
        language: QueryLanguage,
        step: &Target,
    ) -> Result<Self> {
        if result.malformed.is_some() {
            let kind = match language {
                QueryLanguage::Css => "CSS selector",
                QueryLanguage::Xpath => "XPath for elements",
            };
            return Err(Error::new(
                Code::InvalidInput,
                format!("`{}` is not a valid {kind}", step.shown),
            )
            .with_hint("To find something by its words, use text=… or role=…[name=\"…\"]."));
        }
        let found = |element| Found { handle: Handle { document, element }, run: None };
        Ok(Self { count: result.count, found: result.ids.into_iter().map(found).collect() })
    }
}

impl Page {
    /// The one element that `target` names, waiting a little for it to appear.
    pub async fn locate(&mut self, target: &Target) -> Result<Handle> {
        let refilled = self.patience.min(self.link.now() + REFILL);
        loop {
            let (asked, found) = (self.link.now(), self.find(target).await);
            let may_come = match (found.as_ref().map_err(|error| error.code), &target.form) {
                (Err(Code::StaleRef), Form::Ref(number)) => {
                    asked < refilled && self.awaits_successor(*number)
                }
                (_, Form::Ref(_)) => false,
                (found, _) => matches!(found, Err(Code::NotFound)) && asked < self.patience,
            };
            if !may_come {
                return found.map(|found| found.handle);
            }
            self.link.pause(POLL).await?;
        }
    }

    /// The one element that `target` names now.
    pub async fn find(&mut self, target: &Target) -> Result<Found> {
        let Matches { count, found } = self.find_all(target).await?;
        match found[..] {
            [only] => Ok(only),
            [] => Err(self.nothing_matches(target)),
            _ => {
                self.sync().await?;
                let lines: String = found
                    .iter()
                    .take(LISTED)
                    .map(|found| format!("\n  {}", self.name(found.handle)))
                    .collect();
                let more = if count > LISTED {
                    format!("\n  and {} more", count - LISTED)
                } else {
                    String::new()
                };
                Err(Error::new(
                    Code::Ambiguous,
                    format!("`{}` matches {count} elements:{lines}{more}", target.shown),
                ))
            }
        }
    }

    /// What `target` names, or the page's root, with the page freshly read.
    pub async fn find_fresh(&mut self, target: Option<&Target>) -> Result<Option<Found>> {
        let found = match target {
            Some(target) => Some(self.find(target).await?),
            None => None,
        };
        if found.is_none_or(|found| found.run.is_none()) {
            self.sync().await?;
        }
        Ok(found.or_else(|| self.root().map(|root| Found { handle: root.handle(), run: None })))
    }

    /// Every element that `target` names. A ref or a path that leads nowhere is an error.
    pub async fn find_all(&mut self, target: &Target) -> Result<Matches> {
        match &target.form {
            Form::Chain(readings) => return self.find_by_readings(readings).await,
            Form::Path(_) | Form::Text { .. } | Form::Role(_) => self.sync().await?,
            Form::Ref(_) | Form::Css(_) | Form::Xpath(_) => {}
        }
        self.find_step(target, true).await
    }

    /// What one step of a target names in the whole page, which must have been read if the step
    /// is a path, a text or a role.
    pub(super) async fn find_step(&mut self, step: &Target, is_last: bool) -> Result<Matches> {
        let whole = |handle| Found { handle, run: None };
        let found: Vec<_> = match &step.form {
            Form::Ref(number) => vec![whole(self.by_ref(*number).await?)],
            Form::Css(query) => return self.query(step, QueryLanguage::Css, query, is_last).await,
            Form::Xpath(query) => {
                return self.query(step, QueryLanguage::Xpath, query, is_last).await;
            }
            Form::Path(path) => {
                let path = self.with_current_ref(path).await?;
                match self.resolve(&path)? {
                    Some(index) => vec![self.found_at(index)],
                    None => self.root().map(|root| whole(root.handle())).into_iter().collect(),
                }
            }
            Form::Text { words, exact } => self.by_text(words, *exact, None),
            Form::Role(role) => self.by_role(role, None),
            // A chain's steps are never chains.
            Form::Chain(_) => Vec::new(),
        };
        Ok(Matches { count: found.len(), found })
    }

    pub(super) fn found_at(&self, index: usize) -> Found {
        let item = self.tree.entry(index);
        Found { handle: item.handle, run: (!item.whole).then_some(index) }
    }

    async fn query(
        &mut self,
        step: &Target,
        language: QueryLanguage,
        query: &str,
        is_last: bool,
    ) -> Result<Matches> {
        let result =
            self.call_main(script::find_all(language, query, Matches::wanted(is_last))).await?;
        Matches::of(result, self.main, language, step)
    }

    fn nothing_matches(&self, target: &Target) -> Error {
        let error = Error::new(Code::NotFound, format!("nothing matches `{}`", target.shown));
        if let Form::Chain(_) = target.form {
            return error.with_hint("Try each side of `>>` by itself, with `get count`.");
        }
        let nodes = self.tree.items.iter().map(|item| &item.node);
        let near = |words: &str, role: Option<&str>| {
            let nodes = nodes.clone().filter(|node| {
                node.name.len() < 200
                    && role.is_none_or(|role| node.role.eq_ignore_ascii_case(role))
            });
            let name = text::nearest(words, nodes.clone().map(|node| node.name.as_str()))?;
            nodes.clone().find(|node| node.name == name).map(line::brief)
        };
        let suggestion = match &target.form {
            Form::Role(RoleTarget { role, name: Some(name), .. }) => {
                near(name, Some(role)).or_else(|| near(name, None))
            }
            Form::Text { words, .. } => near(words, None),
            Form::Css(css)
                if css.strip_prefix('e').is_some_and(|rest| rest.parse::<u32>().is_ok()) =>
            {
                Some(format!("@{css}"))
            }
            _ => None,
        };
        match suggestion {
            Some(near) => error.with_hint(format!("Did you mean {near}?")),
            None => error,
        }
    }

    /// The element as last read, in words and with a ref, which it is given if it has none.
    pub fn name(&mut self, handle: Handle) -> String {
        let Some(mut node) = self.describe(handle) else {
            return "an element that is never drawn".to_owned();
        };
        node.r#ref = Some(self.reference(handle));
        line::brief(&node)
    }

    /// The element's ref, which it is given if it has none.
    pub fn reference(&mut self, handle: Handle) -> String {
        let document = self.documents.get_mut(&handle.document);
        format!("@e{}", document.map_or(0, |it| it.ref_of(handle.element, || self.refs.next())))
    }

    /// The element as last read, named by its text if it has no name.
    pub(super) fn describe(&self, handle: Handle) -> Option<Node> {
        let element = El::at(&self.documents, handle)?;
        let mut node = self
            .tree
            .node_of(handle)
            .cloned()
            .unwrap_or_else(|| build!(Node { role: format!("<{}>", element.tag) }));
        if node.name.is_empty() && node.value.is_none() {
            node.name = squeezed(&plain::text(&self.documents, element));
        }
        Some(node)
    }

    /// The items for an element: itself and all under it or, if it has no line, what it holds.
    pub fn items_in(&self, found: Found) -> Vec<usize> {
        if let Some(index) = found.run.or_else(|| self.tree.find(found.handle)) {
            return (index..index + self.tree.entry(index).size).collect();
        }
        let inside =
            El::at(&self.documents, found.handle).map(|root| plain::handles(root, &self.documents));
        let inside = inside.unwrap_or_default();
        (0..self.tree.items.len())
            .filter(|&index| inside.contains(&self.tree.items[index].handle))
            .collect()
    }

    /// An error that says why the element can't take an action.
    pub async fn refuse(&mut self, handle: Handle, why: &str) -> Error {
        match self.sync().await {
            Ok(()) => Error::new(Code::NotActionable, format!("{} {why}", self.name(handle))),
            Err(error) => error,
        }
    }
}
