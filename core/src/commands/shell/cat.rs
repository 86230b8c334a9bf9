//! `fs cat`.

use tabhand_base::text::printable;
use tabhand_driver::page::inspect::absolute;
use tabhand_snapshot::{dom::El, line::length, plain};

use super::{
    paging::{Extent, Paging, fold},
    visit::{PathEntry, Visit, entry},
};
use crate::commands::prelude::*;

/// However small the budget, following the folds must make headway.
const LEAST_TEXT: usize = 20;

definitions! {
    /// Show an element's details and text.
    struct FsCat {
        /// A path or a ref (default: the working directory).
        path: Option<String>,
        /// Skip this many characters of the text.
        offset: Option<u32>,
    }
}

/// An element's details and text. `count` is in characters of the text.
#[derive(Debug, Serialize, JsonSchema)]
pub(crate) struct Contents {
    #[serde(flatten)]
    pub entry: PathEntry,
    /// Its tag, unless it is a run of text or the page.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub tag: Option<String>,
    /// The address of a link, an image or the page.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub url: Option<String>,
    /// Its visible text.
    pub text: String,
    #[serde(flatten)]
    pub extent: Extent,
}

pub(crate) async fn cat(turn: &mut Turn<'_>, call: FsCat) -> Result<Contents> {
    let paging = Paging::new(turn, call.offset, None)?;
    let visit = Visit::to(turn, call.path.as_deref()).await?;
    let mut contents = read(&visit).await?;
    let head = details(&contents, paging.budget);

    let (command, count) = (visit.command("fs cat"), contents.text.chars().count());
    let next = |taken: usize| format!("{command} --offset {}", paging.offset + taken);
    let rest: String = contents.text.chars().skip(paging.offset).collect();
    let room = paging.budget.saturating_sub(length(&head));
    contents.text = match length(&indented(&rest)) <= room {
        true => rest,
        false => start_of(&rest, room.saturating_sub(1 + length(&fold(count, &next(count))))),
    };
    let taken = contents.text.chars().count();
    let left = count.saturating_sub(paging.offset + taken);
    let next = (left > 0).then(|| next(taken));
    let mut shown = head + &indented(&contents.text);
    shown.extend(next.iter().map(|next| format!("\n{}", fold(left, next))));
    contents.extent = Extent { count, truncated: left > 0, next, notice: visit.leave(), shown };
    Ok(contents)
}

async fn read(visit: &Visit<'_>) -> Result<Contents> {
    let page = &*visit.page;
    let text_of = |element: Option<El>| element.map(|it| plain::text(&page.documents, it));
    let Some(index) = visit.place else {
        let now = page.current();
        let entry = PathEntry {
            name: "/".to_owned(),
            role: "document".to_owned(),
            path: "/".to_owned(),
            label: now.title,
            children: page.tree.children(None).count(),
            ..PathEntry::default()
        };
        let text = text_of(page.root()).unwrap_or_default();
        return Ok(Contents {
            entry,
            tag: None,
            url: Some(now.url),
            text,
            extent: Extent::default(),
        });
    };
    let item = &page.tree.items[index];
    let element = El::at(&page.documents, item.handle).filter(|_| item.whole);
    let address = element.and_then(|it| it.facts().attribute("href").or(it.facts().filled("src")));
    let address = address.map(|address| (item.handle, address.to_owned()));
    let url = absolute(page, address.into_iter().collect()).await?.into_values().next();
    let text = text_of(element).unwrap_or_else(|| item.node.name.clone());
    Ok(Contents {
        entry: entry(&page.tree, index),
        tag: element.map(|element| element.tag.clone()),
        url,
        // What a field shows is its value.
        text: item.node.value.clone().filter(|_| text.is_empty()).unwrap_or(text),
        extent: Extent::default(),
    })
}

fn details(Contents { entry, tag, url, text, .. }: &Contents, budget: usize) -> String {
    let quoted = |words: &String| quote(&clip(words, budget / 12));
    let label = Some(&entry.label).filter(|label| !label.is_empty());
    let lines = [
        ("path", Some(entry.path.clone())),
        ("role", Some(entry.role.clone())),
        ("tag", tag.as_deref().map(|tag| one_line(&clip(tag, 60)))),
        ("ref", entry.r#ref.clone()),
        // A text's label is the text, which follows.
        ("label", label.filter(|label| *label != text || entry.r#ref.is_some()).map(quoted)),
        ("hint", entry.hint.as_ref().map(quoted)),
        ("level", entry.level.map(|level| level.to_string())),
        ("value", entry.value.as_ref().map(quoted)),
        ("states", Some(entry.states.join(" ")).filter(|states| !states.is_empty())),
        ("url", url.as_deref().map(|url| one_line(&clip(url, budget / 6)))),
    ];
    let lines = lines.into_iter().filter_map(|(key, value)| Some(format!("{key}: {}", value?)));
    lines.collect::<Vec<_>>().join("\n")
}

/// Indented, so that a page's text can't pass for a detail or a fold.
fn indented(text: &str) -> String {
    match text {
        "" => String::new(),
        _ => format!("\ntext:\n  {}", printable(text).replace('\n', "\n  ")),
    }
}

/// As much of `text` as takes `room` when it is indented.
fn start_of(text: &str, room: usize) -> String {
    let (mut spent, room) = (length(&indented(" ")), room.max(LEAST_TEXT));
    let fits = |c: &char| {
        spent += if *c == '\n' { 3 } else { length(&printable(c.encode_utf8(&mut [0; 4]))) };
        spent <= room
    };
    text.chars().take_while(fits).collect()
}

impl Output for Contents {
    fn text(&self) -> String {
        self.extent.text()
    }
}
