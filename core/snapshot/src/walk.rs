//! Walking kept facts in document order, without recursion: pages nest thousands deep.

use std::borrow::Cow;

use super::dom::{Content, Documents, El, style};

pub enum Step<'a> {
    Enter(El<'a>),
    /// Text as it is drawn.
    Text(Cow<'a, str>),
    Exit(El<'a>),
}

pub struct Walk<'a> {
    /// Where frames' documents are. With them the walk reads as a person does: through frames, in
    /// the order seen, and past what can't be seen. Without them it follows the markup, as names do.
    documents: Option<&'a Documents>,
    /// Whether to give text that isn't drawn.
    unseen_text: bool,
    /// Whether an element that `aria-owns` names comes last in its owner, and not where it stands.
    owned: bool,
    start: Option<El<'a>>,
    /// The open elements, each with its next place: `::before`, its content, then `::after`.
    stack: Vec<(El<'a>, usize)>,
}

impl<'a> Walk<'a> {
    pub fn new(root: El<'a>) -> Self {
        Self {
            documents: None,
            unseen_text: false,
            owned: false,
            start: Some(root),
            stack: Vec::new(),
        }
    }

    pub fn through_frames(root: El<'a>, documents: &'a Documents) -> Self {
        Self { documents: Some(documents), ..Self::new(root) }
    }

    pub fn with_unseen_text(self, unseen_text: bool) -> Self {
        Self { unseen_text, ..self }
    }

    pub fn with_owned(self) -> Self {
        Self { owned: true, ..self }
    }

    /// Leaves out the element just entered: nothing in it follows, nor its `Exit`.
    pub fn prune(&mut self) {
        self.stack.pop();
    }

    /// The parent of the element just entered, and that element's index in its content. `None`
    /// unless the walk follows that content in order.
    pub fn place(&self) -> Option<(El<'a>, usize)> {
        let &(parent, next) = self.stack.iter().nth_back(1)?;
        let index = next.checked_sub(2).filter(|index| *index < parent.content.len())?;
        (!parent.document.sight.reorders(parent.id)).then_some((parent, index))
    }

    /// After [`prune`](Self::prune), also leaves out the parent's content up to and with `index`.
    pub fn skip_through(&mut self, index: usize) {
        if let Some((_, next)) = self.stack.last_mut() {
            *next = index + 2;
        }
    }

    fn enter(&mut self, element: El<'a>) -> Step<'a> {
        self.stack.push((element, 0));
        Step::Enter(element)
    }

    fn framed_root(&self, frame: El<'a>) -> Option<El<'a>> {
        let document = self.documents?.get(&frame.document.document_in(frame.id)?)?;
        document.get(document.root).filter(|_| !frame.styled(style::INVISIBLE))
    }
}

impl<'a> Iterator for Walk<'a> {
    type Item = Step<'a>;

    fn next(&mut self) -> Option<Step<'a>> {
        if let Some(root) = self.start.take() {
            return Some(self.enter(root));
        }
        loop {
            let (parent, next) = self.stack.last_mut()?;
            let (parent, place) = (*parent, *next);
            *next += 1;
            let facts = parent.facts();
            if facts.is_frame()
                && let Some(root) = self.framed_root(parent)
            {
                if place == 0 {
                    return Some(self.enter(root));
                }
                return self.stack.pop().map(|(frame, _)| Step::Exit(frame));
            }
            let as_seen = self.documents.is_some();
            if as_seen && parent.is_unseen() {
                return self.stack.pop().map(|(element, _)| Step::Exit(element));
            }
            let (sight, ownership) = (&parent.document.sight, &parent.document.relations.ownership);
            let index = |index| if as_seen { sight.seen_at(facts.id, index) } else { index };
            let text = match place.checked_sub(1).map(|place| facts.content.get(index(place))) {
                None => generated(&facts.before, facts.styled(style::BEFORE_APART)),
                Some(Some(Content::Element(id)))
                    if self.owned && ownership.owners.contains_key(id) =>
                {
                    continue;
                }
                Some(Some(Content::Element(id))) => match parent.document.get(*id) {
                    Some(child) if as_seen && child.is_unseen() && !is_cell(child) => " ".into(),
                    Some(child) => return Some(self.enter(child)),
                    None => continue,
                },
                Some(Some(Content::Text(text))) if self.unseen_text || draws_text(parent) => {
                    Cow::Borrowed(text.as_str())
                }
                Some(Some(Content::Text(_))) => continue,
                Some(None) if place == facts.content.len() + 1 => {
                    generated(&facts.after, facts.styled(style::AFTER_APART))
                }
                Some(None) => {
                    let owned = ownership.owned.get(&facts.id).filter(|_| self.owned);
                    let next = owned.and_then(|owned| owned.get(place - facts.content.len() - 2));
                    return match next.and_then(|id| parent.document.get(*id)) {
                        Some(child) => Some(self.enter(child)),
                        None => self.stack.pop().map(|(element, _)| Step::Exit(element)),
                    };
                }
            };
            if !text.is_empty() {
                return Some(Step::Text(transformed(text, parent)));
            }
        }
    }
}

/// An unseen cell stays, empty, so that its row's other cells keep their columns.
fn is_cell(element: El) -> bool {
    matches!(element.tag.as_str(), "td" | "th")
        || element.attribute("role").is_some_and(super::role::is_cell)
}

fn draws_text(element: El) -> bool {
    !element.styled(style::HIDDEN | style::INVISIBLE | style::HIDES_CONTENT)
        && (element.tag != "details" || element.has("open"))
}

fn generated(text: &str, apart: bool) -> Cow<'_, str> {
    if apart && !text.is_empty() { format!(" {text} ").into() } else { text.into() }
}

fn transformed<'a>(text: Cow<'a, str>, element: El) -> Cow<'a, str> {
    if element.styled(style::UPPERCASE) {
        text.to_uppercase().into()
    } else if element.styled(style::LOWERCASE) {
        text.to_lowercase().into()
    } else if element.styled(style::CAPITALIZE) {
        let words = text.split_inclusive(|c: char| c.is_whitespace() || c == '-');
        let capitalize = |word: &str| {
            let mut letters = word.chars();
            letters
                .next()
                .into_iter()
                .flat_map(char::to_uppercase)
                .chain(letters)
                .collect::<String>()
        };
        words.map(capitalize).collect::<String>().into()
    } else {
        text
    }
}

/// Appends `text`, collapsing white space as CSS does by default.
pub fn push_collapsed(out: &mut String, text: &str) {
    let mut start = 0;
    for (at, _) in text.bytes().enumerate().filter(|(_, byte)| byte.is_ascii_whitespace()) {
        out.push_str(&text[start..at]);
        start = at + 1;
        if !matches!(out.as_bytes().last(), None | Some(b' ' | b'\n')) {
            out.push(' ');
        }
    }
    out.push_str(&text[start..]);
}

/// `text` on one line with single spaces, for comparing it with what a caller typed.
pub fn squeezed(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}
