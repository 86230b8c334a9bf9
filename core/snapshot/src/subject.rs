//! The snapshot of one element that has a role, but no line in the snapshot of its page.
//!
//! A line for every `<em>` would break sentences up, and an empty box says nothing. A caller who
//! asks for that very element is told its role and name.

use super::{
    Entry, Node, Tree,
    dom::{Documents, El, Handle, style},
    name, path, plain,
    role::{self, GENERIC, Setting, TEXT},
    tree::TreeWriter,
    walk::{Step, Walk, squeezed},
};

impl Tree {
    /// A line for the element with the items `inside` it under that, unless it needs none.
    /// The lines that the page's tree lacks have no path, so they carry `target` in its place.
    pub fn of_subject(
        &self,
        documents: &Documents,
        handle: Handle,
        inside: &[usize],
        target: &str,
    ) -> Option<Self> {
        let element = El::at(documents, handle)?;
        let own = self.find(handle);
        let kept = own.map(|own| &self.items[own].node);
        let has_line = kept.is_some_and(|node| !matches!(node.role.as_str(), GENERIC | TEXT));
        if has_line || role::exact(element, Setting::default()) == GENERIC {
            return None;
        }
        let role = Some(role::exact(element, setting_of(element)?))
            .filter(|role| *role != GENERIC && !role::is_widget(role))?;
        let path = own.map_or_else(|| target.to_owned(), |own| path::of(self, own));
        let boxed = kept.filter(|node| node.role == GENERIC);
        let mut head = Node { role: role.to_owned(), path, ..boxed.cloned().unwrap_or_default() };
        head.name = name::of(element, role).map_or(head.name, |(name, _)| name);

        let inside: Vec<_> =
            inside.iter().copied().filter(|&at| boxed.is_none() || Some(at) != own).collect();
        let place = |index: usize| 1 + inside.partition_point(|&at| at < index);
        let mut entries = vec![line(head, handle, 1 + inside.len())];
        entries.extend(inside.iter().map(|&index| {
            let mut entry = self.entry(index).clone();
            entry.node.path = path::of(self, index);
            entry.size = place(index + entry.size) - place(index);
            entry
        }));
        if inside.is_empty() && boxed.is_none() {
            let name = squeezed(&plain::text(documents, element));
            if !name::is_wordless(&name) {
                let (role, path) = (TEXT.to_owned(), target.to_owned());
                entries.push(line(Node { role, name, path, ..Node::default() }, handle, 1));
                entries[0].size = 2;
            }
        }
        if let [head, only] = &mut entries[..]
            && only.node.role == TEXT
            && head.node.name.is_empty()
        {
            (head.node.name, head.size) = (std::mem::take(&mut only.node.name), 1);
            entries.truncate(1);
        }
        let mut writer = TreeWriter::default();
        entries.into_iter().for_each(|entry| writer.push(entry));
        Some(writer.finish())
    }
}

fn line(node: Node, handle: Handle, size: usize) -> Entry {
    Entry { node, handle, size, ..Entry::default() }
}

/// What the element's ancestors mean for its role, unless snapshots leave the element out.
fn setting_of(subject: El) -> Option<Setting> {
    let mut walk = Walk::new(subject.document.get(subject.document.root)?).with_owned();
    let mut settings = Vec::new();
    while let Some(step) = walk.next() {
        let outer: Setting = settings.last().copied().unwrap_or_default();
        match step {
            Step::Enter(it)
                if it.styled(style::HIDDEN) || it.is_unseen() || it.is_passed_over() =>
            {
                walk.prune()
            }
            Step::Enter(it) if it.id == subject.id => {
                return (!it.styled(style::INVISIBLE)).then_some(outer);
            }
            Step::Enter(it) => settings.push(outer.inside(it, role::of(it, outer))),
            Step::Exit(_) => settings.truncate(settings.len().saturating_sub(1)),
            Step::Text(_) => {}
        }
    }
    None
}
