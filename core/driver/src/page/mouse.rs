//! Trusted pointer input.

use std::time::Duration;

use serde_json::{Value, json};
use tabhand_base::{Code, Error, Result, choices};
use tabhand_snapshot::dom::Handle;

use super::{
    Aim, Modifiers, Page, Point, TabLink, Undo,
    arrival::Expected,
    keyboard,
    script::{self, ClickOutcome},
};

const MOUSE: &str = "Input.dispatchMouseEvent";
/// How many times a press may be stopped for missing its element before that is an error.
const MOST_MISSES: u32 = 8;
/// How many frames the browser gets to start sending the pointer to a frame's process.
const ROUTING_FRAMES: u32 = 30;
/// How many frames a drag may wait at its end for the page's animations.
const LINGERING_FRAMES: u32 = 30;

choices! {
    enum Button { Left, Middle, Right }
}

/// How to click.
#[derive(Clone, Copy)]
pub struct Press {
    pub button: Button,
    pub count: u32,
    pub held: Modifiers,
}

impl Default for Press {
    fn default() -> Self {
        Self { button: Button::Left, count: 1, held: Modifiers(0) }
    }
}

impl Press {
    fn event(self, kind: &str, at: Point, count: u32) -> Value {
        let mask = match self.button {
            _ if kind == "mouseReleased" => 0,
            Button::Left => 1,
            Button::Right => 2,
            Button::Middle => 4,
        };
        json!({
            "type": kind, "x": at.x, "y": at.y, "button": self.button, "buttons": mask,
            "clickCount": count, "modifiers": self.held.0, "force": if mask == 0 { 0.0 } else { 0.5 },
        })
    }
}

fn moved(to: Point, held: Modifiers) -> Value {
    json!({ "type": "mouseMoved", "x": to.x, "y": to.y, "modifiers": held.0 })
}

pub async fn move_to(link: &TabLink, to: Point) -> Result<()> {
    link.call_all([(MOUSE, moved(to, Modifiers(0)))]).await
}

/// Moves, presses and releases. The events go together: alone, a move would wait for a frame.
pub async fn click(link: &TabLink, at: Point, press: Press) -> Result<()> {
    let mut undo = Undo::new(link);
    keyboard::hold(link, press.held, &mut undo).await?;
    let clicks = (1..=press.count).flat_map(|count| {
        ["mousePressed", "mouseReleased"].map(|kind| press.event(kind, at, count))
    });
    link.call_all([moved(at, press.held)].into_iter().chain(clicks).map(|event| (MOUSE, event)))
        .await
}

pub async fn wheel(link: &TabLink, at: Point, (x, y): (f64, f64)) -> Result<()> {
    let wheel = json!({ "type": "mouseWheel", "x": at.x, "y": at.y, "deltaX": x, "deltaY": y });
    link.call_all([(MOUSE, moved(at, Modifiers(0))), (MOUSE, wheel)]).await
}

impl Page {
    /// Clicks the element, and nothing else: a press that would land elsewhere is stopped in the
    /// page and aimed again.
    pub async fn click(
        &mut self,
        handle: Handle,
        position: Option<Point>,
        press: Press,
    ) -> Result<()> {
        let link = self.link.clone();
        for _ in 0..MOST_MISSES {
            let frame = self.frame(handle.document)?;
            let mut undo = Undo::new(&link);
            let disarm = frame.by_value(script::disarm(), Vec::new());
            undo.push_to(&frame.session, "Runtime.callFunctionOn", disarm);
            let at = self.aim(handle, Aim::Click(position)).await?;
            self.enter_frame(handle.document, at).await?;
            link.outlived(self.click_following(handle.document, at, press).await)?;
            let disarming = self.call(handle.document, script::disarm());
            let Some(landing) = link.afterwards(disarming).await? else { return Ok(()) };
            undo.pop();
            let fate = match landing {
                ClickOutcome::Landed => return Ok(()),
                ClickOutcome::Unheard => {
                    return self.confirm(Expected::in_document(handle.document)).await;
                }
                ClickOutcome::Missed => continue,
                ClickOutcome::Disabled => "disabled",
                ClickOutcome::Rebuilt => "rebuilt",
            };
            // A rebuilt element would be gone from a fresh read, and have no name.
            let why = format!("was {fate} between the press and the release, so it got no click");
            return Err(Error::new(Code::NotActionable, format!("{} {why}", self.name(handle)))
                .with_hint("Run `diff` to see what the press did, then click again."));
        }
        Err(self.refuse(handle, "gets out of the way whenever the pointer comes").await)
    }

    /// Clicks, and releases the button wherever the press has made the armed element go.
    async fn click_following(&mut self, document: u32, at: Point, press: Press) -> Result<()> {
        if press.count > 1 || press.button != Button::Left {
            return click(&self.link, at, press).await;
        }
        let link = &self.link.clone();
        let mut undo = Undo::new(link);
        keyboard::hold(link, press.held, &mut undo).await?;
        undo.push(MOUSE, press.event("mouseReleased", at, 1));
        let down = [moved(at, press.held), press.event("mousePressed", at, 1)];
        let pressed = link.call_all(down.map(|event| (MOUSE, event))).await;
        if pressed.as_ref().is_err_and(|error| error.code == Code::DialogOpen) {
            self.notes.push("a dialog opened before the release, so there was no click".to_owned());
        }
        pressed?;
        let moved_to: Option<Point> =
            link.afterwards(self.call(document, script::follow_press())).await?.flatten();
        let lifted = match moved_to {
            Some(point) => link.afterwards(self.reachable(document, vec![point])).await?.flatten(),
            None => None,
        };
        link.check()?;
        undo.pop();
        link.call_all([(MOUSE, press.event("mouseReleased", lifted.unwrap_or(at), 1))]).await
    }

    /// The browser routes the pointer to other processes by what it last drew, which lags behind a
    /// load or a scroll. So for a frame, the pointer moves in until the frame feels it.
    pub async fn enter_frame(&self, document: u32, at: Point) -> Result<()> {
        if self.frame(document)?.session == self.link.session {
            return Ok(());
        }
        for _ in 0..ROUTING_FRAMES {
            move_to(&self.link, at).await?;
            if self.call(document, script::is_hovered()).await? {
                break;
            }
            self.call(self.main, script::next_frame()).await?;
        }
        Ok(())
    }
}

/// A drag under way. Dropping it lets go of the button.
pub struct Drag<'a> {
    link: &'a TabLink,
    undo: Undo<'a>,
    press: Press,
    at: Point,
    /// The data of the browser's own drag and drop, once the page has started that.
    native: Option<Value>,
}

impl<'a> Drag<'a> {
    pub async fn start(link: &'a TabLink, at: Point, press: Press) -> Result<Self> {
        link.tab(|tab| tab.drag = None);
        let mut undo = Undo::new(link);
        // Left to itself, the browser would hand a native drag to the desktop.
        undo.push("Input.setInterceptDrags", json!({ "enabled": false }));
        undo.push(MOUSE, press.event("mouseReleased", at, 1));
        let intercept = ("Input.setInterceptDrags", json!({ "enabled": true }));
        link.call_all([
            intercept,
            (MOUSE, moved(at, press.held)),
            (MOUSE, press.event("mousePressed", at, 1)),
        ])
        .await?;
        Ok(Self { link, undo, press, at, native: None })
    }

    pub async fn glide(&mut self, to: Point, steps: u32, delay: Duration) -> Result<()> {
        let from = self.at;
        for step in 1..=steps {
            let part = f64::from(step) / f64::from(steps);
            self.step(Point {
                x: from.x + (to.x - from.x) * part,
                y: from.y + (to.y - from.y) * part,
            })
            .await?;
            if !delay.is_zero() {
                self.link.pause(delay).await?;
            }
        }
        Ok(())
    }

    async fn step(&mut self, to: Point) -> Result<()> {
        self.at = to;
        self.notice_native().await?;
        if self.native.is_some() {
            return self.native_event("dragOver").await;
        }
        self.undo.pop();
        self.undo.push(MOUSE, self.press.event("mouseReleased", to, 1));
        self.link.call_all([(MOUSE, self.press.event("mouseMoved", to, 0))]).await
    }

    async fn notice_native(&mut self) -> Result<()> {
        let Some(data) = self.link.tab(|tab| tab.drag.take()).flatten() else { return Ok(()) };
        self.native = Some(data);
        self.undo.pop();
        self.undo.push("Input.cancelDragging", json!({}));
        self.native_event("dragEnter").await
    }

    async fn native_event(&self, kind: &str) -> Result<()> {
        let event = json!({ "type": kind, "x": self.at.x, "y": self.at.y, "data": self.native });
        self.link.call_all([("Input.dispatchDragEvent", event)]).await
    }

    /// Drops, and says whether it was the browser's own drag and drop. The page gets a frame first:
    /// it may only now be starting that. A list whose rows are still making way ignores the pointer,
    /// so the drag lingers until they have.
    pub async fn finish(mut self, page: &Page, document: u32) -> Result<bool> {
        for frames in 0..LINGERING_FRAMES {
            let animating = page.call(document, script::is_animating()).await?;
            if animating || frames > 0 {
                self.step(self.at).await?;
            }
            if !animating {
                break;
            }
        }
        self.notice_native().await?;
        if self.native.is_some() {
            self.native_event("dragOver").await?;
            self.undo.pop();
            return self.native_event("drop").await.map(|()| true);
        }
        self.undo.pop();
        self.link.call_all([(MOUSE, self.press.event("mouseReleased", self.at, 1))]).await?;
        Ok(false)
    }
}
