//! Choosing the screenshots that a judge sees, and reading the text in them.

use std::collections::HashMap;

use base64::{Engine, engine::general_purpose::STANDARD};
use tabhand_base::{
    Code, Result,
    ports::{Ocr, Scaler},
    text::{clip, one_line},
};

use super::{
    Anchor, JudgeImage, prompt,
    text::{fold, hash},
};
use crate::run::{Image, Moment, Observation, Run, Screenshot, Source, Step};

/// The strictest provider takes 5 MB of base64.
const LARGEST_SENT: usize = 3_750_000;
/// It refuses a picture with a longer side, in pixels.
const LONGEST_SIDE: u32 = 8000;
/// In a request with more than `MANY` pictures, its limit is lower.
const LONGEST_SIDE_AMONG_MANY: u32 = 2000;
const MANY: usize = 20;
const MOST_READ: usize = 100;
const MOST_OFFERED: usize = 200;

/// A screenshot and its step.
pub(super) type Shot<'a> = (usize, &'a Screenshot);

/// Every screenshot, latest first.
pub(super) fn by_recency(run: &Run) -> Vec<Shot<'_>> {
    let steps = run.steps.iter().enumerate();
    let shots = steps.flat_map(|(at, step)| step.screenshots.iter().map(move |shot| (at, shot)));
    shots.rev().collect()
}

/// The last screenshot, then those that show an anchor or follow an error or a submission.
pub(super) fn by_signals<'a>(run: &'a Run, anchors: &[Anchor]) -> Vec<Shot<'a>> {
    let mut shots = by_recency(run);
    let weight = |(at, shot): &Shot<'_>| {
        // A picture from before an action shows the result of the one before it.
        let cause =
            at.checked_sub(usize::from(shot.moment == Moment::Before)).map(|at| &run.steps[at]);
        let shown = anchors.iter().filter(|anchor| anchor.steps.contains(at));
        // A value that is on every page singles out none of them.
        shown.map(|anchor| 120 / anchor.steps.len()).sum::<usize>()
            + if cause.is_some_and(submits) { 60 } else { 0 }
            + if cause.is_some_and(|step| step.error.is_some()) { 40 } else { 0 }
    };
    if let Some(earlier) = shots.get_mut(1..) {
        earlier.sort_by_cached_key(|shot| std::cmp::Reverse(weight(shot)));
    }
    let signalled = shots.iter().skip(1).take_while(|shot| weight(shot) > 0).count();
    shots.truncate(1 + signalled);
    shots
}

fn submits(step: &Step) -> bool {
    const WORDS: &str =
        "submit enter pressenter save send confirm apply order buy pay checkout delete post";
    let action = fold(&step.action);
    action
        .split(|c: char| !c.is_alphabetic())
        .any(|word| WORDS.split(' ').any(|known| known == word))
}

fn label((step, shot): Shot<'_>) -> String {
    let (moment, taker) = (shot.moment.as_str(), shot.taker.as_str());
    format!("Screenshot of step {step}, {moment} the action, taken by the {taker}")
}

/// The question that lets a model choose among `shots`, by their indexes.
pub(super) fn offer(run: &Run, shots: &[Shot<'_>], most: usize) -> String {
    let lines = shots.iter().enumerate().take(MOST_OFFERED).rev().map(|(id, shot)| {
        let step = &run.steps[shot.0];
        let url = step.observations.iter().find(|seen| seen.source == Source::Url);
        let about = format!(
            "{} {}",
            clip(&step.action, 120),
            url.map_or(String::new(), |url| clip(&url.text, 120))
        );
        format!("id {id}: {}: {}", label(*shot), one_line(about.trim()))
    });
    [
        prompt::section("task", &run.task.instruction),
        prompt::section("answer", &clip(run.answer.as_deref().unwrap_or_default(), 2000)),
        prompt::section("screenshots", &lines.collect::<Vec<_>>().join("\n")),
        format!("Choose at most {most}."),
    ]
    .concat()
}

/// The first `most` different pictures among `shots`, in the order of the run, and how many were
/// passed over as unreadable, or as too large with no `scaler` to shrink them.
pub(super) async fn load(
    run: &Run,
    shots: &[Shot<'_>],
    most: usize,
    scaler: Option<&dyn Scaler>,
) -> (Vec<JudgeImage>, usize) {
    let side = if most.min(shots.len()) > MANY { LONGEST_SIDE_AMONG_MANY } else { LONGEST_SIDE };
    let (mut images, mut known, mut unfit) = (Vec::new(), Vec::new(), 0);
    for shot in shots.iter().take(MOST_OFFERED) {
        if images.len() == most {
            break;
        }
        let Some(image) = run.image(shot.1).ok().flatten() else {
            unfit += 1;
            continue;
        };
        if known.contains(&hash(&image.bytes)) {
            continue;
        }
        known.push(hash(&image.bytes));
        let Some(image) = fit(image, side, scaler).await else {
            unfit += 1;
            continue;
        };
        let (mime_type, base64) = (image.mime_type.to_owned(), STANDARD.encode(image.bytes));
        let place = (shot.0, shot.1.moment == Moment::After);
        images.push((place, JudgeImage { label: label(*shot), mime_type, base64 }));
    }
    images.sort_by_cached_key(|(place, _)| *place);
    (images.into_iter().map(|(_, image)| image).collect(), unfit)
}

async fn fit(image: Image, side: u32, scaler: Option<&dyn Scaler>) -> Option<Image> {
    let longest = imagesize::blob_size(&image.bytes).map_or(0, |it| it.width.max(it.height));
    if longest <= side as usize && image.bytes.len() <= LARGEST_SENT {
        return Some(image);
    }
    Image::of(scaler?.fit(image.bytes, side, LARGEST_SENT).await?)
}

/// `run` with the text of its latest screenshots as observations. One picture that can't be read
/// is an issue of the run; any other failure of the reader is an error.
pub(super) async fn with_text(run: &Run, ocr: &dyn Ocr) -> Result<Run> {
    let mut read = run.clone();
    let mut known = HashMap::<u64, String>::new();
    for (at, shot) in by_recency(run) {
        let Some(image) = run.image(shot)? else { continue };
        let key = hash(&image.bytes);
        if !known.contains_key(&key) {
            if known.len() == MOST_READ {
                read.issues.push(format!("only the last {MOST_READ} screenshots were read"));
                break;
            }
            let text = match ocr.read(&image.bytes).await {
                Err(error) if error.code == Code::InvalidInput => {
                    read.issues
                        .push(format!("a screenshot of step {at} couldn't be read: {error}"));
                    String::new()
                }
                text => text?,
            };
            known.insert(key, text);
        }
        let text = known.get(&key).map_or("", |text| text.trim()).to_owned();
        let seen = Observation { source: Source::Ocr, moment: shot.moment, text };
        read.steps[at].observations.extend((!seen.text.is_empty()).then_some(seen));
    }
    Ok(read)
}
