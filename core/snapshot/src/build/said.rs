//! Text that a name already gives, so that a snapshot doesn't show it twice.
//!
//! Only text inside the very element that gave a name is left out, and only if the name has it.

use std::rc::Rc;

use crate::{dom::El, plain, role, walk::Walk};

/// The name that the text inside some element went into.
#[derive(Clone, Hash)]
pub(super) struct Said {
    letters: Rc<str>,
    /// The child that gave the name, as a caption does, until the walk has come to it.
    awaited: Option<u32>,
}

impl Said {
    /// For an element whose `name` came from what it holds.
    pub fn by_content(element: El, role: &str, name: &str) -> Self {
        let is_caption = |child: &El| matches!(&*child.tag, "caption" | "legend" | "figcaption");
        let caption = element.children().find(is_caption);
        let awaited = caption.filter(|_| !role::is_named_by_content(role)).map(|it| it.id);
        Self { letters: letters(name).into(), awaited }
    }

    /// For the label of a control, unless something else gave the control a different name.
    pub fn by_label(label: El, control: El, name: &str) -> Option<Self> {
        let overruled = control.filled("aria-label").is_some() || !control.labelled_by.is_empty();
        let named =
            || plain::elements(Walk::new(label)).any(|it| control.labelled_by.contains(&it.id));
        let equal = || letters(&plain::unspaced_text(label)) == letters(name);
        (!overruled || named() || equal())
            .then(|| Self { letters: letters(name).into(), awaited: None })
    }

    /// What holds for a child. A name takes nothing from inside a container or `aria-hidden`.
    pub fn inside(&self, child: El, role: &str) -> Option<Self> {
        let lends = !role::is_container(role) && !child.is("aria-hidden", "true");
        let gave = self.awaited.map_or(lends, |caption| caption == child.id);
        gave.then(|| Self { letters: self.letters.clone(), awaited: None })
    }

    pub fn covers(&self, text: &str) -> bool {
        self.awaited.is_none() && self.letters.contains(&letters(text))
    }
}

/// A name and its text may differ in spaces, icons and invisible characters.
fn letters(text: &str) -> String {
    text.chars().filter(|c| c.is_alphanumeric()).collect()
}
