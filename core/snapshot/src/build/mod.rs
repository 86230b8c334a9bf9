//! From raw facts to items: which elements earn a line, and how text joins into runs.
//!
//! One walk builds both a first tree and the next one. For the next, it goes only into the elements
//! that a change has `touched`, and takes the others' items from the last tree (`reuse`).

mod component;
mod delegation;
mod draft;
mod hint;
mod kept;
mod layout;
mod partial;
mod reuse;
mod said;
mod touched;

use std::ops::Range;

use fnv::FnvHashSet;

pub use self::kept::KeptTree;
use self::{reuse::Past, said::Said, touched::Touched};
use super::{
    Entry, Node,
    dom::{Documents, El, Handle, listens, state, style},
    name,
    pairing::hash,
    role::{self, GENERIC, Setting, TEXT},
    walk::{Step, Walk, push_collapsed},
};

/// The items of the document `main` and its frames, in order.
fn items(documents: &Documents, main: u32, past: Past) -> Vec<Placed> {
    let Some(root) = documents.get(&main).and_then(|document| document.get(document.root)) else {
        return Vec::new();
    };
    let mut builder = Builder {
        documents,
        past,
        drafts: Vec::new(),
        open: Vec::new(),
        levels: Vec::new(),
        loose: Vec::new(),
        run: String::new(),
        delegated: FnvHashSet::default(),
        around_sizes: None,
    };
    let mut walk = Walk::through_frames(root, documents).with_owned();
    while let Some(step) = walk.next() {
        match step {
            Step::Enter(element) if builder.reuse(element, &mut walk) => {}
            Step::Enter(element) if builder.enter(element) => {}
            Step::Enter(_) => walk.prune(),
            Step::Text(text) => builder.text(&text),
            Step::Exit(element) => builder.exit(element),
        }
    }
    let mut items = layout::in_order(builder.drafts, &builder.loose);
    component::merge(&mut items);
    partial::count_rows(&mut items, documents);
    items
}

struct Builder<'a> {
    documents: &'a Documents,
    past: Past<'a>,
    drafts: Vec<Draft<'a>>,
    /// The drafts that are collecting children, outermost first.
    open: Vec<Draft<'a>>,
    /// One for each element that the walk is inside.
    levels: Vec<Level>,
    /// The page's own children.
    loose: Vec<usize>,
    /// The text since the last item.
    run: String,
    /// The children whose clicks a plain container takes.
    delegated: FnvHashSet<Handle>,
    /// The elements that hold an `aria-setsize`, once a list has asked.
    around_sizes: Option<Touched>,
}

struct Draft<'a> {
    element: El<'a>,
    role: &'static str,
    /// Without its role, since most drafts never become items.
    node: Node,
    wants_ref: bool,
    whole: bool,
    children: Vec<usize>,
    /// The name that its text went into, if it is the element's own or its control's.
    said: Option<Said>,
    /// How many items it stands for, with its descendants once it has been adopted.
    size: usize,
    /// Whether it is one of the elements of a small web component.
    is_part: bool,
    /// Whether it may declare more rows than it has.
    may_count: bool,
    /// Unless this is empty, the draft only stands for these items of the last tree.
    shared: Range<usize>,
}

impl<'a> Draft<'a> {
    /// A line that stands for only a part of the element.
    fn part_of(element: El<'a>, role: &'static str, node: Node) -> Self {
        Self {
            element,
            role,
            node,
            wants_ref: false,
            whole: false,
            children: Vec::new(),
            said: None,
            size: 1,
            is_part: false,
            may_count: false,
            shared: 0..0,
        }
    }
}

/// A [`Draft`] in its place among all the others.
struct Placed {
    entry: Entry,
    parent: Option<usize>,
    /// The index after its last descendant.
    end: usize,
    wants_ref: bool,
    is_part: bool,
    may_count: bool,
    shared: Range<usize>,
}

/// An element that the walk is inside.
#[derive(Default)]
struct Level {
    opened: bool,
    /// How many drafts there were before it. Those that follow are inside it.
    first_draft: usize,
    scope: Scope,
    /// The name that its text went into.
    said: Option<Said>,
    /// Its [`Builder::context`], once a child has asked.
    context: Option<u64>,
}

/// What an element passes down. Whatever an element's items take from those around it must come
/// through this or [`Builder::context`], or they would be reused when they are out of date.
#[derive(Clone, Copy, Default, Hash)]
struct Scope {
    /// Whether it is a list or a table that takes the clicks of its items.
    delegated: bool,
    /// A hash of the elements whose clicks the plain containers around take.
    delegation: u64,
    setting: Setting,
    pointer: bool,
    keeps_lines: bool,
    in_control: bool,
    in_dropdown: bool,
    in_frame: bool,
    /// Whether nothing in it can be acted on, so that its controls are only their text.
    inert: bool,
    details_open: Option<bool>,
    /// Whether its children are parts of a small web component.
    holds_parts: bool,
    /// Whether it is in a component's box that may yet be merged with a control.
    in_wrapper: bool,
    /// Whether all that is in it must be built each time, because something outside reads or
    /// changes its items: a component's control, a count of rows, or where `aria-owns` took it from.
    always_built: bool,
}

impl<'a> Builder<'a> {
    fn scope(&self) -> Scope {
        self.levels.last().map(|level| level.scope).unwrap_or_default()
    }

    /// Says whether to go into the element.
    fn enter(&mut self, element: El<'a>) -> bool {
        let mut outer = self.scope();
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
        let mut draft = draft::of(self.documents, element, role, outer);
        if element.listens(listens::CLICK) && !outer.in_control && !role::is_widget(role) {
            let items = delegation::items(element);
            if !items.is_empty() {
                outer.delegation = hash((outer.delegation, &items));
            }
            self.delegated.extend(items);
        }
        if seen && !draft.wants_ref && self.delegated.contains(&element.handle()) {
            draft.wants_ref = true;
            draft.node.states.push("clickable".to_owned());
        }
        let meaningful = draft.role != GENERIC || draft.wants_ref;
        let opened = meaningful || draft.said.is_some() || element.styled(style::BLOCK);
        let inherited = || self.levels.last()?.said.as_ref()?.inside(element, role);
        let said = draft.said.take().or_else(inherited);
        self.note_later_passes(&mut draft, opened, &mut outer);
        if opened {
            self.flush();
            self.open.push(draft);
        } else {
            self.gap(element);
        }
        outer.in_frame |= opened && element.is_frame();
        if let Some(address) = element.document.sight.pdf().filter(|_| element.tag == "body") {
            self.adopt(Draft::part_of(element, "document", partial::pdf(address, outer.in_frame)));
        }
        let scope = outer.inside(element, role);
        self.levels.push(Level {
            opened,
            first_draft: self.drafts.len(),
            scope,
            said,
            context: None,
        });
        // An editor's content is its value.
        let editor = element.in_state(state::EDITABLE) && role::is_field(role);
        if editor {
            self.exit(element);
        }
        !editor
    }

    /// Notes what merging components and counting rows may do with the draft and what it holds.
    fn note_later_passes(&mut self, draft: &mut Draft<'a>, opened: bool, scope: &mut Scope) {
        let (element, role) = (draft.element, draft.role);
        let is_moved = element.document.relations.ownership.owners.contains_key(&element.id);
        draft.is_part = match is_moved {
            true => component::is_part(element),
            false => {
                scope.holds_parts && element.id != element.document.root
                    || component::is_small_host(element)
            }
        };
        draft.may_count = partial::may_count(element, role, || {
            let around = self.around_sizes.get_or_insert_with(|| touched::by_sizes(self.documents));
            around.contains_key(&element.handle())
        });
        scope.holds_parts = draft.is_part && element.tag != "slot";
        scope.in_wrapper = role == GENERIC && (scope.in_wrapper || opened && draft.is_part);
        scope.always_built |=
            is_moved || draft.may_count || draft.is_part && component::is_pressed(role);
    }

    fn text(&mut self, text: &str) {
        let text = &*name::without_icons(text);
        if self.is_said(text) && !text.trim().is_empty() {
            push_collapsed(&mut self.run, " ");
        } else if self.scope().keeps_lines {
            self.run.push_str(text);
        } else {
            push_collapsed(&mut self.run, text);
        }
    }

    fn gap(&mut self, element: El) {
        if element.styled(style::BOX) || element.tag == "br" {
            let keeps_lines = self.scope().keeps_lines;
            self.text(if keeps_lines && element.tag == "br" { "\n" } else { " " });
        }
    }

    /// Ends the run of text.
    fn flush(&mut self) {
        let draft = self.open.last().and_then(|parent| Self::run_in(parent, self.run.trim()));
        self.run.clear();
        if let Some(draft) = draft {
            self.adopt(draft);
        }
    }

    fn run_in(parent: &Draft<'a>, text: &str) -> Option<Draft<'a>> {
        // A control's own words often are its `aria-label` too.
        let repeats = text == parent.node.name && role::is_widget(parent.role);
        if name::is_wordless(text) || repeats {
            return None;
        }
        let node = Node { name: text.replace('\u{a0}', " "), ..Node::default() };
        Some(Draft::part_of(parent.element, TEXT, node))
    }

    fn is_said(&self, text: &str) -> bool {
        self.levels
            .last()
            .and_then(|level| level.said.as_ref())
            .is_some_and(|said| said.covers(text))
    }

    fn siblings(&mut self) -> &mut Vec<usize> {
        self.open.last_mut().map_or(&mut self.loose, |parent| &mut parent.children)
    }

    fn adopt(&mut self, mut draft: Draft<'a>) {
        draft.size += self.size_of(&draft.children);
        let index = self.drafts.len();
        self.drafts.push(draft);
        self.siblings().push(index);
    }

    fn size_of(&self, drafts: &[usize]) -> usize {
        drafts.iter().map(|&draft| self.drafts[draft].size).sum()
    }

    fn exit(&mut self, element: El<'a>) {
        let level = self.levels.pop().unwrap_or_default();
        if level.opened {
            let outer = self.open.len().checked_sub(2).map(|outer| &self.open[outer].children);
            let earlier = outer.unwrap_or(&self.loose).len();
            self.close(element, level.first_draft);
            self.remember(element, earlier);
        } else if element.tag != "br" {
            self.gap(element);
        }
    }

    /// Gives the innermost open draft to its parent, or its children in its place, or nothing.
    fn close(&mut self, element: El<'a>, first_draft: usize) {
        self.flush();
        let Some(mut draft) = self.open.pop() else { return };
        let role = draft.role;
        // Such an item needs a ref of its own, unless the click is meant for something in it.
        if self.scope().delegated
            && matches!(role, "listitem" | "row")
            && !draft.wants_ref
            && !self.drafts[first_draft..]
                .iter()
                .any(|inner| inner.wants_ref || self.shares_ref(inner))
        {
            draft.wants_ref = true;
            draft.node.states.push("clickable".to_owned());
        }
        let only_text = match draft.children[..] {
            [only] if self.drafts[only].role == TEXT => Some(only),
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
            draft.node = Node::default();
            return self.adopt(draft);
        }
        if let Some(only) = only_text {
            let text = &mut self.drafts[only].node.name;
            if role::is_field(role) && draft.node.value.is_none() {
                (draft.node.value, draft.children) = (Some(std::mem::take(text)), Vec::new());
            } else if (draft.node.name.is_empty() || draft.node.name == *text)
                && !role::is_widget(role)
            {
                (draft.node.name, draft.children) = (std::mem::take(text), Vec::new());
            }
        }
        let blank = name::is_wordless(&draft.node.name) && draft.children.is_empty();
        if draft.wants_ref {
            draft.node.hint = blank.then(|| hint::of(element)).flatten();
        } else if blank
            && draft.node.value.is_none()
            && !role::is_cell(role)
            && !matches!(role, "iframe" | "canvas")
            || role == "image" && self.is_said(&draft.node.name)
        {
            return;
        }
        self.adopt(draft);
    }
}

impl Scope {
    /// The scope of the children of `element`, whose role is `role`.
    fn inside(self, element: El, role: &str) -> Self {
        let boxed = element.styled(style::BLOCK | style::BOX);
        Self {
            delegated: match element.tag.as_str() {
                "ul" | "ol" | "table" => element.listens(listens::CLICK),
                "tbody" => self.delegated || element.listens(listens::CLICK),
                _ => false,
            },
            setting: self.setting.inside(element, role),
            pointer: element.styled(style::POINTER),
            keeps_lines: if boxed { element.styled(style::KEEPS_LINES) } else { self.keeps_lines },
            in_control: self.in_control || matches!(role, "link" | "button"),
            in_dropdown: self.in_dropdown || role::is_dropdown(element),
            details_open: (element.tag == "details").then(|| element.has("open")),
            ..self
        }
    }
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
