//! Choosing the entries of a listing, and laying them out in columns.

use tabhand_base::pattern::Pattern;
use tabhand_snapshot::{
    Item, Node, Tree,
    line::{argument, length},
    path,
};

use super::{
    paging::{Extent, Paging},
    visit::{PathEntry, entry},
};
use crate::commands::prelude::*;

/// How much of a label or a value a line shows. `fs cat` and the JSON have all of it.
const LONGEST_LABEL: usize = 100;
/// One wider cell doesn't push the other lines' columns further than this.
const WIDEST_COLUMN: usize = 48;

/// How entries are chosen and shown.
pub(super) struct Options<'a> {
    pub(super) paging: Paging,
    pub(super) kind: Option<&'a str>,
    pub(super) pattern: Option<Pattern>,
    pub(super) long: bool,
    pub(super) only_count: bool,
}

pub(super) fn label_room(paging: &Paging) -> usize {
    LONGEST_LABEL.min(paging.budget / 10)
}

impl Options<'_> {
    pub(super) fn list(
        &self,
        tree: &Tree,
        among: impl Iterator<Item = usize>,
        mut command: String,
    ) -> (Vec<PathEntry>, Extent) {
        let all: Vec<_> = among.filter(|&index| self.admits(&tree.items[index])).collect();
        let (count, window) = (all.len(), self.paging.window(&all));
        if self.only_count || window.is_empty() {
            let noun = if self.pattern.is_some() { "matches" } else { "entries" };
            let shown =
                if self.only_count { count.to_string() } else { self.paging.nothing(count, noun) };
            return (Vec::new(), Extent { count, shown, ..Extent::default() });
        }
        command.extend(self.kind.map(|kind| format!(" --type {}", argument(kind))));

        // Columns are as wide as the rows that could be shown, so no more are made than that.
        let (mut entries, mut spent) = (Vec::new(), 0);
        let mut rows = vec![["NAME", "ROLE", "PATH", "REF", "LABEL"].map(str::to_owned)];
        for &index in window {
            let entry = entry(tree, index);
            let row = self.row(&entry);
            spent += row.iter().map(|cell| length(cell)).sum::<usize>();
            entries.push(entry);
            rows.push(row);
            if spent > self.paging.budget {
                break;
            }
        }
        let width = |column: usize| rows.iter().map(|row| row[column].len()).max().unwrap_or(0);
        let [a, b, c, d] =
            [0, 1, 2, 3].map(|it| width(it).min(WIDEST_COLUMN).min(self.paging.budget / 20));
        let mut lines = rows.iter().map(|[name, role, path, reference, label]| {
            format!("{name:a$}  {role:b$}  {path:c$}  {reference:d$}  {label}")
                .trim_end()
                .to_owned()
        });
        let (taken, extent) = self.paging.fit(lines.next(), lines, count, &command);
        entries.truncate(taken);
        (entries, extent)
    }

    fn admits(&self, item: &Item) -> bool {
        let Node { name, role, value, hint, .. } = &item.node;
        let (value, hint) = (value.as_deref(), hint.as_deref());
        let parts = [Some(name.as_str()), Some(role), Some(path::listed_role(item)), value, hint];
        let matches = |pattern: &Pattern| {
            parts.into_iter().flatten().any(|part| !part.is_empty() && pattern.matches(part))
        };
        self.kind.is_none_or(|kind| path::is_a(item, kind))
            && self.pattern.as_ref().is_none_or(matches)
    }

    fn row(&self, entry: &PathEntry) -> [String; 5] {
        let mut words = Vec::new();
        words.extend((!entry.label.is_empty()).then(|| self.excerpt(&entry.label)));
        words.extend(entry.hint.iter().map(|hint| format!("hint:{}", self.excerpt(hint))));
        if self.long {
            words.extend(entry.level.map(|level| format!("h{level}")));
            words.extend(entry.value.iter().map(|value| format!("= {}", self.excerpt(value))));
            words.extend(entry.states.iter().cloned());
            words.extend((entry.children > 0).then(|| format!("({} inside)", entry.children)));
        }
        let reference = entry.r#ref.clone().unwrap_or_default();
        [entry.name.clone(), entry.role.clone(), entry.path.clone(), reference, words.join(" ")]
    }

    /// `text` quoted. Of a long one, the part where the pattern matches.
    fn excerpt(&self, text: &str) -> String {
        let room = label_room(&self.paging);
        let before = match &self.pattern {
            Some(Pattern::Regex(regex)) => {
                regex.find(text).map(|it| text[..it.start()].chars().count())
            }
            Some(Pattern::Text(wanted)) => {
                let lower = tabhand_base::typed::as_typed(text).to_lowercase();
                lower.find(wanted).map(|start| lower[..start].chars().count())
            }
            None => None,
        };
        match before.filter(|before| *before > room / 2 && text.chars().nth(room).is_some()) {
            Some(before) => {
                let rest = ['…'].into_iter().chain(text.chars().skip(before - room / 4));
                quote(&clip(&rest.collect::<String>(), room))
            }
            None => quote(&clip(text, room)),
        }
    }
}
