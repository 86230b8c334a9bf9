//! What an action did that no tree shows: failed requests, errors, toasts, changes of look.

use std::collections::HashSet;

use tabhand_base::{Result, text::clip};
use tabhand_snapshot::{Tree, dom::Handle};

use crate::{
    event::Event,
    page::{
        Page,
        script::{self, Message, Restyling, SideEffects},
    },
};

/// Of each kind. `network` and `console` have the rest.
const MOST_TOLD: usize = 3;

/// A read that was made during the wait for effects, with what the documents said just before it.
pub struct Reading(Vec<(u32, SideEffects)>);

/// What the documents say besides their content.
#[derive(Default)]
pub struct Asides {
    /// The elements that have changed only by themselves.
    pub restless: HashSet<Handle>,
    fleeting: Vec<String>,
    restyling: Option<(u32, Restyling)>,
}

impl Page {
    /// Reads the documents without ending the action. Gives nothing if the top one was still
    /// waiting for the input's frame.
    pub(super) async fn read_on_trial(&mut self) -> Result<Option<Reading>> {
        let effects = self.read_with(script::side_effects()).await?;
        let in_time = effects.iter().any(|(document, it)| *document == self.main && !it.early);
        Ok(in_time.then_some(Reading(effects)))
    }

    /// Reads the documents, and gives their answers to `question`. Sent ahead of the read, that
    /// costs no round trip.
    async fn read_with(
        &mut self,
        question: Message<SideEffects>,
    ) -> Result<Vec<(u32, SideEffects)>> {
        let mut asked = self.ask(&self.followed(), &question);
        self.read_documents().await?;
        asked.retain(|(document, _)| !self.is_stalled(*document));
        Ok(self.answers_to(asked).await)
    }

    /// Tells the documents that a result is being made and whether it is whole, and brings the tree
    /// up to date. The page is read unless the wait ended with a `reading`. Gives nothing if a
    /// dialog or a navigation keeps it from being read.
    pub async fn read_result(
        &mut self,
        settled: bool,
        reading: Option<Reading>,
    ) -> Result<Option<Asides>> {
        self.actions.still_working = !settled;
        self.link.tab(|tab| tab.traffic.flights.set_acting(false));
        let (link, taking) = (self.link.clone(), script::take_side_effects(settled));
        let mut told = self.followed();
        let effects = match reading {
            Some(Reading(effects)) => {
                told = effects.iter().map(|(document, _)| *document).collect();
                self.ask(&told, &script::end_action(settled));
                effects
            }
            None => match link.afterwards(self.read_with(taking.clone())).await? {
                Some(effects) => effects,
                None => return Ok(None),
            },
        };
        self.build_tree();
        let mut found_by_the_read = self.followed();
        found_by_the_read.retain(|document| !told.contains(document));
        self.ask(&found_by_the_read, &taking);
        Ok(Some(self.asides(effects).await))
    }

    async fn asides(&self, answers: Vec<(u32, SideEffects)>) -> Asides {
        let (mut asides, mut restless) = (Asides::default(), Vec::new());
        for (document, effects) in answers {
            restless.extend(effects.restless.then_some(document));
            asides.fleeting.extend(effects.fleeting);
            asides.restyling = asides.restyling.or(effects.restyling.map(|it| (document, it)));
        }
        for (document, ids) in
            self.answers_to(self.ask(&restless, &script::restless_elements())).await
        {
            asides.restless.extend(ids.into_iter().map(|element| Handle { document, element }));
        }
        asides
    }

    /// The action's requests that failed and its errors that nothing caught, each told once.
    pub fn failures(&self) -> Vec<Event> {
        let mark = &self.actions.latest;
        let failures = self.link.tab(|tab| {
            let mut events = Vec::new();
            for flight in tab.traffic.flights.since(mark.requests).filter(|it| it.ended.is_some()) {
                let request = &flight.request;
                let failed = request.error.is_some() || request.status.is_some_and(|it| it >= 400);
                if failed && !flight.is_ornament() && !std::mem::replace(&mut flight.told, true) {
                    events.push(Event::request(request, &tab.url));
                }
            }
            events.dedup();
            events.truncate(MOST_TOLD);
            let errors = tab.console.take_errors(mark.errors).into_iter().take(MOST_TOLD);
            events.extend(errors.map(|message| Event::Error { message }));
            events
        });
        failures.unwrap_or_default()
    }

    /// The messages that came and went. One that is in the page now, or was when the caller last
    /// looked, is for the diff to tell.
    pub fn fleeting(&self, asides: &Asides) -> Vec<Event> {
        let shows = |tree: &Tree, text: &str| {
            // A toast's text may be several lines of a tree.
            let start = clip(text, 13).replace('…', "");
            let names = || tree.items.iter().map(|item| &item.node.name);
            // So may a menu's, which was only restyled on its way out.
            let parts: HashSet<_> =
                names().filter(|it| it.len() > 3 && text.contains(&***it)).collect();
            let covered = parts.iter().map(|it| it.len()).sum::<usize>() * 10 / text.len().max(1);
            covered >= if parts.len() > 2 { 5 } else { 9 }
                || names().any(|name| {
                    name.contains(text)
                        || name.len() > 3
                            && text.starts_with(&**name)
                            && (name.contains(&start)
                                || names().any(|end| end.len() > 3 && text.ends_with(&**end)))
                })
        };
        let before = self.seen.as_ref().map(|seen| &*seen.tree);
        let unseen =
            |text: &&String| before.into_iter().chain([&*self.tree]).all(|tree| !shows(tree, text));
        let masked = |text: &String| self.link.watch.with(|state| state.secrets.mask(text.clone()));
        let last: Vec<_> = asides.fleeting.iter().rev().filter(unseen).take(MOST_TOLD).collect();
        last.into_iter().rev().map(|text| Event::Transient { text: masked(text) }).collect()
    }

    /// What the action did, for a result whose tree is as it was: requests that write, or else a
    /// change of look.
    pub fn quiet_effects(&mut self, asides: &Asides) -> Vec<Event> {
        let since = self.actions.latest.requests;
        let writes = self.link.tab(|tab| {
            let flights = tab
                .traffic
                .flights
                .since(since)
                .filter(|it| it.writes() && it.ended.is_some() && !it.told);
            flights.take(MOST_TOLD).map(|it| Event::request(&it.request, &tab.url)).collect()
        });
        let mut events: Vec<_> = writes.unwrap_or_default();
        if let Some((document, Restyling { element, what })) = asides.restyling {
            let element = self.name(Handle { document, element });
            events.push(Event::Appearance { element, what });
        }
        events
    }

    /// Notes that the result has said all that there was to say so far.
    pub fn close_result(&mut self) {
        self.actions.was_awaited = false;
        self.link
            .tab(|tab| tab.traffic.flights.since(0).for_each(|it| it.told |= it.ended.is_some()));
    }
}
