//! A table's text as a rectangle, with spanning cells repeated in every place that they cover.

use std::collections::HashMap;

use tabhand_base::{Code, Error, Result};

use super::{
    Tree,
    dom::{Documents, El},
    path, plain, role,
    walk::squeezed,
};

/// HTML's own limit on `colspan`.
const WIDEST_CELL: usize = 1000;
/// Spans multiply, so a small page could otherwise ask for any amount of memory.
const LARGEST: usize = 256 << 20;

pub struct Grid {
    /// Empty if the table has no header row.
    pub headers: Vec<String>,
    pub rows: Vec<Vec<String>>,
}

fn is_table(role: &str) -> bool {
    matches!(role, "table" | "grid" | "treegrid")
}

/// The table that `place` is, holds or is inside.
pub fn table_at(tree: &Tree, place: Option<usize>) -> Result<usize> {
    let table = |index: &usize| is_table(&tree.items[*index].node.role);
    if let Some(own) = place.filter(table) {
        return Ok(own);
    }
    let shown = path::of_place(tree, place);
    match outermost(tree, place, is_table)[..] {
        [only] => Ok(only),
        [] => place.and_then(|index| tree.ancestors(index).find(table)).ok_or_else(|| {
            Error::new(Code::NotFound, format!("{shown} holds no table"))
                .with_hint("`fs find / --type table` lists the page's tables.")
        }),
        ref all => {
            let message =
                format!("{shown} holds {} tables:{}", all.len(), path::listing(tree, all));
            Err(Error::new(Code::Ambiguous, message))
        }
    }
}

/// The items under `place` whose role is `wanted`, but none in another of them or in a table.
fn outermost(tree: &Tree, place: Option<usize>, wanted: fn(&str) -> bool) -> Vec<usize> {
    let (mut found, mut span) = (Vec::new(), tree.descendants(place));
    while let Some(index) = span.next() {
        let item = &tree.items[index];
        found.extend(wanted(&item.node.role).then_some(index));
        if wanted(&item.node.role) || is_table(&item.node.role) {
            span.start = item.end;
        }
    }
    found
}

pub fn read(tree: &Tree, documents: &Documents, table: usize) -> Result<Grid> {
    let element = |index: usize| El::at(documents, tree.items[index].handle);
    let parts = element(table).into_iter().flat_map(El::children).filter(|part| part.tag != "tr");
    let parts: HashMap<_, _> =
        parts.flat_map(|part| part.children().map(move |row| (row.handle(), part))).collect();

    let (mut rows, mut heading_rows, mut size) = (Vec::<Vec<String>>::new(), 0, 0);
    // For each column, how many more rows the cell above covers.
    let (mut covered, mut last_part) = (Vec::<usize>::new(), None);
    for row in outermost(tree, Some(table), |role| role == "row") {
        let part = parts.get(&tree.items[row].handle).filter(|part| part.tag.starts_with('t'));
        if std::mem::replace(&mut last_part, part.map(|part| part.id)) != last_part {
            covered.clear();
        }
        let above = |(column, left): (usize, &mut usize)| {
            *left = left.checked_sub(1)?;
            rows.last()?.get(column).cloned()
        };
        let mut line: Vec<_> = covered.iter_mut().enumerate().map(above).collect();
        size += line.iter().map(|text| weight(text.as_deref().unwrap_or_default())).sum::<usize>();

        let (mut column, mut heads) = (0, true);
        let cells = outermost(tree, Some(row), role::is_cell);
        for &cell in &cells {
            let Some(facts) = element(cell) else { continue };
            let text = text_of(tree, documents, cell, facts);
            heads &= text.is_empty() || tree.items[cell].node.role.ends_with("header");
            column += line.iter().skip(column).take_while(|text| text.is_some()).count();
            let end = column + span(facts, "colspan").clamp(1, WIDEST_CELL);
            size += (end - column) * weight(&text);
            check(size)?;
            line.resize(line.len().max(end), None);
            covered.resize(line.len(), 0);
            line[column..end].fill(Some(text));
            // A span of 0 reaches the end of its part of the table.
            covered[column..end].fill(span(facts, "rowspan").wrapping_sub(1));
            column = end;
        }
        check(size)?;
        let has_column_header = cells.iter().enumerate().any(|(place, &cell)| {
            let role = &tree.items[cell].node.role;
            role == "columnheader" || role == "rowheader" && place > 0
        });
        let in_head = part.is_some_and(|part| part.tag == "thead");
        if heading_rows == rows.len()
            && (in_head || heads && has_column_header && !after_head(&parts, part))
        {
            heading_rows += 1;
        }
        rows.push(line.into_iter().map(Option::unwrap_or_default).collect());
    }

    let width = rows.iter().map(Vec::len).max().unwrap_or(0);
    check(rows.len().saturating_mul(width).saturating_mul(weight("")))?;
    rows.iter_mut().for_each(|row| row.resize(width, String::new()));
    let heading: Vec<_> = rows.drain(..heading_rows).collect();
    Ok(Grid { headers: headers(&heading), rows })
}

/// Whether `part` is the body of a table that has a `<thead>`, whose rows alone are its header.
fn after_head<K>(parts: &HashMap<K, El>, part: Option<&El>) -> bool {
    part.is_some() && parts.values().any(|part| part.tag == "thead")
}

/// Stacked header rows read as one, such as `2024 / Sales`.
fn headers(heading: &[Vec<String>]) -> Vec<String> {
    let column = |column: usize| {
        let mut words: Vec<_> = heading.iter().map(|row| row[column].as_str()).collect();
        words.retain(|word| !word.is_empty());
        words.dedup();
        words.join(" / ")
    };
    (0..heading.first().map_or(0, Vec::len)).map(column).collect()
}

fn span(cell: El, name: &str) -> usize {
    let given = cell.filled(name).or_else(|| cell.filled(&format!("aria-{name}")));
    given.and_then(|number| number.parse().ok()).unwrap_or(1)
}

/// A cell's text or, if it shows none, what its fields and pictures say.
fn text_of(tree: &Tree, documents: &Documents, cell: usize, facts: El) -> String {
    let text = squeezed(&plain::text(documents, facts));
    if !text.is_empty() {
        return text;
    }
    let said = tree.items[cell..tree.items[cell].end].iter().map(|item| match &item.node {
        node if matches!(&*node.role, "checkbox" | "radio" | "switch") => {
            if node.states.iter().any(|state| state == "checked") { "checked" } else { "unchecked" }
        }
        node if role::is_field(&node.role) => node.value.as_deref().unwrap_or_default(),
        node => &node.name,
    });
    squeezed(&said.collect::<Vec<_>>().join(" "))
}

fn weight(text: &str) -> usize {
    text.len() + 24
}

fn check(size: usize) -> Result<()> {
    if size <= LARGEST {
        return Ok(());
    }
    Err(Error::new(Code::LimitExceeded, "with its spans filled in, the table is over 256 MiB")
        .with_hint("Read it with `fs cat`."))
}
