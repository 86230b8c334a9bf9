//! What the judge sees of a run: all that it observed, once, or as much as the budget holds.

use tabhand_base::text::{clip, one_line, quote};

use super::{
    Anchor, anchors,
    chooser::Chooser,
    corpus::{Corpus, Hit},
    pieces::{Kind, pieces},
    selection::{Chunk, Selection},
    text::{length, needle::Needle},
};
use crate::run::{Run, data::data};

/// Menus may add one part in this many to the rest of the evidence.
const MENU_PARTS: usize = 12;

data! {
    /// What the judge would see of a run.
    struct Evidence {
        /// The version of this shape.
        version: u32,
        /// The run's id.
        id: String,
        /// The chosen observations, in the order of the run. A citation's `chunk` indexes this.
        chunks: Vec<Chunk>,
        /// What the agent did, a step a line. These are no observations, and can't be cited.
        actions: Vec<String>,
        /// The exact values in the answer, and where each was seen.
        anchors: Vec<Anchor>,
        /// Whether the budget left something out.
        truncated: bool,
    }
}

/// The evidence, and where in the corpus each of its chunks is.
pub(super) fn gather(corpus: &Corpus<'_>, budget: usize) -> (Evidence, Vec<Hit>) {
    let run = corpus.run;
    let values = anchors::values(run.answer.as_deref().unwrap_or_default());
    let mut needles: Vec<_> = values.iter().map(|value| value.needle.clone()).collect();
    needles.extend(wanted(run));
    let hits = corpus.find(&needles);
    let (anchors, hits) = anchors::tie(corpus, &values, hits);

    let actions = actions(run, budget / 6);
    let budget = budget.saturating_sub(actions.iter().map(|line| length(line)).sum());
    let pieces = pieces(corpus);
    let mut selection = Selection::new(corpus, &pieces);
    let (menus, content): (Vec<_>, Vec<_>) = (0..pieces.len())
        .filter(|at| pieces[*at].repeats.is_none())
        .partition(|at| pieces[*at].kind == Kind::Menu);
    let truncated = content.iter().map(|at| selection.cost(*at..at + 1)).sum::<usize>() > budget;
    // A menu matters only where it alone holds a value.
    let places = hits.iter().filter_map(|hits| {
        let mut pieces = hits.iter().map(|hit| selection.piece_at(hit));
        pieces.next().filter(|first| {
            [*first].into_iter().chain(pieces).all(|at| selection.pieces[at].kind == Kind::Menu)
        })
    });
    let telling_menus: Vec<_> = places.collect();
    if truncated {
        Chooser::new(corpus, &mut selection, budget).fill(hits, values.len());
    } else {
        selection.take_each(content, budget);
    }
    let limit = budget.min(selection.spent + selection.spent / MENU_PARTS);
    selection.take_each(telling_menus, budget);
    selection.take_each(menus, limit);
    let (places, chunks) = selection.chunks().into_iter().unzip();
    (Evidence { version: 1, id: run.id.clone(), chunks, actions, anchors, truncated }, places)
}

/// The values that the task itself names.
fn wanted(run: &Run) -> Vec<Needle> {
    let task = &run.task;
    let checks = task.checks.iter().flatten();
    let checked = checks.flat_map(|check| [&check.text_present, &check.text_absent, &check.field]);
    let exact = checked.chain([&task.expected_answer]).flatten().map(|text| Needle::value(text));
    let texts = task.expected_answer.iter().chain([&task.instruction]);
    exact.chain(texts.flat_map(|text| anchors::values(text)).map(|value| value.needle)).collect()
}

/// A line for each action. If they don't fit in `room`, the middle of the run is left out.
fn actions(run: &Run, room: usize) -> Vec<String> {
    let acting = run.steps.iter().enumerate().filter(|(_, step)| !step.action.is_empty());
    let each = (room / acting.clone().count().max(1)).clamp(60, 300);
    let lines = acting.map(|(at, step)| {
        // An action may have worked all the same, as when only the wait after it timed out.
        let said = step.error.as_deref().and_then(|error| error.lines().next());
        let said = said.map(|it| format!(" (the tool said {})", quote(&clip(it, each / 3))));
        format!(
            "{at}. {}{}",
            clip(&one_line(&clip(&step.action, each)), each - 16),
            said.unwrap_or_default()
        )
    });
    let mut lines: Vec<_> = lines.collect();
    if lines.iter().map(|line| length(line)).sum::<usize>() <= room {
        return lines;
    }
    let fitting = |lines: &mut dyn Iterator<Item = &String>, mut room: usize| {
        lines
            .take_while(|line| room.checked_sub(length(line)).map(|left| room = left).is_some())
            .count()
    };
    let room = room.saturating_sub(30);
    let (head, tail) =
        (fitting(&mut lines.iter(), room / 3), fitting(&mut lines.iter().rev(), room * 2 / 3));
    let hidden = head..lines.len() - tail;
    lines.splice(hidden.clone(), [format!("… {} actions left out", hidden.len())]);
    lines
}
