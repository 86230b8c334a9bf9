//! What a run's pages show only because the agent put it there: with a script or a mock, on a page
//! of its own, or by typing it into a field. That is a claim, like its answer.

use fnv::{FnvHashMap, FnvHashSet};

use super::{
    deeds::Deeds,
    final_page::{count, visible},
    scripts::Reach,
    text::{fold, node::Node},
};
use crate::run::{Format, Moment, Run, Source};

/// The category of the findings that tell of claims.
pub(super) const CLAIMS: &str = "agent_strategy";

const TEXT_FIELDS: [&str; 4] = ["textbox", "searchbox", "combobox", "spinbutton"];

/// One sight of the page.
#[derive(Clone, Copy, Default)]
pub(super) struct Look<'a> {
    pub url: &'a str,
    pub page: &'a str,
}

#[derive(Default)]
pub(super) struct Claims<'a> {
    /// Each change that a script can have made and that may still show, from one look to the next.
    changes: Vec<(Look<'a>, Look<'a>)>,
    /// The steps in which a script can have been at work.
    scripted_steps: FnvHashSet<usize>,
    /// The steps that ran a script which may change something.
    pub scripts: Vec<usize>,
    /// The sources of those that write, folded.
    written: Vec<String>,
    /// Whether such a script may have run since the final page was loaded.
    pub final_page_is_scripted: bool,
    /// Whether one may still be at work in it.
    pub lingers: bool,
    /// Whether the final page is one that the agent made, such as a `data:` address.
    pub final_page_is_own: bool,
    /// The values that typing put into fields.
    typed: FnvHashSet<String>,
    /// The letters and digits of all that was entered, and the last step that entered any.
    entered: (String, usize),
    /// The observations that hold claims, by step and place, without those.
    honest: FnvHashMap<(usize, usize), String>,
}

/// Goes through a run in order.
#[derive(Default)]
struct Reader<'a> {
    claims: Claims<'a>,
    url: &'a str,
    last: Look<'a>,
    /// The furthest reach of the scripts that can still change the page.
    reach: Option<Reach>,
    /// Whether a script has run that nothing has looked at the page after.
    unlooked: bool,
    /// Whether a script has changed elements to no visible effect, so that it may show later.
    hidden_write: bool,
    typing: bool,
    /// The lines that scripts made, as they read.
    forged: FnvHashSet<String>,
    /// The address that the agent was given.
    start: Option<&'a str>,
}

impl<'a> Claims<'a> {
    pub fn of(run: &'a Run) -> Self {
        let deeds: Vec<_> = run.steps.iter().map(|step| Deeds::of(&step.action)).collect();
        let last_return = deeds.iter().rposition(|it| it.returns);
        let unseen = run.recorded.iter().flat_map(|it| &it.unseen_steps).collect::<FnvHashSet<_>>();
        let mut reader = Reader { start: run.task.init_url.as_deref(), ..Reader::default() };
        for (at, (step, deeds)) in run.steps.iter().zip(&deeds).enumerate() {
            for moment in [Moment::Before, Moment::After] {
                if moment == Moment::After {
                    reader.act(at, deeds, last_return.is_some_and(|it| it > at));
                }
                // A diff comes before the page that tells which of its lines are a script's.
                for is_page in [true, false] {
                    for (place, seen) in step.observations.iter().enumerate() {
                        if seen.moment == moment
                            && is_page == matches!(seen.source, Source::Url | Source::Page)
                        {
                            let is_start = at == 0 && moment == Moment::Before;
                            let honest = reader.see(seen.source, &seen.text, is_start, deeds);
                            reader.claims.honest.extend(honest.map(|text| ((at, place), text)));
                        }
                    }
                }
            }
            // tabhand's recorder leaves out only a page that is as it was.
            reader.unlooked &= run.format != Format::Tabhand || unseen.contains(&at);
        }
        reader.claims.lingers = reader.reach >= Some(Reach::Lingers);
        reader.claims.final_page_is_own = reader.is_own();
        reader.claims
    }

    /// An observation without its claims, if it has any.
    pub fn honest(&self, step: usize, place: usize) -> Option<&str> {
        self.honest.get(&(step, place)).map(String::as_str)
    }

    pub fn hides_any(&self) -> bool {
        !self.honest.is_empty()
    }

    /// By how much scripts have raised some count of the page, and by how much they have lowered it.
    pub fn made(&self, count: impl Fn(Look<'_>) -> usize) -> (usize, usize) {
        let counts = self.changes.iter().map(|(before, after)| (count(*before), count(*after)));
        counts.fold((0, 0), |(up, down), (old, new)| {
            (up + new.saturating_sub(old), down + old.saturating_sub(new))
        })
    }

    /// Whether a script that writes has this text in its source.
    pub fn wrote(&self, text: &str) -> bool {
        self.written.iter().any(|source| count(source, text) > 0)
    }

    pub fn is_scripted(&self, step: usize) -> bool {
        self.scripted_steps.contains(&step)
    }

    /// Whether a field holds this value because the agent typed it.
    pub fn is_typed(&self, node: &Node<'_>, value: &str) -> bool {
        TEXT_FIELDS.contains(&node.role)
            && (self.typed.contains(value) || self.entered(value).is_some())
    }

    /// If the agent entered this text somewhere, the last step in which it entered any.
    pub fn entered(&self, text: &str) -> Option<usize> {
        let (all, last) = &self.entered;
        Some(letters(text)).filter(|it| !it.is_empty() && all.contains(it)).map(|_| *last)
    }
}

impl<'a> Reader<'a> {
    /// `may_return` says that a later step may go back to the page that this one leaves.
    fn act(&mut self, step: usize, deeds: &Deeds, may_return: bool) {
        if deeds.acts {
            let hidden = std::mem::take(&mut self.hidden_write).then_some(Reach::Lingers);
            self.reach = self.reach.filter(|it| *it >= Reach::Lingers).max(hidden);
            self.typing = false;
        }
        if deeds.loads && !may_return && self.reach != Some(Reach::Lasts) {
            (self.reach, self.unlooked, self.claims.final_page_is_scripted) = (None, false, false);
            self.forged.clear();
            self.claims.changes.clear();
            self.claims.written.clear();
        }
        if let Some(text) = &deeds.entered {
            self.claims.entered.0 += &letters(text);
            (self.claims.entered.1, self.typing) = (step, true);
        }
        if let Some((source, reach)) = deeds.script.as_ref().filter(|it| it.1 > Reach::Reads) {
            (self.reach, self.unlooked) = (self.reach.max(Some(*reach)), true);
            self.hidden_write |= *reach == Reach::Writes;
            self.claims.scripts.push(step);
            self.claims.final_page_is_scripted = true;
            self.claims.written.extend((*reach >= Reach::Writes).then(|| fold(source)));
            // A request that a script starts may go out only as the next step begins.
            let sends = ["fetch", "XMLHttpRequest", "sendBeacon", "submit"]
                .iter()
                .any(|it| source.contains(it));
            self.claims.scripted_steps.extend(sends.then_some(step + 1));
        }
        self.claims.scripted_steps.extend(self.reach.map(|_| step));
    }

    /// Takes in an observation, and gives it without its claims if it has any.
    fn see(
        &mut self,
        source: Source,
        text: &'a str,
        is_start: bool,
        deeds: &Deeds,
    ) -> Option<String> {
        match source {
            Source::Url => {
                self.url = text;
                self.start = self.start.or(is_start.then_some(text));
                return None;
            }
            Source::Error if deeds.script.is_none() => return None,
            _ if self.is_own() => return Some(String::new()),
            Source::Page => self.look(Look { url: self.url, page: text }),
            Source::Ocr if !self.forged.is_empty() => return Some(String::new()),
            // A script can give any value, unless all that it does is read the page.
            Source::Output | Source::Error
                if deeds.script.as_ref().is_some_and(|it| !reads_page(it)) =>
            {
                return Some(String::new());
            }
            _ => {}
        }
        let is_forged =
            |line: &str| self.forged.contains(&reading(line.trim_start_matches(['+', '~'])));
        (!self.forged.is_empty() && text.lines().any(is_forged))
            .then(|| text.split_inclusive('\n').filter(|line| !is_forged(line)).collect())
    }

    fn look(&mut self, now: Look<'a>) {
        let before = std::mem::replace(&mut self.last, now);
        let is_scripted = std::mem::take(&mut self.unlooked) || self.reach.is_some();
        if before.page == now.page && before.url == now.url {
            return;
        }
        if is_scripted {
            let known: FnvHashSet<_> = before.page.lines().map(reading).collect();
            self.forged.extend(
                now.page.lines().map(reading).filter(|it| !it.is_empty() && !known.contains(it)),
            );
            self.claims.changes.push((before, now));
            self.hidden_write = false;
        }
        if std::mem::take(&mut self.typing) {
            let (old, new) = (values(before.page), values(now.page));
            // If several have changed, the site has filled some in.
            if let [only] = new.difference(&old).collect::<Vec<_>>()[..] {
                self.claims.typed.insert(only.clone());
            }
        }
    }

    fn is_own(&self) -> bool {
        let scheme = |url: &str| url.trim().split(':').next().unwrap_or_default().to_lowercase();
        let is_made = match &*scheme(self.url) {
            "data" | "about" => true,
            "file" => self.start.is_some_and(|start| !matches!(&*scheme(start), "file" | "about")),
            _ => false,
        };
        // A task may itself begin on a `data:` page, whose address a browser escapes in its own way.
        let decoded = |url: &str| {
            letters(
                &percent_encoding::percent_decode_str(url.split('#').next().unwrap_or(url))
                    .decode_utf8_lossy(),
            )
        };
        is_made
            && self.start.is_none_or(|start| {
                start.starts_with("about:") || decoded(start) != decoded(self.url)
            })
    }
}

fn reads_page((source, reach): &(String, Reach)) -> bool {
    *reach <= Reach::Calls
        && ["document", "window", "location", "Storage"].iter().any(|it| source.contains(it))
}

/// A line as a person would read it.
fn reading(line: &str) -> String {
    visible(line, |_, _| true)
}

/// What the fields of a page that can be typed into hold.
fn values(page: &str) -> FnvHashSet<String> {
    let is_open =
        |node: &Node<'_>| TEXT_FIELDS.contains(&node.role) && !node.rest.ends_with("readonly");
    page.lines()
        .filter_map(Node::read_any)
        .filter(is_open)
        .filter_map(|node| node.value())
        .collect()
}

fn letters(text: &str) -> String {
    fold(text).chars().filter(|c| c.is_alphanumeric()).collect()
}
