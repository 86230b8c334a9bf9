//! Typing text key by key, and following the focus if the page moves it.
//!
//! A key is sent once the browser has answered for the one before. To a distant browser a run of
//! keys goes all at once, under the script's `key-guard.ts`, which holds back any that the page
//! might not be ready for. Those, and the rest, are then typed one at a time.

use std::time::Duration;

use tabhand_base::{Error, Result};
use tabhand_snapshot::dom::Handle;

use super::{
    Chord, Page, Then,
    arrival::Expected,
    focus::focused,
    keyboard,
    script::{self, Arrival, Focus, MoreKeys, TypedKeys},
};

/// How many characters are typed, at most, between two checks that they arrive.
const LONGEST_RUN: usize = 64;
/// With `mistakes`, one letter in this many is mistyped first.
const SLIP_EVERY: usize = 11;

/// How to type.
#[derive(Clone, Copy)]
pub struct Manner {
    /// The time between keys.
    pub delay: Option<Duration>,
    /// Whether to hit a wrong key now and then, and correct it.
    pub mistakes: bool,
}

/// How the keys of the next run are sent.
#[derive(Clone, Copy, PartialEq)]
enum Pace {
    OneByOne,
    /// One key, to see what the page does about it.
    Trial,
    AtOnce,
}

impl Page {
    /// Types into `focus`, whose document is `expected` to get keys, as the last step of a command.
    pub async fn type_text(
        &mut self,
        text: &str,
        mut focus: Option<Focus>,
        expected: Expected,
        manner: Manner,
    ) -> Result<()> {
        let characters: Vec<_> = text.chars().collect();
        let (link, count) = (self.link.clone(), characters.len());
        let (mut typed, mut listening) = (0, Some(expected));
        let distance = link.distance().filter(|_| manner.delay.is_none() && !manner.mistakes);
        let mut pace = if distance.is_some() { Pace::Trial } else { Pace::OneByOne };
        while typed < count {
            let field = focus.as_ref().map(Focus::handle);
            let expected = match listening.take() {
                Some(expected) => expected,
                None => self.expect_keys(field).await?,
            };
            let run = typed..typed + run_length(&characters[typed..], focus.as_ref(), pace);
            // In a full field the slip wouldn't land, and its correction would take a real character.
            let slips = manner.mistakes
                && focus.as_ref().is_some_and(|focus| focus.room.is_none() && !focus.part_of_code);
            let at_once =
                expected.document().is_some() && (pace == Pace::AtOnce || run.len() == 1 && !slips);
            // The events that haven't been sent, and where each character's end among them.
            let (mut events, mut ends) = (Vec::new(), Vec::new());
            for (index, &character) in run.clone().zip(&characters[run.clone()]) {
                if let Some(delay) = manner.delay.filter(|_| index > 0) {
                    link.pause(delay).await.map_err(|error| cut_short(error, index, count))?;
                }
                link.check().map_err(|error| cut_short(error, index, count))?;
                if slips && index % SLIP_EVERY == SLIP_EVERY / 2 && character.is_ascii_alphabetic()
                {
                    link.call_all(keyboard::typing(if character == 'x' { 'c' } else { 'x' }))
                        .await?;
                    keyboard::press_named(&link, "Backspace").await?;
                }
                if at_once {
                    events.extend(keyboard::typing(character));
                    ends.push(events.len());
                } else {
                    link.outlived(link.call_all(keyboard::typing(character)).await)?;
                }
            }

            let may_advance = characters.get(run.end).is_some_and(|next| !moves_focus(*next));
            let same =
                field.filter(|it| run.end < count && Some(it.document) == expected.document());
            let more = same.map(|field| {
                let distance =
                    distance.filter(|_| pace != Pace::OneByOne && !self.has_fields_beyond(field));
                // A dialog stays open for a round trip at least.
                let longest_key = distance.map(|trip| (trip * 3 / 4).as_millis() as f64);
                MoreKeys { id: field.element, may_advance, longest_key }
            });
            let (mut keys, mut end) = (None, run.end);
            if let Some(document) = expected.document() {
                let then = if run.end == count { Then::Report } else { Then::More };
                let given = self.give(document, events, script::after_keys(more), then).await;
                let given = given.map_err(|error| cut_short(error, typed, count))?;
                // The key that opened a dialog is the first that the browser hasn't answered for.
                end -= ends.iter().filter(|end| **end > given.taken).skip(1).count();
                keys = given.answer;
            }
            let overflowed = focus.take().is_some_and(|focus| focus.room == Some(0))
                && !moves_focus(characters[run.start]);
            if let Some(TypedKeys { arrival, held_back, focus: kept, guarded }) = keys {
                if !matches!(arrival, Arrival::Arrived) {
                    self.confirm(expected).await.map_err(|error| cut_short(error, typed, count))?;
                }
                end -= held_back.min(end - run.start - 1);
                focus =
                    kept.zip(field).map(|(kept, field)| Focus { document: field.document, ..kept });
                pace = if guarded { Pace::AtOnce } else { Pace::OneByOne };
            } else {
                pace = Pace::OneByOne;
            }
            typed = end;
            if let Some(focus) = &focus {
                listening = Some(Expected::in_document(focus.document));
                continue;
            }

            if let Some(field) = field.filter(|_| typed < count && !moves_focus(characters[typed]))
            {
                link.afterwards(self.call_on(field, script::await_advance())).await?;
            }
            if typed < count || overflowed {
                focus = self.next_focus(field).await?;
            }
            if overflowed && typed == count && focus.as_ref().map(Focus::handle) == field {
                self.notes.push("the field was full before the end of the text".to_owned());
            }
        }
        Ok(())
    }

    /// Whether another document has a field. Keys that follow the focus there can't be held back.
    fn has_fields_beyond(&self, field: Handle) -> bool {
        let takes_text =
            |role: &str| matches!(role, "textbox" | "searchbox" | "combobox" | "spinbutton");
        self.tree
            .items
            .iter()
            .any(|it| it.handle.document != field.document && takes_text(&it.node.role))
    }

    /// Where the focus is after keys went to `field`.
    async fn next_focus(&mut self, field: Option<Handle>) -> Result<Option<Focus>> {
        let link = self.link.clone();
        let focus = link.afterwards(focused(self)).await?.flatten();
        if self.documents.len() == 1 || focus.as_ref().map(Focus::handle) == field {
            return Ok(focus);
        }
        // A move to another frame's process takes a moment.
        link.afterwards(self.call_main(script::next_frame())).await?;
        Ok(link.afterwards(focused(self)).await?.flatten())
    }
}

fn moves_focus(character: char) -> bool {
    matches!(character, '\t' | '\n' | '\r')
}

/// How many of the remaining characters to type before looking at the page again. The last goes
/// alone, so that its arrival is known.
fn run_length(rest: &[char], focus: Option<&Focus>, pace: Pace) -> usize {
    // Half the room, because a mask may add characters of its own.
    let room = focus.and_then(|focus| if focus.part_of_code { Some(0) } else { focus.room });
    let most = room.map_or(LONGEST_RUN, |room| (room / 2).min(LONGEST_RUN));
    let rest = &rest[..most.min(rest.len() - 1).max(1)];
    let most = match pace {
        Pace::OneByOne => rest.len(),
        Pace::Trial => 1,
        // Only a character that comes with a key can be held back.
        Pace::AtOnce => rest.iter().take_while(|it| Chord::typing(**it).is_some()).count().max(1),
    };
    rest[..most].iter().position(|&character| moves_focus(character)).map_or(most, |at| at + 1)
}

fn cut_short(mut error: Error, typed: usize, count: usize) -> Error {
    error.message += &format!(" (after {typed} of {count} characters)");
    error
}
