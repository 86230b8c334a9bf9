//! A snapshot: the lines of the tree that were asked for, folded to a budget.

use std::{collections::HashSet, ops::Range};

use super::{
    Node, Query, Snapshot, Tree,
    dom::Handle,
    fold::Choice,
    line::{self, length},
    node::VERSION,
    path,
    query::wanted,
    role, row_line,
};

pub struct View<'a> {
    tree: &'a Tree,
    query: &'a Query,
    /// The items shown, from the offset on.
    items: Vec<usize>,
    depths: Vec<u32>,
    /// Where in `items` each line starts, and then their count. Only a row's line has several.
    starts: Vec<usize>,
    /// The line that each line is under.
    parents: Vec<Option<usize>>,
    /// The lines end to end, and where each is. A string for each would cost more than writing them.
    written: String,
    spans: Vec<Range<usize>>,
}

impl<'a> View<'a> {
    pub fn new(tree: &'a Tree, query: &'a Query) -> Self {
        let tree = query.subject.as_ref().unwrap_or(tree);
        let wanted = wanted(tree, query);
        let mut view = Self {
            tree,
            query,
            items: Vec::new(),
            depths: Vec::new(),
            starts: Vec::new(),
            parents: Vec::new(),
            written: String::new(),
            spans: Vec::new(),
        };
        let mut skip = query.offset.unwrap_or(0);
        // The lines that the next item may be under: where each ends, and its place if it has one.
        let mut open: Vec<(usize, Option<usize>)> = Vec::new();
        for (index, item) in tree.items.iter().enumerate() {
            if !wanted[index] || !query.takes(item) {
                continue;
            }
            while open.last().is_some_and(|(end, _)| *end <= index) {
                open.pop();
            }
            let depth = open.len() as u32;
            if query.max_depth.is_some_and(|most| depth > most) {
                continue;
            }
            let parent = open.last().and_then(|(_, place)| *place);
            open.push((item.end, (skip == 0).then_some(view.items.len())));
            if skip > 0 {
                skip -= 1;
                continue;
            }
            view.items.push(index);
            view.depths.push(depth);
            view.parents.push(parent);
            let start = view.written.len();
            line::push(&mut view.written, &item.node, depth);
            view.spans.push(start..view.written.len());
        }
        view.starts = (0..=view.items.len()).collect();
        view
    }

    /// Puts each row that is shown whole on one line, unless that would take over half of `room`.
    fn join_rows(&mut self, room: usize) {
        let (written, spans) = (std::mem::take(&mut self.written), std::mem::take(&mut self.spans));
        let parents = std::mem::take(&mut self.parents);
        self.starts.clear();
        // For each item so far, the line that it is on.
        let mut lines = Vec::with_capacity(self.items.len());
        while let Some(&index) = self.items.get(lines.len()) {
            let (place, start) = (lines.len(), self.written.len());
            let shown =
                || self.items[place..].partition_point(|&at| at < self.tree.items[index].end);
            let row = row_line::of(self.tree, index)
                .map(|(text, count)| (line::indent(self.depths[place]).to_owned() + &text, count))
                .filter(|(text, count)| *count == shown() && length(text) <= room / 2);
            self.written +=
                row.as_ref().map_or(&written[spans[place].clone()], |(text, _)| text.as_str());
            self.parents.push(parents[place].map(|parent| lines[parent]));
            lines.resize(place + row.map_or(1, |(_, count)| count), self.starts.len());
            self.starts.push(place);
            self.spans.push(start..self.written.len());
        }
        self.starts.push(self.items.len());
    }

    fn path(&self, index: usize) -> String {
        match self.query.subject {
            Some(_) => self.tree.items[index].node.path.clone(),
            None => path::of(self.tree, index),
        }
    }

    fn line(&self, place: usize) -> &str {
        &self.written[self.spans[place].clone()]
    }

    /// Whether rendering in `budget` has to know what is in view.
    pub fn needs_view(&self, header: &str, budget: usize) -> bool {
        self.query.offset.is_none() && !self.fits(header, budget)
    }

    fn fits(&self, header: &str, budget: usize) -> bool {
        length(header) + length(&self.written) + self.spans.len() <= budget
    }

    /// The snapshot, without its URL and title.
    pub fn render(mut self, header: &str, budget: usize, in_view: &HashSet<Handle>) -> Snapshot {
        let mut snapshot =
            Snapshot { version: VERSION, text: header.to_owned(), ..Snapshot::default() };
        let room = budget.saturating_sub(length(header));
        if !self.fits(header, budget) {
            self.join_rows(room);
        }
        snapshot.truncated = !self.fits(header, budget);
        let mut cut: Vec<Option<Node>> =
            vec![None; if snapshot.truncated { self.spans.len() } else { 0 }];
        let shown = if snapshot.truncated {
            for (place, cut) in cut.iter_mut().enumerate() {
                *cut = self.shorten(place, room);
            }
            self.choose(room, in_view)
        } else {
            vec![true; self.spans.len()]
        };
        let mut place = 0;
        for stretch in shown.chunk_by(|a, b| !a && !b) {
            snapshot.text.push('\n');
            if stretch[0] {
                snapshot.text += self.line(place);
            } else {
                snapshot.text += &self.marker(stretch.len(), place);
            }
            if stretch[0] && !self.query.text_only {
                for at in self.starts[place]..self.starts[place + 1] {
                    let index = self.items[at];
                    let node = cut
                        .get_mut(place)
                        .and_then(Option::take)
                        .unwrap_or_else(|| self.tree.items[index].node.clone());
                    snapshot.nodes.push(Node {
                        depth: self.depths[at],
                        path: self.path(index),
                        ..node
                    });
                }
            }
            place += stretch.len();
        }
        if self.items.is_empty() && !self.query.arguments.is_empty() {
            snapshot.text += "\nno lines match";
        }
        snapshot
    }

    fn marker(&self, lines: usize, place: usize) -> String {
        format!("… {}: {}", line::count(lines, "line"), self.command_for(place))
    }

    fn command_for(&self, place: usize) -> String {
        format!(
            "snapshot{} --offset {}",
            self.query.arguments,
            self.query.offset.unwrap_or(0) + self.starts[place]
        )
    }

    /// Cuts a line that would take over half of `room`, and gives its node as cut.
    fn shorten(&mut self, place: usize, room: usize) -> Option<Node> {
        if length(self.line(place)) <= room / 2 {
            return None;
        }
        let index = self.items[self.starts[place]];
        let node = &self.tree.items[index].node;
        let long_value = node.value.as_ref().is_some_and(|value| value.len() > node.name.len());
        let target = node.r#ref.clone().unwrap_or_else(|| line::argument(&self.path(index)));
        let get = format!("get {} {target}", if long_value { "value" } else { "text" });
        let by_offset = format!("{} --full", self.command_for(place));
        let note = format!(" (cut: {})", if get.len() <= room / 8 { get } else { by_offset });
        let depth = self.depths[self.starts[place]].min(room as u32 / 40);
        let beside = length(&note) + line::indent(depth).len();
        let short = line::shortened(node, (room / 2).saturating_sub(beside));
        let start = self.written.len();
        line::push(&mut self.written, &short, depth);
        self.written += if short == *node { "" } else { &note };
        self.spans[place] = start..self.written.len();
        Some(short)
    }

    /// What is in view, then an outline of the rest, then what follows the view.
    fn choose(&self, room: usize, in_view: &HashSet<Handle>) -> Vec<bool> {
        let count = self.spans.len();
        let costs: Vec<_> = (0..count).map(|place| 1 + length(self.line(place))).collect();
        let mut choice =
            Choice::new(&costs, &self.parents, 1 + length(&self.marker(count.max(2), count)));
        if self.query.offset.is_some() {
            // However small the budget, following the markers must make headway.
            choice.take((0..count).take(1), usize::MAX);
            choice.take(0..count, room);
            return choice.shown;
        }
        let item = |place: usize| &self.tree.items[self.items[self.starts[place]]];
        let is_seen = |place: &usize| {
            let items = &self.items[self.starts[*place]..self.starts[place + 1]];
            items.iter().any(|&index| in_view.contains(&self.tree.items[index].handle))
        };
        let seen: Vec<_> = (0..count).filter(is_seen).collect();
        choice.take(seen.iter().copied(), room);

        let rank = |place: usize| match &item(place).node {
            node if role::is_landmark(&node.role) || node.role.ends_with("dialog") => Some(0),
            node => node.level,
        };
        let mut outline: Vec<_> = (0..count).filter(|&place| rank(place).is_some()).collect();
        outline.sort_by_key(|&place| rank(place));
        choice.take(outline, choice.spent + room.saturating_sub(choice.spent) / 2);

        // The view may hold a sidebar or a footer too; the content is its longest stretch.
        let weight = |stretch: &&[usize]| stretch.iter().map(|&place| costs[place]).sum::<usize>();
        let content =
            seen.chunk_by(|a, b| a + 1 == *b).max_by_key(weight).map_or(0, |stretch| stretch[0]);
        choice.take((content..count).chain((0..content).rev()), room);
        choice.close_small_gaps();
        choice.shown
    }
}
