//! From raw facts to items: which elements earn a line, and how text joins into runs.

use super::{
    Item, Node, Tree, component, delegation,
    dom::{Documents, El, Handle, listens, state, style},
    hint,
    name::{self, Source},
    partial, plain,
    role::{self, GENERIC, Setting, TEXT},
    said::Said,
    states,
    walk::{Step, Walk, push_collapsed},
};

impl Tree {
    /// The tree of the document `main` and its frames. New refs are taken from `next_ref`.
    pub fn build(documents: &mut Documents, main: u32, next_ref: &dyn Fn() -> u32) -> Self {
        let mut tree = Self::default();
        for (mut item, wants_ref) in items(documents, main) {
            if wants_ref && let Some(document) = documents.get_mut(&item.handle.document) {
                item.node.r#ref =
                    Some(format!("@e{}", document.ref_of(item.handle.element, next_ref)));
            }
            tree.items.push(item);
        }
        super::path::rank(&mut tree);
        tree
    }
}

/// The items of the document `main`, in order, each with whether it should have a ref.
fn items(documents: &Documents, main: u32) -> Vec<(Item, bool)> {
    let Some(root) = documents.get(&main).and_then(|document| document.get(document.root)) else {
        return Vec::new();
    };
    let mut builder = Builder {
        documents,
        drafts: Vec::new(),
        open: Vec::new(),
        scopes: Vec::new(),
        loose: Vec::new(),
        run: String::new(),
        said: Vec::new(),
        delegated: Default::default(),
    };
    let mut walk = Walk::through_frames(root, documents).with_owned();
    while let Some(step) = walk.next() {
        match step {
            Step::Enter(element) if builder.enter(element) => {}
            Step::Enter(_) => walk.prune(),
            Step::Text(text) => builder.text(&text),
            Step::Exit(element) => builder.exit(element),
        }
    }
    let mut items = builder.finish();
    component::merge(&mut items, documents);
    partial::count_rows(&mut items, documents);
    items
}

struct Builder<'a> {
    documents: &'a Documents,
    drafts: Vec<Draft<'a>>,
    /// The drafts that are collecting children, outermost first.
    open: Vec<Draft<'a>>,
    /// One for each element that the walk is inside.
    scopes: Vec<Scope>,
    /// The page's own children.
    loose: Vec<usize>,
    /// The text since the last item.
    run: String,
    /// For each scope, the name that its text went into.
    said: Vec<Option<Said>>,
    /// The children whose clicks a plain container takes.
    delegated: fnv::FnvHashSet<Handle>,
}

struct Draft<'a> {
    element: El<'a>,
    node: Node,
    wants_ref: bool,
    whole: bool,
    children: Vec<usize>,
    /// The name that its text went into, if it is the element's own or its control's.
    said: Option<Said>,
}

impl<'a> Draft<'a> {
    /// A line that stands for only a part of the element.
    fn part_of(element: El<'a>, node: Node) -> Self {
        Self { element, node, wants_ref: false, whole: false, children: Vec::new(), said: None }
    }
}

/// What an element passes down.
#[derive(Clone, Copy, Default)]
struct Scope {
    opened: bool,
    /// How many drafts there were before it. Those that follow are inside it.
    first_draft: usize,
    /// Whether it is a list or a table that takes the clicks of its items.
    delegated: bool,
    setting: Setting,
    pointer: bool,
    keeps_lines: bool,
    in_control: bool,
    in_dropdown: bool,
    /// Whether nothing in it can be acted on, so that its controls are only their text.
    inert: bool,
    details_open: Option<bool>,
}

impl<'a> Builder<'a> {
    /// Says whether to go into the element.
    fn enter(&mut self, element: El<'a>) -> bool {
        let mut outer = self.scopes.last().copied().unwrap_or_default();
        if element.styled(style::HIDDEN)
            || name::is_description(element)
            || is_left_out(element, outer)
        {
            return false;
        }
        outer.inert |= element.has("inert");
        let seen = !element.styled(style::INVISIBLE);
        let role = if seen { role::of(element, outer.setting) } else { GENERIC };
        let role = if outer.inert && role::is_widget(role) { GENERIC } else { role };
        let mut draft = self.draft(element, role, outer);
        if element.listens(listens::CLICK) && !outer.in_control && !role::is_widget(role) {
            self.delegated.extend(delegation::items(element));
        }
        if seen && !draft.wants_ref && self.delegated.contains(&element.handle()) {
            draft.wants_ref = true;
            draft.node.states.push("clickable".to_owned());
        }
        let meaningful = draft.node.role != GENERIC || draft.wants_ref;
        let opened = meaningful || draft.said.is_some() || element.styled(style::BLOCK);
        let inherited = || self.said.last()?.as_ref()?.inside(element, role);
        let said = draft.said.take().or_else(inherited);
        self.said.push(said);
        if opened {
            self.flush();
            self.open.push(draft);
        } else {
            self.gap(element);
        }
        if let Some(address) = element.document.sight.pdf().filter(|_| element.tag == "body") {
            let framed = self.open.iter().any(|outer| outer.element.is_frame());
            self.adopt(Draft::part_of(element, partial::pdf(address, framed)));
        }
        let boxed = element.styled(style::BLOCK | style::BOX);
        self.scopes.push(Scope {
            opened,
            first_draft: self.drafts.len(),
            delegated: match element.tag.as_str() {
                "ul" | "ol" | "table" => element.listens(listens::CLICK),
                "tbody" => outer.delegated || element.listens(listens::CLICK),
                _ => false,
            },
            setting: outer.setting.inside(element, role),
            pointer: element.styled(style::POINTER),
            keeps_lines: if boxed { element.styled(style::KEEPS_LINES) } else { outer.keeps_lines },
            in_control: outer.in_control || matches!(role, "link" | "button"),
            in_dropdown: outer.in_dropdown || role::is_dropdown(element),
            inert: outer.inert,
            details_open: (element.tag == "details").then(|| element.has("open")),
        });
        // An editor's content is its value.
        let editor = element.in_state(state::EDITABLE) && role::is_field(role);
        if editor {
            self.exit(element);
        }
        !editor
    }

    fn draft(&self, element: El<'a>, role: &'static str, outer: Scope) -> Draft<'a> {
        let mut draft = Draft {
            element,
            node: Node::default(),
            wants_ref: false,
            whole: true,
            children: Vec::new(),
            said: None,
        };
        draft.node.role = role.to_owned();
        if element.styled(style::INVISIBLE) {
            return draft;
        }
        if outer.inert && role == GENERIC {
            return draft;
        }
        if let Some(control) = element.control.and_then(|id| element.document.get(id)) {
            return label(draft, control);
        }
        let pointer = element.styled(style::POINTER) && !outer.pointer && !outer.in_control;
        let affordances = states::affordances(element, role, pointer);
        let name = name::of(element, role)
            .filter(|(_, source)| role != GENERIC || *source != Source::Title);
        let (name, source) = name.unwrap_or((String::new(), Source::Author));
        let picture = role == "image" && !outer.in_control;
        draft.wants_ref = !outer.in_dropdown
            && !outer.inert
            && (role::is_widget(role)
                || picture
                || matches!(role, "canvas" | "video" | "audio" | "dialog" | "alertdialog")
                || !affordances.is_empty()
                || role == GENERIC && element.document.relations.active.contains_key(&element.id)
                || !name.is_empty() && !outer.in_control && !role::is_named_by_content(role));
        if source == Source::Content {
            draft.said = Some(Said::by_content(element, role, &name));
        }
        let node = &mut draft.node;
        node.name = name;
        node.level = states::level(element, role);
        node.value = if element.in_state(state::EDITABLE) && role::is_field(role) {
            Some(plain::text(self.documents, element)).filter(|text| !text.is_empty())
        } else if element.tag == "li" && !role::is_field(role) {
            // Its marker, if that says more than its place does.
            element.value.clone()
        } else {
            states::value(element, role)
        };
        node.states =
            states::words(element, role, outer.details_open.filter(|_| element.tag == "summary"));
        node.states.extend(affordances.into_iter().map(str::to_owned));
        if element.tag == "canvas" {
            node.states.push(partial::NOT_SHOWN.to_owned());
        }
        if outer.in_dropdown {
            // The drop-down's value already says which option is chosen.
            node.states.retain(|state| state != "selected");
        }
        draft
    }

    fn text(&mut self, text: &str) {
        let text = &*name::without_icons(text);
        if self.is_said(text) && !text.trim().is_empty() {
            push_collapsed(&mut self.run, " ");
        } else if self.scopes.last().is_some_and(|scope| scope.keeps_lines) {
            self.run.push_str(text);
        } else {
            push_collapsed(&mut self.run, text);
        }
    }

    fn gap(&mut self, element: El) {
        if element.styled(style::BOX) || element.tag == "br" {
            let keeps_lines = self.scopes.last().is_some_and(|scope| scope.keeps_lines);
            self.text(if keeps_lines && element.tag == "br" { "\n" } else { " " });
        }
    }

    /// Ends the run of text.
    fn flush(&mut self) {
        let run = std::mem::take(&mut self.run);
        let Some(parent) = self.open.last() else { return };
        let text = run.trim();
        // A control's own words often are its `aria-label` too.
        let repeats = text == parent.node.name && role::is_widget(&parent.node.role);
        if name::is_wordless(text) || repeats {
            return;
        }
        let node =
            Node { role: TEXT.to_owned(), name: text.replace('\u{a0}', " "), ..Node::default() };
        self.adopt(Draft::part_of(parent.element, node));
    }

    fn is_said(&self, text: &str) -> bool {
        self.said.last().is_some_and(|said| said.as_ref().is_some_and(|said| said.covers(text)))
    }

    fn siblings(&mut self) -> &mut Vec<usize> {
        self.open.last_mut().map_or(&mut self.loose, |parent| &mut parent.children)
    }

    fn adopt(&mut self, draft: Draft<'a>) {
        let index = self.drafts.len();
        self.drafts.push(draft);
        self.siblings().push(index);
    }

    fn exit(&mut self, element: El<'a>) {
        let scope = self.scopes.pop().unwrap_or_default();
        self.said.pop();
        if !scope.opened {
            if element.tag != "br" {
                self.gap(element);
            }
            return;
        }
        self.flush();
        let Some(mut draft) = self.open.pop() else { return };
        let role = draft.node.role.clone();
        // Such an item needs a ref of its own, unless the click is meant for something in it.
        if self.scopes.last().is_some_and(|outer| outer.delegated)
            && matches!(role.as_str(), "listitem" | "row")
            && !draft.wants_ref
            && !self.drafts[scope.first_draft..].iter().any(|inner| inner.wants_ref)
        {
            draft.wants_ref = true;
            draft.node.states.push("clickable".to_owned());
        }
        let only_text = match draft.children[..] {
            [only] if self.drafts[only].node.role == TEXT => Some(only),
            _ => None,
        };
        if role == GENERIC && !draft.wants_ref {
            if let Some(text) = only_text.map(|only| &mut self.drafts[only]) {
                text.whole |= text.element.handle() == element.handle();
            }
            let wrapper =
                matches!(element.tag.as_str(), "html" | "body" | "thead" | "tbody" | "tfoot")
                    || !element.styled(style::BLOCK);
            if wrapper || draft.children.len() < 2 {
                return self.siblings().extend(draft.children);
            }
            draft.node = Node { role, ..Node::default() };
            return self.adopt(draft);
        }
        if let Some(only) = only_text {
            let text = self.drafts[only].node.name.clone();
            if role::is_field(&role) && draft.node.value.is_none() {
                (draft.node.value, draft.children) = (Some(text), Vec::new());
            } else if (draft.node.name.is_empty() || draft.node.name == text)
                && !role::is_widget(&role)
            {
                (draft.node.name, draft.children) = (text, Vec::new());
            }
        }
        let blank = name::is_wordless(&draft.node.name) && draft.children.is_empty();
        if draft.wants_ref {
            draft.node.hint = blank.then(|| hint::of(element)).flatten();
        } else if blank
            && draft.node.value.is_none()
            && !role::is_cell(&role)
            && !matches!(role.as_str(), "iframe" | "canvas")
            || role == "image" && self.is_said(&draft.node.name)
        {
            return;
        }
        self.adopt(draft);
    }

    /// Lays the drafts out in document order.
    fn finish(mut self) -> Vec<(Item, bool)> {
        let mut items: Vec<(Item, bool)> = Vec::with_capacity(self.drafts.len());
        let mut stack: Vec<_> = self.loose.iter().rev().map(|&draft| (draft, None, 0)).collect();
        while let Some((draft, parent, depth)) = stack.pop() {
            let draft = &mut self.drafts[draft];
            let silent = draft.node.role == GENERIC && !draft.wants_ref;
            let inner = (Some(items.len()), depth + u32::from(!silent));
            stack.extend(draft.children.iter().rev().map(|&child| (child, inner.0, inner.1)));
            let item = Item {
                node: Node { depth, ..std::mem::take(&mut draft.node) },
                handle: draft.element.handle(),
                whole: draft.whole,
                reuses: draft.element.document.reuses(draft.element.id),
                tag: if draft.whole { draft.element.tag.clone() } else { String::new() },
                silent,
                parent,
                end: items.len() + 1,
                rank: (0, 1),
            };
            items.push((item, draft.wants_ref));
        }
        for index in (0..items.len()).rev() {
            if let Some(parent) = items[index].0.parent {
                items[parent].0.end = items[parent].0.end.max(items[index].0.end);
            }
        }
        items
    }
}

/// A label's text is its control's name. If the control is hidden, as styled checkboxes and file
/// inputs often are, the label is what people use, so it takes the control's place.
fn label<'a>(mut draft: Draft<'a>, control: El<'a>) -> Draft<'a> {
    let role = role::of(control, Setting::default());
    let hidden = control.styled(style::HIDDEN | style::INVISIBLE)
        || control.is_unseen()
        || control.is_passed_over()
        || control.has("inert");
    if hidden && !matches!(control.input_type().as_str(), "checkbox" | "radio" | "file") {
        return draft;
    }
    let name = name::of(control, role).map(|(name, _)| name).unwrap_or_default();
    draft.said = Said::by_label(draft.element, control, &name);
    if hidden {
        let (value, states) = (states::value(control, role), states::words(control, role, None));
        draft.node = Node { role: role.to_owned(), name, value, states, ..Node::default() };
        draft.wants_ref = true;
    }
    draft
}

/// An icon under `aria-hidden` is decoration, unless it takes clicks in its own right.
fn is_left_out(element: El, outer: Scope) -> bool {
    let pointer = element.styled(style::POINTER) && !outer.pointer;
    let usable = || {
        let blocked = element.has("inert") || element.document.behind.contains(&element.id);
        // A backdrop closes its dialog when it is clicked, and a card's picture repeats a link.
        let icon = element.tag != "a" && (pointer || !element.styled(style::BLOCK));
        !blocked && !outer.in_control && icon && (pointer || element.listens(listens::CLICK))
    };
    element.is_passed_over() && !usable()
}
