//! Finding a target inside others: `SCOPE >> TARGET`.

use std::collections::{BTreeMap, HashSet};

use tabhand_base::{Code, Result};
use tabhand_snapshot::{
    dom::{El, Handle},
    path, plain,
};

use super::{
    Found, Page, Target,
    find::Matches,
    script::{self, QueryLanguage},
    target::Form,
};

/// The elements that a step of a chain searches in.
pub(super) struct Scope {
    roots: Vec<Handle>,
    /// All that they hold, through frames and shadow roots.
    inside: HashSet<Handle>,
}

impl Scope {
    pub fn holds(&self, handle: Handle) -> bool {
        self.inside.contains(&handle)
    }

    pub fn is_or_holds(&self, handle: Handle) -> bool {
        self.holds(handle)
            || self.roots.binary_search_by_key(&order(handle), |it| order(*it)).is_ok()
    }
}

fn order(handle: Handle) -> (u32, u32) {
    (handle.document, handle.element)
}

impl Page {
    /// What the first of `readings` that matches anything matches.
    pub(super) async fn find_by_readings(&mut self, readings: &[Vec<Target>]) -> Result<Matches> {
        self.sync().await?;
        let mut failure = None;
        for steps in readings {
            match self.follow(steps).await {
                Ok(matches) if matches.count > 0 => return Ok(matches),
                Ok(_) => failure = None,
                // What follows `>>` in a text needn't be a selector.
                Err(error) if error.code == Code::InvalidInput && readings.len() > 1 => {}
                Err(error) if error.code == Code::NotFound => failure = Some(error),
                Err(error) => return Err(error),
            }
        }
        failure.map_or(Ok(Matches { count: 0, found: Vec::new() }), Err)
    }

    /// All that a CSS selector matches in the page as last read, in any frame or shadow root.
    pub async fn select_everywhere(&self, css: &str) -> Result<Vec<Found>> {
        let root = self.root().map(|root| Found { handle: root.handle(), run: None });
        let (scope, step) = (self.scope_of(root.as_slice()), Target::parse(&format!("css={css}"))?);
        Ok(self.query_inside(&scope, &step, QueryLanguage::Css, css, false).await?.found)
    }

    async fn follow(&mut self, steps: &[Target]) -> Result<Matches> {
        let mut matches = Matches { count: 0, found: Vec::new() };
        for (at, step) in steps.iter().enumerate() {
            let is_last = at + 1 == steps.len();
            matches = match at {
                0 => self.find_step(step, is_last).await?,
                _ => self.find_inside(self.scope_of(&matches.found), step, is_last).await?,
            };
            if matches.count == 0 {
                break;
            }
        }
        Ok(matches)
    }

    fn scope_of(&self, found: &[Found]) -> Scope {
        let mut scope = Scope { roots: Vec::new(), inside: HashSet::new() };
        for &Found { handle, .. } in found {
            scope.roots.push(handle);
            if let Some(root) = El::at(&self.documents, handle).filter(|_| !scope.holds(handle)) {
                let all = plain::handles(root, &self.documents).into_iter();
                scope.inside.extend(all.filter(|inner| *inner != handle));
            }
        }
        scope.roots.sort_by_key(|root| order(*root));
        scope
    }

    async fn find_inside(&mut self, scope: Scope, step: &Target, is_last: bool) -> Result<Matches> {
        let found = match &step.form {
            Form::Css(query) => {
                return self.query_inside(&scope, step, QueryLanguage::Css, query, is_last).await;
            }
            Form::Xpath(query) => {
                return self.query_inside(&scope, step, QueryLanguage::Xpath, query, is_last).await;
            }
            Form::Text { words, exact } => self.by_text(words, *exact, Some(&scope)),
            Form::Role(role) => self.by_role(role, Some(&scope)),
            Form::Path(given) if path::leading_ref(given).is_none() => {
                self.by_path_from(&scope, given)?
            }
            _ => {
                let mut found = self.find_step(step, is_last).await?.found;
                found.retain(|found| scope.holds(found.handle));
                found
            }
        };
        Ok(Matches { count: found.len(), found })
    }

    /// A path starts at each scope, whether or not it starts with a slash.
    fn by_path_from(&self, scope: &Scope, given: &str) -> Result<Vec<Found>> {
        let given = format!("./{}", given.trim_start_matches('/'));
        let (mut found, mut failure) = (Vec::new(), None);
        for &handle in &scope.roots {
            // An element with no entry of its own has its entries in the one around it.
            let own = self.tree.find(handle);
            let first = || self.items_in(Found { handle, run: None }).first().copied();
            let Some(base) = own.map(Some).or_else(|| Some(self.tree.items[first()?].parent))
            else {
                continue;
            };
            match path::resolve(&self.tree, base, &given) {
                Ok(index) => found.extend(
                    index.filter(|&it| own.is_some() || scope.holds(self.tree.items[it].handle)),
                ),
                Err(error) if error.code == Code::NotFound => failure = Some(error),
                Err(error) => return Err(error),
            }
        }
        found.sort_unstable();
        found.dedup();
        match failure.filter(|_| found.is_empty()) {
            Some(error) => Err(error),
            None => Ok(found.into_iter().map(|index| self.found_at(index)).collect()),
        }
    }

    /// Asks each document that has a scope in it, or that is itself inside one.
    async fn query_inside(
        &self,
        scope: &Scope,
        step: &Target,
        language: QueryLanguage,
        query: &str,
        is_last: bool,
    ) -> Result<Matches> {
        let mut roots: BTreeMap<u32, Option<Vec<u32>>> = BTreeMap::new();
        for root in &scope.roots {
            roots.entry(root.document).or_default().get_or_insert_default().push(root.element);
        }
        for document in self.documents.values() {
            let root = Handle { document: document.number, element: document.root };
            if scope.holds(root) {
                roots.insert(document.number, None);
            }
        }
        let mut all = Matches { count: 0, found: Vec::new() };
        for (document, ids) in roots.into_iter().filter(|(it, _)| !self.is_stalled(*it)) {
            let message = script::find_inside(ids, language, query, Matches::wanted(is_last));
            let own = Matches::of(self.call(document, message).await?, document, language, step)?;
            all.count += own.count;
            all.found.extend(own.found);
        }
        Ok(all)
    }
}
