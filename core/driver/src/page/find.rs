//! From a target to its element, and from an element to words for it.

use tabhand_base::{Code, Error, Result, build, text};
use tabhand_snapshot::{
    Node,
    dom::{El, Handle},
    line, plain, squeezed,
};

use super::{
    POLL, Page, Target,
    frame::is_gone,
    script::{self, QueryLanguage, QueryResult},
    target::Form,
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

impl Page {
    /// The one element that `target` names, waiting a little for it to appear.
    pub async fn locate(&mut self, target: &Target) -> Result<Handle> {
        loop {
            let may_come = !matches!(target.form, Form::Ref(_)) && self.link.now() < self.patience;
            match self.find(target).await {
                Err(error) if error.code == Code::NotFound && may_come => {
                    self.link.pause(POLL).await?
                }
                found => return found.map(|found| found.handle),
            }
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
        let whole = |handle| Found { handle, run: None };
        let found: Vec<_> = match &target.form {
            Form::Ref(number) => vec![whole(self.by_ref(*number).await?)],
            Form::Css(query) => return self.query(target, QueryLanguage::Css, query).await,
            Form::Xpath(query) => return self.query(target, QueryLanguage::Xpath, query).await,
            Form::Path(path) => {
                self.sync().await?;
                match self.resolve(path)? {
                    Some(index) => vec![self.found_at(index)],
                    None => self.root().map(|root| whole(root.handle())).into_iter().collect(),
                }
            }
            Form::Text { words, exact } => {
                self.sync().await?;
                let find = |root| plain::find(&self.documents, root, words, *exact);
                let mut handles = self.root().map(find).unwrap_or_default();
                // A dialog's button often repeats the words of the one that opened it.
                let offered = self
                    .root()
                    .map(|root| plain::offered(root, &self.documents, &handles))
                    .unwrap_or_default();
                if !offered.is_empty() {
                    handles = offered;
                }
                handles.into_iter().map(whole).collect()
            }
            Form::Role { role, name, level, states } => {
                self.sync().await?;
                let fits = |node: &Node| {
                    node.role.eq_ignore_ascii_case(role)
                        && level.is_none_or(|level| node.level == Some(level))
                        && states.iter().all(|(state, on)| node.states.contains(state) == *on)
                };
                let named = |fold: fn(&str) -> String| -> Vec<_> {
                    let name = name.as_deref().map(fold);
                    let nodes = self.tree.items.iter().map(|item| &item.node).enumerate();
                    let found = nodes.filter(|(_, node)| {
                        fits(node) && name.as_ref().is_none_or(|name| *name == fold(&node.name))
                    });
                    found.map(|(index, _)| self.found_at(index)).collect()
                };
                Some(named(squeezed))
                    .filter(|found| !found.is_empty())
                    .unwrap_or_else(|| named(|name| squeezed(name).to_lowercase()))
            }
        };
        Ok(Matches { count: found.len(), found })
    }

    fn found_at(&self, index: usize) -> Found {
        let item = &self.tree.items[index];
        Found { handle: item.handle, run: (!item.whole).then_some(index) }
    }

    async fn query(
        &mut self,
        target: &Target,
        language: QueryLanguage,
        query: &str,
    ) -> Result<Matches> {
        let QueryResult { count, ids, malformed } =
            self.call_main(script::find_all(language, query, FETCHED)).await?;
        if malformed.is_some() {
            let kind = match language {
                QueryLanguage::Css => "CSS selector",
                QueryLanguage::Xpath => "XPath for elements",
            };
            return Err(Error::new(
                Code::InvalidInput,
                format!("`{}` is not a valid {kind}", target.shown),
            )
            .with_hint("To find something by its words, use text=… or role=…[name=\"…\"]."));
        }
        let found = |element| Found { handle: Handle { document: self.main, element }, run: None };
        Ok(Matches { count, found: ids.into_iter().map(found).collect() })
    }

    async fn by_ref(&mut self, number: u32) -> Result<Handle> {
        if let Some(handle) = self.holder_of(number) {
            match self.call_on(handle, script::exists()).await {
                Ok(_) => return Ok(handle),
                Err(error) if !is_gone(&error) => return Err(error),
                Err(_) => {}
            }
        }
        // It may have left the page and come back.
        self.sync().await?;
        self.holder_of(number).ok_or_else(|| match number {
            1.. if number <= self.refs.last() => {
                Error::new(Code::StaleRef, format!("@e{number} is not on this page any more"))
            }
            _ => Error::new(Code::NotFound, format!("no element has had the ref @e{number}")),
        })
    }

    fn holder_of(&self, number: u32) -> Option<Handle> {
        self.documents.values().find_map(|document| {
            let (&element, _) = document.refs.iter().find(|(_, own)| **own == number)?;
            Some(Handle { document: document.number, element })
        })
    }

    fn nothing_matches(&self, target: &Target) -> Error {
        let error = Error::new(Code::NotFound, format!("nothing matches `{}`", target.shown));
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
            Form::Role { role, name: Some(name), .. } => {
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
        let Some(element) = El::at(&self.documents, handle) else {
            return "an element that is never drawn".to_owned();
        };
        let mut node = self.tree.find(handle).map_or_else(
            || build!(Node { role: format!("<{}>", element.tag) }),
            |index| self.tree.items[index].node.clone(),
        );
        if node.name.is_empty() && node.value.is_none() {
            node.name = squeezed(&plain::text(&self.documents, element));
        }
        if let Some(document) = self.documents.get_mut(&handle.document) {
            node.r#ref =
                Some(format!("@e{}", document.ref_of(handle.element, || self.refs.next())));
        }
        line::brief(&node)
    }

    /// The items for an element: itself and all under it or, if it has no line, what it holds.
    pub fn items_in(&self, found: Found) -> Vec<usize> {
        if let Some(index) = found.run.or_else(|| self.tree.find(found.handle)) {
            return (index..self.tree.items[index].end).collect();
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
