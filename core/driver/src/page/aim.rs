//! Making sure that an element can receive input, and finding the point at which it does.

use std::time::Duration;

use serde_json::json;
use tabhand_base::{Code, Error, Result};
use tabhand_snapshot::dom::Handle;

use super::{
    Found, POLL, Page,
    script::{self, AimOptions, AimProblem, AimResult, ElementMessage, FrameOrigin, Point},
};

/// How long a target may keep moving before it is aimed at as it is.
const MOVING: Duration = Duration::from_secs(4);
/// How many alignments the script's `aim.ts` can scroll to.
const ALIGNMENTS: u32 = 3;

/// What the element is wanted for.
#[derive(Clone, Copy, PartialEq)]
pub enum Aim {
    /// A press, at its best point or at the given one within it.
    Press(Option<Point>),
    /// The same, which also arms the script's `click-guard.ts`.
    Click(Option<Point>),
    /// The pointer, which even a disabled element takes.
    Hover,
    Keys,
}

impl Aim {
    /// The message for one try.
    pub(super) fn message(self, scroll: Option<u32>, still: bool) -> ElementMessage<AimResult> {
        let position = match self {
            Self::Press(at) | Self::Click(at) => at,
            Self::Hover | Self::Keys => None,
        };
        let (enabled, keys) = (self != Self::Hover, self == Self::Keys);
        let message =
            if matches!(self, Self::Click(_)) { script::aim_and_arm } else { script::aim };
        message(AimOptions { scroll, enabled, keys, still, position })
    }
}

impl Page {
    /// Scrolls to the element if need be, waits until it can take input, and gives the point of
    /// the tab's viewport that reaches it. For keys the point means nothing.
    pub async fn aim(&mut self, handle: Handle, aim: Aim) -> Result<Point> {
        self.aim_from(handle, aim, None).await
    }

    /// As [`aim`](Self::aim), given the element's answer to the first try if it has been asked.
    pub(super) async fn aim_from(
        &mut self,
        handle: Handle,
        aim: Aim,
        mut first: Option<AimResult>,
    ) -> Result<Point> {
        let started = self.link.now();
        let (mut scrolls, mut scroll) = (0, None);
        let (reuses, mut waited) = (self.reuses(handle), false);
        loop {
            let still = aim != Aim::Keys && self.link.now() < started + MOVING;
            let aimed = self.aim_once(handle, aim, scroll.take(), still, first.take()).await?;
            if std::mem::replace(&mut waited, true) {
                self.check_not_reused(handle, reuses).await?;
            }
            match aimed.problem {
                None => {
                    if let Some(at) = aimed.resting {
                        self.stir(handle.document, at).await?;
                    }
                    let point = aimed.points.first().copied().unwrap_or(Point { x: 0.0, y: 0.0 });
                    if matches!(aim, Aim::Click(_)) {
                        self.landing = self.child_at(handle, point).await?;
                    }
                    return Ok(point);
                }
                Some(AimProblem::Moving) => {}
                Some(AimProblem::Covered | AimProblem::Outside) if scrolls < ALIGNMENTS => {
                    scroll = Some(scrolls);
                    scrolls += 1;
                }
                Some(_) if self.link.now() < self.patience => self.link.pause(POLL).await?,
                Some(problem) => {
                    let cover = Handle { document: aimed.document, element: aimed.by };
                    return Err(self.explain(handle, problem, cover).await);
                }
            }
        }
    }

    /// The point that reaches the element with no scrolling, if there is one.
    pub async fn point_in_view(&self, handle: Handle) -> Result<Option<Point>> {
        Ok(self.aim_once(handle, Aim::Hover, None, false, None).await?.points.first().copied())
    }

    async fn aim_once(
        &self,
        handle: Handle,
        aim: Aim,
        scroll: Option<u32>,
        still: bool,
        answer: Option<AimResult>,
    ) -> Result<AimResult> {
        let mut aimed = match answer {
            Some(aimed) => aimed,
            None => self.call_on(handle, aim.message(scroll, still)).await?,
        };
        aimed.document = handle.document;
        let resting = aimed.resting;
        Ok(AimResult { resting, ..self.through_frames(aimed, still, scroll.is_some()).await? })
    }

    /// Moves the pointer where it already is. `resting-pointer.ts` says why.
    async fn stir(&self, document: u32, at: Point) -> Result<()> {
        let FrameOrigin { x, y, scale } = self.origin(document).await?;
        let event = json!({ "type": "mouseMoved", "x": x + at.x * scale, "y": y + at.y * scale });
        self.link.call_all([("Input.dispatchMouseEvent", event)]).await
    }

    /// Carries points out through the frames around their document.
    async fn through_frames(
        &self,
        mut aimed: AimResult,
        still: bool,
        scrolled: bool,
    ) -> Result<AimResult> {
        for owner in self.owners(aimed.document) {
            if aimed.problem.is_some() {
                break;
            }
            aimed =
                self.call_on(owner, script::through_frame(&aimed.points, still, scrolled)).await?;
            aimed.document = owner.document;
        }
        Ok(aimed)
    }

    /// The first of a document's points that the tab's pointer can reach, in the tab's viewport.
    pub async fn reachable(&self, document: u32, points: Vec<Point>) -> Result<Option<Point>> {
        let aimed = self
            .through_frames(AimResult { points, document, ..AimResult::default() }, false, false)
            .await?;
        Ok(aimed.points.first().copied())
    }

    /// Where a document's viewport starts in the tab's, and how much it is scaled.
    pub async fn origin(&self, document: u32) -> Result<FrameOrigin> {
        let mut origin = FrameOrigin { x: 0.0, y: 0.0, scale: 1.0 };
        for owner in self.owners(document) {
            let FrameOrigin { x, y, scale } = self.call_on(owner, script::frame_origin()).await?;
            origin = FrameOrigin {
                x: x + origin.x * scale,
                y: y + origin.y * scale,
                scale: origin.scale * scale,
            };
        }
        Ok(origin)
    }

    /// The element at a point of the tab's viewport, inside any frames that have been read.
    pub async fn element_at(&mut self, mut point: Point) -> Result<Handle> {
        let Some(element) = self.call_main(script::id_at(point.x, point.y)).await? else {
            let (width, height) = self.call_main(script::viewport_size()).await?;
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
            let FrameOrigin { x, y, scale } = self.call_on(handle, script::frame_origin()).await?;
            point = Point { x: (point.x - x) / scale, y: (point.y - y) / scale };
            match self
                .link
                .outlived(self.call(document, script::id_at(point.x, point.y)).await)?
                .flatten()
            {
                Some(element) => handle = Handle { document, element },
                None => break,
            }
        }
        Ok(handle)
    }

    async fn explain(&mut self, handle: Handle, problem: AimProblem, cover: Handle) -> Error {
        let (why, hint) = match problem {
            AimProblem::Hidden => {
                ("is not visible", "Do whatever reveals it first, such as a hover or a click.")
            }
            AimProblem::Option => ("is an option of a drop-down", "Use `select` on the drop-down."),
            AimProblem::Disabled => ("is disabled", "Do whatever enables it first."),
            AimProblem::Inert => ("is inert", "Close whatever is in front of it first."),
            AimProblem::Untouchable => {
                ("ignores the pointer", "Its style has `pointer-events: none`.")
            }
            AimProblem::Outside | AimProblem::Moving => {
                ("can't be brought into view", "Do whatever reveals it first.")
            }
            AimProblem::Covered => ("is covered by", "Deal with the cover first."),
        };
        let mut error = self.refuse(handle, why).await;
        if error.code != Code::NotActionable {
            return error;
        }
        error.hint = hint.to_owned();
        if problem == AimProblem::Covered {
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
