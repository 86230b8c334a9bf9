//! `fs ls`, `fs grep`, `fs find` and `fs tree`.

use tabhand_base::{
    Code, Error, Result,
    pattern::Pattern,
    text::{clip, quote},
};
use tabhand_snapshot::{
    Item, Node, Tree,
    line::{self, argument, length},
    path,
};

use super::{
    paging::Paging,
    visit::{Visit, entry},
};
use crate::{
    browser::Turn,
    command::{
        listings::{Extent, Listing, PathEntry, PathMatches},
        shell::{FsFind, FsGrep, FsLs, FsTree},
    },
};

/// How much of a label or a value a line shows. `fs cat` and the JSON have all of it.
const LONGEST_LABEL: usize = 100;
/// One wider cell doesn't push the other lines' columns further than this.
const WIDEST_COLUMN: usize = 48;

/// How entries are chosen and shown.
struct Options<'a> {
    paging: Paging,
    kind: Option<&'a str>,
    pattern: Option<Pattern>,
    long: bool,
    only_count: bool,
}

pub(crate) async fn ls(turn: &mut Turn<'_>, call: FsLs) -> Result<Listing> {
    let options = Options {
        paging: Paging::new(turn, call.offset, call.limit)?,
        kind: call.r#type.as_deref(),
        pattern: None,
        long: call.long == Some(true),
        only_count: call.count == Some(true),
    };
    let visit = Visit::to(turn, call.path.as_deref()).await?;
    let (tree, mut command) = (&visit.page.tree, visit.command("fs ls"));
    command += if options.long { " --long" } else { "" };
    let (entries, extent) = match call.recursive {
        Some(true) => options.list(tree, tree.descendants(visit.place), command + " --recursive"),
        _ => options.list(tree, tree.children(visit.place), command),
    };
    Ok(Listing {
        path: visit.path.clone(),
        entries,
        extent: Extent { notice: visit.leave(), ..extent },
    })
}

pub(crate) async fn grep(turn: &mut Turn<'_>, call: FsGrep) -> Result<PathMatches> {
    let FsGrep { pattern, path, r#type, limit, offset, count } = call;
    search(turn, "fs grep", FsFind { pattern: Some(pattern), path, r#type, limit, offset, count })
        .await
}

pub(crate) async fn find(turn: &mut Turn<'_>, mut call: FsFind) -> Result<PathMatches> {
    let is_path = |word: &String| {
        let starts = !path::is_relative(word) || matches!(word.split('/').next(), Some("." | ".."));
        starts && matches!(Pattern::parse(word), Ok(Pattern::Text(_)))
    };
    if call.path.is_none() && call.pattern.as_ref().is_some_and(is_path) {
        call.path = call.pattern.take();
    }
    search(turn, "fs find", call).await
}

async fn search(turn: &mut Turn<'_>, name: &str, call: FsFind) -> Result<PathMatches> {
    if call.pattern.as_deref() == Some("") {
        return Err(Error::new(Code::InvalidInput, "the pattern is empty")
            .with_hint("To list everything, use `fs ls -r`."));
    }
    let options = Options {
        paging: Paging::new(turn, call.offset, call.limit)?,
        kind: call.r#type.as_deref(),
        pattern: call.pattern.as_deref().map(Pattern::parse).transpose()?,
        long: true,
        only_count: call.count == Some(true),
    };
    let visit = Visit::to(turn, call.path.as_deref()).await?;
    let command = match &call.pattern {
        // As it stands, it would read as a flag.
        Some(text) if text.starts_with('-') => {
            format!("{name} {}", argument(&format!("/{}/i", regex_lite::escape(text))))
        }
        Some(pattern) => format!("{name} {}", argument(pattern)),
        None => name.to_owned(),
    };
    let (matches, extent) =
        options.list(&visit.page.tree, visit.subtree(), visit.command(&command));
    Ok(PathMatches {
        path: visit.path.clone(),
        matches,
        extent: Extent { notice: visit.leave(), ..extent },
    })
}

pub(crate) async fn tree(turn: &mut Turn<'_>, call: FsTree) -> Result<Listing> {
    let paging = Paging::new(turn, call.offset, None)?;
    let visit = Visit::to(turn, call.path.as_deref()).await?;
    let tree = &visit.page.tree;
    let (mut all, mut open) = (Vec::new(), Vec::new());
    for index in tree.descendants(visit.place) {
        open.truncate(open.iter().rposition(|&end| end > index).map_or(0, |last| last + 1));
        all.push((index, open.len() as u32));
        open.push(tree.items[index].end);
    }
    all.retain(|(_, depth)| call.max_depth.is_none_or(|most| *depth <= most));

    let window = paging.window(&all);
    let lines = window.iter().map(|&(index, depth)| {
        let item = &tree.items[index];
        let role = path::segment(item) + if item.end > index + 1 { "/" } else { "" };
        let mut node = item.node.clone();
        node.role = role;
        let node = line::shortened(&node, label_room(&paging) + 40);
        line::indent(depth + 1) + &line::of(&node)
    });
    // A later part starts in the middle of a directory, which its first line must name.
    let top =
        window.first().filter(|_| paging.offset > 0).map(|(index, _)| tree.items[*index].parent);
    let head = top.map_or(visit.path.clone(), |parent| path::of_place(tree, parent));
    let depth = call.max_depth.map(|most| format!(" --max-depth {most}")).unwrap_or_default();
    let (taken, extent) =
        paging.fit(Some(head), lines, all.len(), &(visit.command("fs tree") + &depth));
    let entries = window[..taken].iter().map(|(index, _)| entry(tree, *index)).collect();
    Ok(Listing {
        path: visit.path.clone(),
        entries,
        extent: Extent { notice: visit.leave(), ..extent },
    })
}

fn label_room(paging: &Paging) -> usize {
    LONGEST_LABEL.min(paging.budget / 10)
}

impl Options<'_> {
    fn list(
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
                let lower = text.to_lowercase();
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
