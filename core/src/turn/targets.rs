//! Describing a command's elements for the recorder, and finding them again by those descriptions.

use futures_util::future::join_all;
use serde_json::{Map, Value};
use tabhand_base::{Code, Result};
use tabhand_driver::page::{
    Form, Page, Point, Target as Selector,
    focus::focused,
    inspect::{inspect, rectangle},
    script,
};
use tabhand_rerun::{
    Outline,
    plan::{DIALOG, FOCUS, POINTS, TARGETS, has_ref},
    target::{ATTRIBUTES, By, Choice, Element, Miss, Query, Spot, Target, describe},
};
use tabhand_snapshot::{
    dom::{El, Handle, style},
    path, plain, role, squeezed,
};

use super::Turn;

/// Among more elements than this, the hidden ones aren't looked for.
const MOST_INSPECTED: usize = 20;

/// What the recorder learns just before a command's input.
#[derive(Default)]
pub(crate) struct Prelude {
    /// The page's address and snapshot.
    pub page: Option<(String, String)>,
    /// The descriptions of its elements, by parameter.
    pub targets: Map<String, Value>,
}

/// The page as last read, with its lines at hand.
pub(crate) struct Surveyed<'a> {
    page: &'a mut Page,
    outline: Outline,
}

impl<'a> Surveyed<'a> {
    pub async fn of(page: &'a mut Page) -> Result<Self> {
        page.sync().await?;
        let vault = page.link.watch.with(|state| state.secrets.vault.clone());
        let outline = Outline::of_tree(&page.tree, |text| vault.mask(text));
        Ok(Self { page, outline })
    }

    /// The element's line, or else the nearest around it, through frames.
    fn line_of(&self, handle: Handle) -> Option<usize> {
        let around = |handle: Handle| {
            let document = self.page.documents.get(&handle.document);
            document.into_iter().flat_map(move |it| it.ancestry(handle.element)).map(El::handle)
        };
        let owners = self.page.owners(handle.document).into_iter().flat_map(around);
        around(handle).chain(owners).find_map(|it| self.page.tree.find(it))
    }

    fn spot(&self, handle: Handle) -> Spot {
        let line = self.line_of(handle);
        if let Some(own) = line.filter(|it| {
            self.outline.lines[*it].handle == handle && !self.page.tree.entry(*it).silent
        }) {
            return Spot::on_line(&self.outline, own);
        }
        let element = El::at(&self.page.documents, handle);
        let mut name =
            element.map(|it| squeezed(&plain::text(&self.page.documents, it))).unwrap_or_default();
        self.page.link.watch.with(|state| state.secrets.vault.mask(&mut name));
        // Longer text is a box's content, and says nothing of which box it is.
        name.truncate(if name.len() > 200 { 0 } else { name.len() });
        Spot { handle, line, role: String::new(), name }
    }

    /// The control that an element is only a part of, or the line that has just its text.
    fn whole_of(&self, handle: Handle) -> Handle {
        let own = self.spot(handle);
        let Some(line) = own.line.filter(|_| own.role.is_empty()) else { return handle };
        let lines = std::iter::successors(Some(line), |it| self.outline.lines[*it].parent);
        let mut shown =
            lines.filter(|it| !self.page.tree.entry(*it).silent).map(|it| &self.outline.lines[it]);
        let is_whole = |role: &str, name: &str| {
            role::is_named_by_content(role) || !name.is_empty() && name == own.name
        };
        shown.next().filter(|it| is_whole(&it.role, &it.name)).map_or(handle, |it| it.handle)
    }

    /// The elements that `by` means. A selector that is no longer valid means none.
    async fn spots(&mut self, by: &By) -> Result<Vec<Spot>> {
        let found = match by.spots(&self.outline) {
            Ok(spots) => return Ok(spots),
            Err(Query::Css(css)) => self.page.select_everywhere(&css).await,
            Err(Query::Text(text)) => Ok(self.page.showing(&text)),
            Err(Query::Target(given)) => match Selector::parse(&given) {
                Ok(selector) => self.page.find_all(&selector).await.map(|it| it.found),
                Err(error) => Err(error),
            },
        };
        let mut handles: Vec<_> = match found {
            Err(error) if matches!(error.code, Code::NotFound | Code::InvalidInput) => Vec::new(),
            found => found?.into_iter().map(|it| it.handle).collect(),
        };
        // Many pages keep a hidden copy of their controls, for another size of screen.
        if (2..=MOST_INSPECTED).contains(&handles.len()) {
            let seen = join_all(handles.iter().map(|it| inspect(self.page, *it))).await;
            let is_visible = |at: &usize| seen[*at].as_ref().is_ok_and(|it| it.visible);
            let visible: Vec<_> =
                (0..handles.len()).filter(is_visible).map(|at| handles[at]).collect();
            handles = if visible.is_empty() { handles } else { visible };
        }
        let is_by_words = matches!(by, By::Text { .. } | By::Selector { .. });
        Ok(handles
            .into_iter()
            .map(|it| self.spot(if is_by_words { self.whole_of(it) } else { it }))
            .collect())
    }

    /// `given` is the target by which the caller named the element.
    async fn describe(&mut self, handle: Handle, given: Option<&str>) -> Result<Target> {
        let asked = ATTRIBUTES.map(|name| self.page.call_on(handle, script::shown_attribute(name)));
        let attributes = join_all(asked).await.into_iter().collect::<Result<_>>()?;
        let is_path =
            |it: &str| Selector::parse(it).is_ok_and(|it| matches!(it.form, Form::Path(_)));
        let is_by_words = |it: &str| {
            ["role=", "text="].iter().any(|start| it.starts_with(start)) && !it.contains(">>")
        };
        let selector = given
            .map(str::trim)
            .filter(|it| !has_ref(it) && !is_path(it) && !is_by_words(it))
            .map(str::to_owned);
        let element = Element { spot: self.spot(handle), attributes, selector };
        let mut clues = Vec::new();
        for (by, is_last_resort) in element.clues(&self.outline) {
            let spots = self.spots(&by).await?;
            clues.push((by, is_last_resort, spots));
        }
        let mut target = describe(&self.outline, &element.spot, clues.clone());
        if target.ways.is_empty() && handle.document == self.page.main {
            let by = By::Selector {
                selector: format!("xpath={}", self.page.call_on(handle, script::xpath_of()).await?),
            };
            let spots = self.spots(&by).await?;
            target =
                describe(&self.outline, &element.spot, [clues, vec![(by, true, spots)]].concat());
        }
        let tree = &self.page.tree;
        let shown = target.line.and_then(|it| {
            [it].into_iter().chain(tree.ancestors(it)).find(|it| !tree.entry(*it).silent)
        });
        target.line = shown.map(|it| tree.lines_before(it));
        if let Some(element) = El::at(&self.page.documents, handle) {
            target.tag =
                [&*element.tag, &element.input_type()].join(":").trim_end_matches(':').to_owned();
            let cases = style::UPPERCASE | style::LOWERCASE | style::CAPITALIZE;
            let inside = plain::handles(element, &self.page.documents).into_iter();
            let labels = element.labelled_by.iter().map(|id| Handle { element: *id, ..handle });
            let mut parts = inside.chain(labels).filter_map(|it| El::at(&self.page.documents, it));
            // A field's name is its label's, which may be anywhere.
            target.is_restyled = role::is_field(&target.role)
                || element.tag == "input"
                || parts
                    .any(|it| it.styled(cases) || !it.before.is_empty() || !it.after.is_empty());
            target.is_unspoken =
                element.document.ancestry(element.id).any(|it| it.is("aria-hidden", "true"));
        }
        Ok(target)
    }

    /// The element that `target` describes. `recorded` is the page that it was described in.
    pub async fn find(
        &mut self,
        target: &Target,
        recorded: &Outline,
    ) -> Result<Result<Choice, Miss>> {
        let mut matches = Vec::new();
        for way in &target.ways {
            matches.push(self.spots(&way.by).await?);
        }
        Ok(target.choose(&self.outline, &matches, recorded))
    }
}

impl Turn<'_> {
    /// Notes the page, and the elements that `params` name, for a command that is about to give
    /// input. Whatever is wrong with them is left for the command to say.
    pub(crate) async fn take_prelude(&mut self, params: &Map<String, Value>, enters: bool) {
        self.prelude = Prelude::default();
        let mut targets = Map::new();
        if self.describe_targets(params, enters, &mut targets).await.is_ok() {
            self.prelude = Prelude { page: self.last_read().await, targets };
        }
    }

    async fn describe_targets(
        &mut self,
        params: &Map<String, Value>,
        enters: bool,
        targets: &mut Map<String, Value>,
    ) -> Result<()> {
        let page = self.page()?;
        let mut named = Vec::new();
        for (key, given) in
            TARGETS.iter().filter_map(|key| Some((*key, params.get(*key)?.as_str()?)))
        {
            let spelt = if key == "path" { path::as_target(given) } else { given.to_owned() };
            named.push((key, page.locate(&Selector::parse(&spelt)?).await?, Some(spelt), None));
        }
        let number = |key: &str| params.get(key).and_then(Value::as_f64);
        for (key, at) in
            POINTS.iter().filter_map(|[x, y]| Some((*x, Point { x: number(x)?, y: number(y)? })))
        {
            page.sync().await?;
            named.push((key, page.element_at(at).await?, None, Some(at)));
        }
        let mut focus = None;
        if (enters || params.contains_key("key")) && named.is_empty() {
            page.sync().await?;
            focus = focused(page).await?;
        }
        let mut surveyed = Surveyed::of(page).await?;
        if let Some(focus) = focus {
            let dialog =
                surveyed.line_of(focus.handle()).and_then(|it| surveyed.outline.dialog_of(it));
            named.extend(dialog.map(|it| (DIALOG, it.handle, None, None)));
            named.extend((enters && !focus.wordless).then(|| (FOCUS, focus.handle(), None, None)));
        }
        for (key, handle, given, at) in named {
            // A position is measured from the very element that was named.
            let handle =
                if params.contains_key("position") { handle } else { surveyed.whole_of(handle) };
            let mut target = surveyed.describe(handle, given.as_deref()).await?;
            // Anywhere on a button or a link is as good.
            if let Some(at) = at.filter(|_| key != "x" || !role::is_named_by_content(&target.role))
            {
                let own = rectangle(surveyed.page, handle).await?;
                target.at = Some([(at.x - own.x).round(), (at.y - own.y).round()]);
            }
            targets.insert(key.to_owned(), serde_json::json!(target));
        }
        Ok(())
    }
}
