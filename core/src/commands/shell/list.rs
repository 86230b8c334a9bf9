//! `fs ls`, `fs grep`, `fs find` and `fs tree`.

use tabhand_base::pattern::Pattern;
use tabhand_snapshot::{
    line::{self, argument},
    path,
};

use super::{
    columns::{Options, label_room},
    paging::{Extent, Paging},
    visit::{PathEntry, Visit, entry},
};
use crate::commands::prelude::*;

definitions! {
    /// List a directory of the page.
    struct FsLs {
        /// A path or a ref (default: the working directory).
        path: Option<String>,
        /// Also show values, states and how many entries each one holds.
        #[schemars(extend("x-short" = "l"))]
        long: Option<bool>,
        /// List everything under it.
        #[schemars(extend("x-short" = "r"))]
        recursive: Option<bool>,
        /// List only this role or tag.
        r#type: Option<String>,
        /// List at most this many.
        #[schemars(extend("x-short" = "n"))]
        limit: Option<u32>,
        /// Skip this many.
        offset: Option<u32>,
        /// Give only how many there are.
        count: Option<bool>,
    }

    /// Search the labels, roles and values under a directory.
    struct FsGrep {
        /// Text, in any case, or a `/regex/`.
        pattern: String,
        /// A path or a ref (default: the working directory).
        path: Option<String>,
        /// List only this role or tag.
        r#type: Option<String>,
        /// List at most this many.
        #[schemars(extend("x-short" = "n"))]
        limit: Option<u32>,
        /// Skip this many.
        offset: Option<u32>,
        /// Give only how many there are.
        count: Option<bool>,
    }

    /// Find the entries under a directory by role, by words, or both.
    struct FsFind {
        /// Text, in any case, or a `/regex/` (default: anything). If it is alone and starts as a
        /// path or a ref does, it is the path.
        pattern: Option<String>,
        /// A path or a ref (default: the working directory).
        path: Option<String>,
        /// List only this role or tag.
        r#type: Option<String>,
        /// List at most this many.
        #[schemars(extend("x-short" = "n"))]
        limit: Option<u32>,
        /// Skip this many.
        offset: Option<u32>,
        /// Give only how many there are.
        count: Option<bool>,
    }

    /// Show a directory and all under it, indented.
    struct FsTree {
        /// A path or a ref (default: the working directory).
        path: Option<String>,
        /// Show only this many levels below the top one.
        max_depth: Option<u32>,
        /// Skip this many entries.
        offset: Option<u32>,
    }
}

/// The entries of a directory.
#[derive(Debug, Serialize, JsonSchema)]
pub(crate) struct Listing {
    /// The directory.
    pub path: String,
    /// The entries that plain output shows, in document order.
    pub entries: Vec<PathEntry>,
    #[serde(flatten)]
    pub extent: Extent,
}

/// What a search found.
#[derive(Debug, Serialize, JsonSchema)]
pub(crate) struct PathMatches {
    /// The directory that was searched.
    pub path: String,
    /// The matches that plain output shows, in document order.
    pub matches: Vec<PathEntry>,
    #[serde(flatten)]
    pub extent: Extent,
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
        line::at_depth(&node, depth + 1)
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

impl Output for Listing {
    fn text(&self) -> String {
        self.extent.text()
    }
}

impl Output for PathMatches {
    fn text(&self) -> String {
        self.extent.text()
    }
}
