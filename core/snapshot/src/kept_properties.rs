//! Whatever a page does, the kept tree is as if nothing had been kept: seeded properties, and cases
//! that chance seldom reaches.

use std::{cell::Cell, collections::HashMap, sync::Arc};

use serde_json::{Value, json};

use super::{
    Comparison, KeptTree, Tree,
    dom::{Document, Documents, Fate, listens, state, style},
    path::{self, FewPaths},
    random_page::{Dice, RandomPage, Read},
};

const SEEDS: u64 = 16;
const STEPS: usize = 30;
/// The page, a frame in it, and a frame in that.
const SIZES: [usize; 3] = [130, 25, 10];

/// The documents of one page, and every tree that they have had.
#[derive(Default)]
struct Reader {
    documents: Documents,
    last_ref: Cell<u32>,
    /// Without one, everything is worked out anew on each read.
    kept: Option<KeptTree>,
    trees: Vec<Arc<Tree>>,
}

impl Reader {
    fn kept_and_fresh() -> [Self; 2] {
        [Some(KeptTree::default()), None].map(|kept| Self { kept, ..Self::default() })
    }

    fn take_in(&mut self, number: u32, read: &Read) {
        let document = self.documents.entry(number).or_insert_with(|| Document::new(number));
        if self.kept.is_none() {
            document.forget_what_is_derived();
        }
        document.apply(serde_json::from_str(&read.update).unwrap());
        document.set_listeners_of(read.listeners.iter().copied());
        for (id, defaults) in &read.defaults {
            if self.kept.is_none() {
                document.forget_what_is_derived();
            }
            document.set_defaults(*id, defaults.clone());
        }
    }

    fn build(&mut self) -> Arc<Tree> {
        let next_ref = || self.last_ref.replace(self.last_ref.get() + 1);
        let tree = match &mut self.kept {
            Some(kept) => kept.update(&mut self.documents, 1, &next_ref),
            None => Arc::new(Tree::build(&mut self.documents, 1, &next_ref)),
        };
        self.trees.push(tree.clone());
        tree
    }

    /// All that a report can say of the changes since the tree that was built `back` builds ago.
    fn diff(&self, back: usize) -> String {
        let last = self.trees.len() - 1;
        let mut diff =
            Comparison::of_trees(&self.trees[last.saturating_sub(back)], &self.trees[last]);
        let [all, some] = [usize::MAX, 200].map(|budget| diff.render(budget, |line| line % 3 == 0));
        let aside = diff.set_aside(|line| line % 2 == 0, |line| line % 3 == 0, 20);
        format!("{}\n{:?}\n{:?}\n{aside:?}", all.lines.join("\n"), all.changes, some.lines)
    }

    fn fates(&self) -> Vec<String> {
        let fate = |number| match self.documents[&1].fate_of(number)? {
            Fate::Reused { element, was, now } => Some(format!("{number} {element} {was} {now}")),
            Fate::Replaced(element) => Some(format!("{number} is {element}")),
            Fate::Emptied | Fate::Gone => Some(format!("{number} is gone")),
        };
        (0..self.last_ref.get()).filter_map(fate).collect()
    }
}

/// Changes the page and its frames, and has both readers read them.
fn step(
    dice: &mut Dice,
    pages: &mut [(u32, RandomPage); 3],
    readers: &mut [Reader; 2],
    refs: &mut HashMap<(u32, u32), u32>,
) {
    for _ in 0..dice.pick(&[1, 1, 1, 2, 4]) {
        pages[dice.pick(&[0, 0, 0, 0, 0, 1, 2])].1.change();
    }
    if dice.one_in(15) {
        let navigated = 1 + dice.below(2);
        let (number, page) = &mut pages[navigated];
        readers.iter_mut().for_each(|reader| _ = reader.documents.remove(number));
        (*number, *page) = (*number + 3, RandomPage::new(dice.0, SIZES[navigated]));
    }
    for (number, page) in pages.iter_mut() {
        let known = readers[0].documents.get(number).into_iter().flat_map(|it| &it.refs);
        refs.extend(known.map(|(element, own)| ((*number, *element), *own)));
        let read = page.read(&|element| refs.get(&(*number, element)).copied());
        readers.iter_mut().for_each(|reader| reader.take_in(*number, &read));
    }
    for [(outer, page), (inner, _)] in [[&pages[0], &pages[1]], [&pages[1], &pages[2]]] {
        let frames = page.frames();
        if frames.is_empty() || dice.one_in(3) {
            continue;
        }
        let shown_in = if dice.one_in(8) { dice.pick(&frames) } else { frames[0] };
        for document in readers.iter_mut().filter_map(|it| it.documents.get_mut(outer)) {
            for &frame in &frames {
                document.set_document_in(frame, (frame == shown_in).then_some(*inner));
            }
        }
    }
}

#[test]
fn the_kept_tree_and_its_diffs_are_those_of_a_fresh_build() {
    let (mut shared, mut all) = (0, 0);
    for seed in 0..SEEDS {
        let (mut dice, mut refs) = (Dice(seed), HashMap::new());
        let mut pages =
            [0, 1, 2].map(|at| (at as u32 + 1, RandomPage::new(3 * seed + at as u64, SIZES[at])));
        let mut readers = Reader::kept_and_fresh();
        for count in 0..STEPS {
            // Several reads may go into one tree.
            (0..dice.pick(&[1, 1, 1, 2]))
                .for_each(|_| step(&mut dice, &mut pages, &mut readers, &mut refs));
            let [kept, fresh] = readers.each_mut().map(Reader::build);
            let (indices, place) = (fresh.descendants(None), format!("seed {seed}, step {count}"));
            assert_eq!(kept.descendants(None), indices, "{place}");
            for (own, other) in kept.entries(indices.clone()).zip(fresh.entries(indices.clone())) {
                assert_eq!(own, other, "{place}");
            }
            let back = dice.pick(&[1, 1, 2, 5]);
            assert_eq!(readers[0].diff(back), readers[1].diff(back), "{place}");

            let mut paths = FewPaths::new(&kept);
            for index in indices.clone().step_by(7) {
                assert_eq!(paths.of(index), path::of(&fresh, index), "{place}");
                let is_line = kept.item_on(kept.lines_before(index)) == Some(index);
                assert_eq!(is_line, !kept.entry(index).silent, "{place}");
            }
            let before = &readers[0].trees[count.saturating_sub(1)];
            shared += kept.shared_with(before).iter().map(|it| it.len).sum::<usize>();
            all += indices.len();
        }
        assert_eq!(readers[0].fates(), readers[1].fates(), "seed {seed}");
    }
    assert!(2 * shared > all, "only {shared} of {all} items were kept");
}

#[test]
fn updates_that_make_no_tree_are_taken_in_as_a_fresh_read_takes_them() {
    let mut dice = Dice(1);
    for _ in 0..300 {
        let mut readers = Reader::kept_and_fresh();
        let mut sent = Vec::from_iter((1..6).map(|id| (id, vec![id + 1])).chain([(6, vec![])]));
        for step in 0..4 {
            let element = |(id, children): (usize, Vec<usize>)| json!({ "i": id, "t": "nav", "s": style::BLOCK, "c": children, "a": [["aria-label", "a"]] });
            let update = json!({
                "pass": 1, "whole": false, "root": 1, "behind": [], "suspects": 0, "title": "",
                "elements": Vec::from_iter(sent.drain(..).map(element)),
                "removed": Vec::from_iter((step > 0 && dice.one_in(4)).then(|| dice.below(8))),
            });
            let read = Read { update: update.to_string(), listeners: vec![], defaults: vec![] };
            readers.iter_mut().for_each(|reader| reader.take_in(1, &read));
            let [kept, fresh] = readers.each_mut().map(Reader::build);
            let entries =
                |tree: &Tree| Vec::from_iter(tree.entries(tree.descendants(None)).cloned());
            assert_eq!(entries(&kept), entries(&fresh), "{update}");
            for _ in 0..=dice.below(2) {
                sent.push((dice.below(8), (0..dice.below(3)).map(|_| dice.below(8)).collect()));
            }
        }
    }
}

/// Reads `first`, and then `changed` elements and a new click listener on `listening`.
fn assert_as_fresh(first: Value, listeners: &[u32], changed: Value, listening: u32) {
    let mut readers = Reader::kept_and_fresh();
    for (elements, ids) in [(first, listeners), (changed, &[listening])] {
        let update = json!({
            "pass": 1, "whole": false, "root": 1, "removed": [], "behind": [], "suspects": 0,
            "title": "", "elements": elements,
        });
        let listeners = ids.iter().map(|id| (*id, listens::CLICK)).collect();
        let read = Read { update: update.to_string(), listeners, defaults: vec![] };
        readers.iter_mut().for_each(|reader| reader.take_in(1, &read));
        readers.iter_mut().for_each(|reader| drop(reader.build()));
    }
    assert_eq!(readers[0].diff(1), readers[1].diff(1));
}

fn block(id: u32, tag: &str, content: Value) -> Value {
    json!({ "i": id, "t": tag, "s": style::BLOCK, "c": content })
}

#[test]
fn a_container_is_one_card_once_its_sibling_listens_too() {
    let page = json!([
        block(1, "body", json!([2, 5])),
        block(2, "div", json!([3, 4])),
        block(3, "p", json!(["a"])),
        block(4, "p", json!(["b"])),
        block(5, "div", json!(["c"])),
    ]);
    assert_as_fresh(page, &[2], json!([]), 5);
}

#[test]
fn an_owned_element_follows_the_container_that_it_came_from() {
    let page = json!([
        block(1, "body", json!([2, 5])),
        block(2, "div", json!([3, 4])),
        block(3, "p", json!(["a"])),
        block(4, "p", json!(["b"])),
        { "i": 5, "t": "nav", "s": style::BLOCK, "w": [4] },
    ]);
    assert_as_fresh(page, &[], json!([]), 2);
}

#[test]
fn a_host_that_starts_to_listen_is_merged_with_its_unchanged_control() {
    let page = json!([
        block(1, "body", json!([2])),
        { "i": 2, "t": "x-save", "s": style::BLOCK, "p": state::CUSTOM, "c": [3] },
        { "i": 3, "t": "button", "a": [["aria-label", "Save"]], "c": ["Now"] },
    ]);
    assert_as_fresh(page, &[], json!([]), 2);
}

#[test]
fn a_text_among_unchanged_siblings_still_counts_as_a_twin() {
    let body = |end: Value| {
        let start = json!([2, "x", 3, 4, 5, 6]);
        block(
            1,
            "body",
            [start, end].iter().flat_map(|it| it.as_array().unwrap().clone()).collect(),
        )
    };
    let lines = (2..7).map(|id| block(id, "p", json!(["a"])));
    let breaks = [7, 8].map(|id| block(id, "div", json!([])));
    let page = lines.chain(breaks).chain([body(json!(["y", 7, "x", 8]))]).collect();
    assert_as_fresh(page, &[], json!([body(json!(["x", 7, "y", 8, "y"]))]), 0);
}
