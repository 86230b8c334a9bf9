//! One line for each region of a page that changes by itself, in place of its changes.

use super::{Tree, line, path::FewPaths};

/// More regions than this share one line.
const MOST_REGIONS: usize = 2;
/// The roles of what holds many alike things, any of which may tick.
const COLLECTIONS: [&str; 8] =
    ["table", "grid", "treegrid", "list", "feed", "log", "marquee", "timer"];

/// The lines for changes at the items `changed`; `None` stands for the page itself.
pub fn regions(tree: &Tree, changed: &[Option<usize>]) -> Vec<String> {
    let region_of = |item: usize| {
        let around = [item].into_iter().chain(tree.ancestors(item));
        let collection =
            around.filter(|&it| COLLECTIONS.contains(&&*tree.entry(it).node.role)).last();
        collection.or(if changed.len() == 1 { Some(item) } else { tree.ancestors(item).next() })
    };
    let mut regions: Vec<(Option<usize>, usize)> = Vec::new();
    for region in changed.iter().map(|item| item.and_then(region_of)) {
        match regions.iter().position(|(known, _)| *known == region) {
            Some(at) => regions[at].1 += 1,
            None if regions.len() < MOST_REGIONS => regions.push((region, 1)),
            None => {
                let (last, count) = regions[MOST_REGIONS - 1];
                regions[MOST_REGIONS - 1] = (around_both(tree, last, region), count + 1);
            }
        }
    }
    regions.into_iter().map(|(region, count)| describe(tree, region, count)).collect()
}

fn around_both(tree: &Tree, one: Option<usize>, other: Option<usize>) -> Option<usize> {
    let (one, other) = one.zip(other)?;
    [one]
        .into_iter()
        .chain(tree.ancestors(one))
        .find(|&it| (it..it + tree.entry(it).size).contains(&other))
}

fn describe(tree: &Tree, region: Option<usize>, count: usize) -> String {
    let changes = line::count(count, "change");
    let Some(index) = region else {
        return format!("… {changes} that the page made by itself: snapshot");
    };
    let (item, path) = (tree.entry(index), || line::argument(&FewPaths::new(tree).of(index)));
    let mut node = line::shortened(&item.node, 40);
    let target = node.r#ref.take().unwrap_or_else(path);
    node.states.clear();
    let name = if item.silent { "a part".to_owned() } else { line::of(&node) };
    format!("… {changes} in {name}, which changes by itself: snapshot {target}")
}
