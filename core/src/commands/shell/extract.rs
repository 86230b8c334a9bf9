//! `fs table` and `fs links`, and the formats that they are written in.

use tabhand_driver::page::inspect::absolute;
use tabhand_snapshot::{
    dom::El,
    grid::{self, Grid},
    markdown, path,
};

use super::{
    paging::{Extent, Paging},
    visit::Visit,
};
use crate::commands::prelude::*;

definitions! {
    /// Extract a table. A cell that spans is repeated in each place that it covers.
    struct FsTable {
        /// The table, something in it, or a directory that holds one (default: the working
        /// directory).
        path: Option<String>,
        /// How plain output is written (default markdown).
        format: Option<Format>,
        /// Give at most this many rows.
        #[schemars(extend("x-short" = "n"))]
        limit: Option<u32>,
        /// Skip this many rows.
        offset: Option<u32>,
    }

    /// Extract the links under a directory, with absolute addresses.
    struct FsLinks {
        /// A path or a ref (default: the working directory).
        path: Option<String>,
        /// How plain output is written (default markdown).
        format: Option<Format>,
        /// Give at most this many.
        #[schemars(extend("x-short" = "n"))]
        limit: Option<u32>,
        /// Skip this many.
        offset: Option<u32>,
    }
}

choices! {
    enum Format { Markdown, Csv, Json }
}

/// A table's text.
#[derive(Debug, Serialize, JsonSchema)]
pub(crate) struct TableText {
    /// The table.
    pub path: String,
    /// Its column headers; empty if it has none.
    pub headers: Vec<String>,
    /// Its other rows, all of one length.
    pub rows: Vec<Vec<String>>,
    #[serde(flatten)]
    pub extent: Extent,
}

/// The links under a directory.
#[derive(Debug, Serialize, JsonSchema)]
pub(crate) struct PageLinks {
    /// The directory.
    pub path: String,
    /// The links, in document order.
    pub links: Vec<PageLink>,
    #[serde(flatten)]
    pub extent: Extent,
}

/// One link.
#[derive(Debug, Serialize, JsonSchema)]
pub(crate) struct PageLink {
    /// Its accessible name.
    pub label: String,
    /// Its absolute address; empty if only a script follows it.
    pub url: String,
    /// Its path.
    pub path: String,
    /// Its ref.
    pub r#ref: String,
}

pub(crate) async fn table(turn: &mut Turn<'_>, call: FsTable) -> Result<TableText> {
    let paging = Paging::new(turn, call.offset, call.limit)?;
    let mut visit = Visit::to(turn, call.path.as_deref()).await?;
    let table = grid::table_at(&visit.page.tree, visit.place)?;
    let Grid { headers, rows } = grid::read(&visit.page.tree, &visit.page.documents, table)?;
    visit.path = path::of(&visit.page.tree, table);

    let format = call.format.unwrap_or(Format::Markdown);
    let line = |row: &Vec<String>| match format {
        Format::Markdown => markdown_row(row),
        Format::Csv => csv_row(row),
        Format::Json => json(row),
    };
    let width = rows.first().unwrap_or(&headers).len();
    let head = match format {
        // Markdown has no table without a header row.
        Format::Markdown => {
            let names = if headers.is_empty() { &vec![String::new(); width] } else { &headers };
            Some(format!("{}\n{}|", line(names), "| --- ".repeat(width)))
        }
        _ => (!headers.is_empty()).then(|| line(&headers)),
    };
    let (path, window) = (visit.path.clone(), paging.window(&rows));
    let (taken, extent) =
        write(visit, "fs table", format, &paging, head, window.iter().map(line), rows.len());
    Ok(TableText { path, headers, rows: window[..taken].to_vec(), extent })
}

pub(crate) async fn links(turn: &mut Turn<'_>, call: FsLinks) -> Result<PageLinks> {
    let paging = Paging::new(turn, call.offset, call.limit)?;
    let visit = Visit::to(turn, call.path.as_deref()).await?;
    let (page, tree) = (&*visit.page, visit.page.tree.clone());
    let all: Vec<_> = visit.subtree().filter(|&it| tree.items[it].node.role == "link").collect();
    // No line is shorter than this, so no more can be shown.
    let window: Vec<_> = paging.window(&all).iter().take(paging.budget / 8).collect();
    let addresses = window.iter().filter_map(|&&index| {
        let link = El::at(&page.documents, tree.items[index].handle)?;
        Some((link.handle(), link.attribute("href").or(link.attribute("xlink:href"))?.to_owned()))
    });
    let urls = absolute(page, addresses.collect()).await?;
    let link = |&index: &usize| {
        let item = &tree.items[index];
        PageLink {
            label: item.node.name.clone(),
            url: urls.get(&item.handle).cloned().unwrap_or_default(),
            path: path::of(&tree, index),
            r#ref: item.node.r#ref.clone().unwrap_or_default(),
        }
    };
    let mut links: Vec<_> = window.into_iter().map(link).collect();

    let format = call.format.unwrap_or(Format::Markdown);
    let lines = links.iter().map(|link| match format {
        Format::Markdown => markdown_link(link),
        Format::Csv => csv_row(&[&link.label, &link.url, &link.path]) + "," + &link.r#ref,
        Format::Json => json(link),
    });
    let head = match format {
        Format::Csv => Some("label,url,path,ref".to_owned()),
        Format::Markdown if links.is_empty() => Some(paging.nothing(all.len(), "links")),
        _ => None,
    };
    let path = visit.path.clone();
    let (taken, extent) = write(visit, "fs links", format, &paging, head, lines, all.len());
    links.truncate(taken);
    Ok(PageLinks { path, links, extent })
}

/// Fits the lines to the budget. CSV and JSON must stay readable by a program, so there the fold
/// is a notice, which the command line prints on standard error.
fn write(
    visit: Visit,
    name: &str,
    format: Format,
    paging: &Paging,
    head: Option<String>,
    lines: impl Iterator<Item = String>,
    count: usize,
) -> (usize, Extent) {
    let (flag, separator) = match format {
        Format::Markdown => ("", ""),
        Format::Csv => (" --format csv", ""),
        Format::Json => (" --format json", ","),
    };
    let head = head.map(|head| head + separator).or((format == Format::Json).then(String::new));
    let head = head.map(|head| if format == Format::Json { format!("[{head}") } else { head });
    let lines = lines.map(|line| line + separator);
    let (taken, mut extent) = paging.fit(head, lines, count, &(visit.command(name) + flag));
    let mut notices: Vec<_> = visit.leave().into_iter().collect();
    if let Some(end) = extent.shown.rfind('\n').filter(|_| extent.truncated && !flag.is_empty()) {
        notices.push(extent.shown.split_off(end).trim_start_matches(['\n', '…', ' ']).to_owned());
    }
    if format == Format::Json {
        extent.shown = extent.shown.trim_end_matches(',').to_owned() + "]";
    }
    extent.notice = Some(notices.join("; ")).filter(|notice| !notice.is_empty());
    (taken, extent)
}

/// JSON spells control characters as `one_line` does, so what that adds is still JSON.
fn json(value: &impl Serialize) -> String {
    one_line(&serde_json::to_string(value).unwrap_or_default())
}

fn markdown_row(cells: &[String]) -> String {
    let cell =
        |text: &String| format!("| {} ", one_line(&markdown::escape(text)).replace('|', "\\|"));
    cells.iter().map(cell).chain(["|".to_owned()]).collect()
}

fn markdown_link(PageLink { label, url, r#ref, .. }: &PageLink) -> String {
    let label = one_line(&markdown::escape(label));
    if url.is_empty() || url.starts_with("javascript:") || url.starts_with("data:") {
        return format!("- {label} {ref}");
    }
    let url = one_line(url).replace('(', "%28").replace(')', "%29").replace(' ', "%20");
    format!("- [{label}]({url}) {ref}")
}

fn csv_row(cells: &[impl AsRef<str>]) -> String {
    let field = |text: &str| {
        // A spreadsheet would run anything else that starts so as a formula.
        let is_number = text.chars().skip(1).all(|c| c.is_ascii_digit() || ".,%".contains(c));
        let runs = text.starts_with(['=', '@']) || text.starts_with(['+', '-']) && !is_number;
        let text = one_line(&if runs { format!("'{text}") } else { text.to_owned() });
        // An empty line would be no row at all.
        match text.contains([',', '"', ';']) || text.is_empty() && cells.len() == 1 {
            true => format!("\"{}\"", text.replace('"', "\"\"")),
            false => text,
        }
    };
    cells.iter().map(|cell| field(cell.as_ref())).collect::<Vec<_>>().join(",")
}

impl Output for TableText {
    fn text(&self) -> String {
        self.extent.text()
    }
}

impl Output for PageLinks {
    fn text(&self) -> String {
        self.extent.text()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_pages_text_stays_text_in_every_format() {
        let row = ["=1+1", "-5.2%", "-A1", "@x", "a,\"b\"", "\u{1b}[2J\u{9b}", "[a](b)|<i>"]
            .map(String::from);
        assert_eq!(csv_row(&row), r#"'=1+1,-5.2%,'-A1,'@x,"a,""b""",\u001b[2J\u009b,[a](b)|<i>"#);
        assert_eq!(markdown_row(&row[5..]), r"| \u001b\[2J\u009b | \[a\](b)\|\<i> |");
        assert!(!json(&row).contains(char::is_control));
        assert_eq!(serde_json::from_str::<Vec<String>>(&json(&row)).unwrap(), row);
    }
}
