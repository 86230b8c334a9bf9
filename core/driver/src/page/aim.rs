//! Making sure that an element can receive input, and finding the point at which it does.

use std::time::Duration;

use serde::Deserialize;
use serde_json::json;
use tabhand_base::{Code, Error, Result};
use tabhand_snapshot::dom::Handle;

use super::{Found, POLL, Page};

/// How long a target may keep moving before it is aimed at as it is.
const MOVING: Duration = Duration::from_secs(4);
/// How many alignments `js/aim.js` can scroll to.
const ALIGNMENTS: u32 = 3;

/// A point in CSS pixels from a viewport's top left corner.
#[derive(Debug, Clone, Copy, PartialEq, Deserialize)]
#[serde(from = "(f64, f64)")]
pub struct Point {
    pub x: f64,
    pub y: f64,
}

impl From<(f64, f64)> for Point {
    fn from((x, y): (f64, f64)) -> Self {
        Self { x, y }
    }
}

/// What the element is wanted for.
#[derive(Clone, Copy, PartialEq)]
pub enum Aim {
    /// A press, at its best point or at the given one within it.
    Press(Option<Point>),
    /// The same, which also arms the guard of `js/guard.js`.
    Click(Option<Point>),
    /// The pointer, which even a disabled element takes.
    Hover,
    Keys,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct Sighting {
    points: Vec<Point>,
    problem: Option<Problem>,
    /// The element that covers it.
    by: u32,
    #[serde(skip)]
    document: u32,
}

#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Problem {
    Hidden,
    Option,
    Disabled,
    Inert,
    Moving,
    Untouchable,
    Covered,
    Outside,
}

#[derive(Deserialize)]
pub struct Origin {
    pub x: f64,
    pub y: f64,
    pub scale: f64,
}

impl Page {
    /// Scrolls to the element if need be, waits until it can take input, and gives the point of
    /// the tab's viewport that reaches it. For keys the point means nothing.
    pub async fn aim(&mut self, handle: Handle, aim: Aim) -> Result<Point> {
        let started = self.link.now();
        let (mut scrolls, mut scroll) = (0, None);
        loop {
            let still = aim != Aim::Keys && self.link.now() < started + MOVING;
            let sighting = self.sight(handle, aim, scroll.take(), still).await?;
            match sighting.problem {
                None => {
                    return Ok(sighting
                        .points
                        .first()
                        .copied()
                        .unwrap_or(Point { x: 0.0, y: 0.0 }));
                }
                Some(Problem::Moving) => {}
                Some(Problem::Covered | Problem::Outside) if scrolls < ALIGNMENTS => {
                    scroll = Some(scrolls);
                    scrolls += 1;
                }
                Some(_) if self.link.now() < self.patience => self.link.pause(POLL).await?,
                Some(problem) => {
                    let cover = Handle { document: sighting.document, element: sighting.by };
                    return Err(self.explain(handle, problem, cover).await);
                }
            }
        }
    }

    /// The point that reaches the element with no scrolling, if there is one.
    pub async fn glimpse(&self, handle: Handle) -> Result<Option<Point>> {
        Ok(self.sight(handle, Aim::Hover, None, false).await?.points.first().copied())
    }

    async fn sight(
        &self,
        handle: Handle,
        aim: Aim,
        scroll: Option<u32>,
        still: bool,
    ) -> Result<Sighting> {
        let position = match aim {
            Aim::Press(at) | Aim::Click(at) => at.map(|at| [at.x, at.y]),
            Aim::Hover | Aim::Keys => None,
        };
        let name = if matches!(aim, Aim::Click(_)) { "aimAndArm" } else { "aim" };
        let options = json!({ "scroll": scroll, "enabled": aim != Aim::Hover, "keys": aim == Aim::Keys, "still": still, "position": position });
        let mut sighting: Sighting = self.call_on(handle, name, json!([options])).await?;
        sighting.document = handle.document;
        self.lift(sighting, still, scroll.is_some()).await
    }

    /// Carries points out through the frames around their document.
    async fn lift(&self, mut sighting: Sighting, still: bool, scrolled: bool) -> Result<Sighting> {
        for owner in self.owners(sighting.document) {
            if sighting.problem.is_some() {
                break;
            }
            let points: Vec<_> = sighting.points.iter().map(|point| [point.x, point.y]).collect();
            sighting =
                self.call_on(owner, "throughFrame", json!([points, still, scrolled])).await?;
            sighting.document = owner.document;
        }
        Ok(sighting)
    }

    /// The first of a document's points that the tab's pointer can reach, in the tab's viewport.
    pub async fn reachable(&self, document: u32, points: Vec<Point>) -> Result<Option<Point>> {
        let sighting =
            self.lift(Sighting { points, document, ..Sighting::default() }, false, false).await?;
        Ok(sighting.points.first().copied())
    }

    /// Where a document's viewport starts in the tab's, and how much it is scaled.
    pub async fn origin(&self, document: u32) -> Result<Origin> {
        let mut origin = Origin { x: 0.0, y: 0.0, scale: 1.0 };
        for owner in self.owners(document) {
            let Origin { x, y, scale } = self.call_on(owner, "frameOrigin", json!([])).await?;
            origin = Origin {
                x: x + origin.x * scale,
                y: y + origin.y * scale,
                scale: origin.scale * scale,
            };
        }
        Ok(origin)
    }

    /// The element at a point of the tab's viewport, inside any frames that have been read.
    pub async fn element_at(&mut self, mut point: Point) -> Result<Handle> {
        let Some(element) = self.call_main("idAt", json!([point.x, point.y])).await? else {
            let [width, height]: [u32; 2] = self.call_main("viewportSize", json!([])).await?;
            let message = format!(
                "{},{} is outside the viewport, which is {width}x{height}",
                point.x, point.y
            );
            return Err(Error::new(Code::NotActionable, message)
                .with_hint("Scroll first, or name the element."));
        };
        let mut handle = Handle { document: self.main, element };
        while let Some(document) = self.content_of(handle).filter(|inner| !self.is_stalled(*inner))
        {
            let Origin { x, y, scale } = self.call_on(handle, "frameOrigin", json!([])).await?;
            point = Point { x: (point.x - x) / scale, y: (point.y - y) / scale };
            match self
                .link
                .outlived(self.call(document, "idAt", json!([point.x, point.y])).await)?
                .flatten()
            {
                Some(element) => handle = Handle { document, element },
                None => break,
            }
        }
        Ok(handle)
    }

    async fn explain(&mut self, handle: Handle, problem: Problem, cover: Handle) -> Error {
        let (why, hint) = match problem {
            Problem::Hidden => {
                ("is not visible", "Do whatever reveals it first, such as a hover or a click.")
            }
            Problem::Option => ("is an option of a drop-down", "Use `select` on the drop-down."),
            Problem::Disabled => ("is disabled", "Do whatever enables it first."),
            Problem::Inert => ("is inert", "Close whatever is in front of it first."),
            Problem::Untouchable => {
                ("ignores the pointer", "Its style has `pointer-events: none`.")
            }
            Problem::Outside | Problem::Moving => {
                ("can't be brought into view", "Do whatever reveals it first.")
            }
            Problem::Covered => ("is covered by", "Deal with the cover first."),
        };
        let mut error = self.refuse(handle, why).await;
        if error.code != Code::NotActionable {
            return error;
        }
        error.hint = hint.to_owned();
        if problem == Problem::Covered {
            error.message += &format!(" {}", self.name(cover));
            let inside = self
                .items_in(Found { handle: cover, run: None })
                .into_iter()
                .map(|index| &self.tree.items[index]);
            let controls =
                inside.filter(|item| item.handle != cover && item.node.r#ref.is_some()).take(4);
            let controls: Vec<_> =
                controls.map(|item| tabhand_snapshot::line::brief(&item.node)).collect();
            if !controls.is_empty() {
                error.hint =
                    format!("Deal with the cover first. It holds {}.", controls.join(", "));
            }
        }
        error
    }
}
