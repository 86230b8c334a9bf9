//! Trusted pointer input.

use std::time::Duration;

use serde_json::{Value, json};
use tabhand_base::{Code, Error, Result, choices};
use tabhand_snapshot::{dom::Handle, line};

use super::{
    Aim, InputEvent, Modifiers, Page, Point, TabLink, Target, Then, Undo,
    arrival::Expected,
    keyboard,
    script::{self, AimResult, ClickOutcome},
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

pub fn moving(to: Point) -> Vec<InputEvent> {
    vec![(MOUSE, moved(to, Modifiers(0)))]
}

/// A move, presses and releases. The events go together: alone, a move would wait for a frame.
pub fn clicking(at: Point, press: Press) -> Vec<InputEvent> {
    let clicks = (1..=press.count).flat_map(|count| {
        ["mousePressed", "mouseReleased"].map(|kind| press.event(kind, at, count))
    });
    [moved(at, press.held)].into_iter().chain(clicks).map(|event| (MOUSE, event)).collect()
}

/// The browser keeps a wheel until the page has drawn a frame, so the page gets the move first all
/// the same. Sent first, the move would start a frame of its own, and the wheel would need another.
pub fn wheeling(at: Point, (x, y): (f64, f64)) -> Vec<InputEvent> {
    let wheel = json!({ "type": "mouseWheel", "x": at.x, "y": at.y, "deltaX": x, "deltaY": y });
    vec![(MOUSE, wheel), (MOUSE, moved(at, Modifiers(0)))]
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
        self.click_from(handle, Aim::Click(position), press, None, Then::More).await
    }

    /// Finds a target and clicks it, as the last step of a command. Gives its element.
    pub async fn click_target(
        &mut self,
        target: &Target,
        position: Option<Point>,
        press: Press,
    ) -> Result<Handle> {
        let (link, aim) = (self.link.clone(), Aim::Click(position));
        let mut undo = Undo::new(&link);
        if let Some(document) = self.shortcut_to(target) {
            self.disarm_later(document, &mut undo)?;
        }
        let (handle, aimed) = self.locate_and(target, aim.message(None, true)).await?;
        undo.pop();
        self.click_from(handle, aim, press, aimed, Then::Report).await.map(|()| handle)
    }

    fn disarm_later(&self, document: u32, undo: &mut Undo) -> Result<()> {
        let frame = self.frame(document)?;
        let disarm = frame.by_value(script::disarm(), Vec::new());
        undo.push_to(&frame.session, "Runtime.callFunctionOn", disarm);
        Ok(())
    }

    async fn click_from(
        &mut self,
        handle: Handle,
        aim: Aim,
        press: Press,
        mut aimed: Option<AimResult>,
        then: Then,
    ) -> Result<()> {
        let link = self.link.clone();
        for _ in 0..MOST_MISSES {
            self.forget_ahead();
            let mut undo = Undo::new(&link);
            self.disarm_later(handle.document, &mut undo)?;
            let at = self.aim_from(handle, aim, aimed.take()).await?;
            self.enter_frame(handle.document, at).await?;
            // A distant page is read along with the release, and a rebuilt element then has no name.
            let name =
                link.distance().and_then(|_| self.describe(handle)).map(|it| line::brief(&it));
            let clicking = self.click_following(handle.document, at, press, then).await;
            let Some(landing) = link.outlived(clicking)?.flatten() else { return Ok(()) };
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
            let name = name.filter(|_| self.describe(handle).is_none());
            let name = name.unwrap_or_else(|| self.name(handle));
            let why = format!("was {fate} between the press and the release, so it got no click");
            return Err(Error::new(Code::NotActionable, format!("{name} {why}"))
                .with_hint("Run `diff` to see what the press did, then click again."));
        }
        Err(self.refuse(handle, "gets out of the way whenever the pointer comes").await)
    }

    /// Clicks, and releases the button wherever the press has made the armed element go. Says how
    /// that went, if the document is still there to ask.
    async fn click_following(
        &mut self,
        document: u32,
        at: Point,
        press: Press,
        then: Then,
    ) -> Result<Option<ClickOutcome>> {
        let link = &self.link.clone();
        let mut undo = Undo::new(link);
        keyboard::hold(link, press.held, &mut undo).await?;
        // Held keys come up after the click, and the page may act on that too.
        let then = if press.held.0 == 0 { then } else { Then::More };
        let mut events = clicking(at, press);
        if press.count == 1 && press.button == Button::Left {
            events.pop();
            undo.push(MOUSE, press.event("mouseReleased", at, 1));
            let moved_to = self.give(document, events, script::follow_press(), Then::More).await?;
            let lifted = match moved_to.answer.flatten() {
                Some(point) => {
                    link.afterwards(self.reachable(document, vec![point])).await?.flatten()
                }
                None => None,
            };
            link.check().inspect_err(|error| {
                if error.code == Code::DialogOpen {
                    self.notes.push(
                        "a dialog opened before the release, so there was no click".to_owned(),
                    );
                }
            })?;
            undo.pop();
            events = vec![(MOUSE, press.event("mouseReleased", lifted.unwrap_or(at), 1))];
        }
        Ok(self.give(document, events, script::disarm(), then).await?.answer)
    }

    /// The browser routes the pointer to other processes by what it last drew, which lags behind a
    /// load or a scroll. So for a frame, the pointer moves in until the frame feels it.
    pub async fn enter_frame(&self, document: u32, at: Point) -> Result<()> {
        if self.frame(document)?.session == self.link.session {
            return Ok(());
        }
        for _ in 0..ROUTING_FRAMES {
            self.link.call_all(moving(at)).await?;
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
