//! Moves a slider or a spin button to a number, with trusted keys and the pointer.
//!
//! Applications commit a slider's value when a key or the button is released, so both stay down
//! for as long as the value is on its way.

use std::time::Duration;

use tabhand_base::Result;
use tabhand_snapshot::dom::Handle;

use super::{
    Page, Point,
    keyboard::Repeating,
    mouse::{Drag, Press},
    script::{self, InputKind, Slider},
};

/// Pairs of keys: the one that lowers the number, and the one that raises it.
type Keys = [&'static str; 2];
const SIDEWAYS: Keys = ["ArrowLeft", "ArrowRight"];
const UPRIGHT: Keys = ["ArrowDown", "ArrowUp"];
const PAGES: Keys = ["PageDown", "PageUp"];

/// A goal more steps away than this is approached by a faster way first.
const FAR: f64 = 40.0;
const MOST_STEPS: u32 = 2000;
/// The distances, in pixels, by which a thumb is pulled until it responds.
const PROBES: [f64; 6] = [24.0, -24.0, 96.0, -96.0, 384.0, -384.0];
const MOST_CORRECTIONS: u32 = 12;

/// How a walk by keys ended.
#[derive(PartialEq)]
enum Walk {
    /// At the goal, or as near as these keys get.
    Done,
    /// The keys work, but the goal is many steps away.
    Far,
    /// The keys did nothing.
    Ignored,
}

struct Mover<'a> {
    page: &'a Page,
    handle: Handle,
    goal: f64,
    state: Slider,
    keys: Repeating<'a>,
}

/// Moves the control, which has the focus, as near to `goal` as it goes. Says whether that took
/// keys, and not the pointer alone.
pub async fn set(page: &mut Page, handle: Handle, goal: f64) -> Result<bool> {
    let state = page.call_on(handle, script::read_slider(None)).await?;
    let expected = page.expect_on(handle, InputKind::Keys).await?;
    let mut mover = Mover { page, handle, goal, state, keys: Repeating::new(&page.link) };
    if mover.is_there() && !state.native {
        return Ok(true);
    }
    let by_keys = mover.go().await?;
    let is_stuck = !mover.is_there() && mover.state.now == state.now && !by_keys;
    drop(mover);
    if is_stuck || state.native {
        page.confirm(expected).await?;
    }
    if is_stuck {
        return Err(page.refuse(handle, "moves for neither the keyboard nor the pointer").await);
    }
    Ok(by_keys)
}

impl Mover<'_> {
    /// Says whether the keys had any effect.
    async fn go(&mut self) -> Result<bool> {
        let (mut arrows, other) =
            if self.state.vertical { (UPRIGHT, SIDEWAYS) } else { (SIDEWAYS, UPRIGHT) };
        if self.state.reversed {
            arrows.reverse();
        }
        if self.state.native {
            self.step_onto(arrows).await?;
        }
        let mut walk = self.walk(arrows, FAR).await?;
        if walk == Walk::Ignored {
            arrows = other;
            walk = self.walk(arrows, FAR).await?;
        }
        if walk != Walk::Done && !self.pull().await? && walk == Walk::Far {
            self.walk(PAGES, f64::INFINITY).await?;
        }
        if walk == Walk::Far {
            self.walk(arrows, f64::INFINITY).await?;
        }
        self.keys.release().await?;
        // A range works by either, so its application may listen for the pointer alone.
        if self.state.native && walk != Walk::Ignored && self.pull().await? {
            self.walk(arrows, f64::INFINITY).await?;
            self.keys.release().await?;
        }
        Ok(walk != Walk::Ignored)
    }

    fn is_there(&self) -> bool {
        (self.state.now - self.goal).abs() <= self.goal.abs() * 1e-12
    }

    /// Reads the control once it has responded, and gives how far its number moved.
    async fn response(&mut self) -> Result<f64> {
        let before = self.state.now;
        self.state = self.page.call_on(self.handle, script::read_slider(Some(before))).await?;
        Ok(self.state.now - before)
    }

    /// Stepping all the way would tell the page of every number in between. So a range input is
    /// first put, with no event, beside the goal, and one key does the rest.
    async fn step_onto(&mut self, arrows: Keys) -> Result<()> {
        let before = self.state.now;
        let preset = self.page.call_on(self.handle, script::preset_range(self.goal)).await?;
        (self.goal, self.state.now) = (preset.goal, preset.now);
        self.keys.strike(arrows[usize::from(preset.goal > preset.now)]).await?;
        if self.response().await? == 0.0 {
            self.page.call_on(self.handle, script::restore_range(before)).await?;
            self.state = self.page.call_on(self.handle, script::read_slider(None)).await?;
        }
        Ok(())
    }

    /// Steps towards the goal, unless that turns out to be more than `most` steps away.
    async fn walk(&mut self, mut keys: Keys, most: f64) -> Result<Walk> {
        for steps in 0..MOST_STEPS {
            if self.is_there() {
                break;
            }
            let gap = self.goal - self.state.now;
            self.keys.strike(keys[usize::from(gap > 0.0)]).await?;
            let moved = self.response().await?;
            let left = gap - moved;
            if moved == 0.0 {
                return Ok(if steps == 0 { Walk::Ignored } else { Walk::Done });
            } else if moved * gap < 0.0 {
                if steps > 0 {
                    break;
                }
                keys.reverse();
            } else if left * gap < 0.0 {
                // The goal lies between two steps.
                if left.abs() > gap.abs() {
                    self.keys.strike(keys[usize::from(left > 0.0)]).await?;
                    self.response().await?;
                }
                break;
            } else if left / moved > most {
                return Ok(Walk::Far);
            }
        }
        Ok(Walk::Done)
    }

    /// Takes hold of the thumb, pulls it to the goal and lets go. False if it can't be reached.
    async fn pull(&mut self) -> Result<bool> {
        let (page, document) = (self.page, self.handle.document);
        // A key that the control ignored may have scrolled the page.
        self.state = page.call_on(self.handle, script::read_slider(None)).await?;
        let Some(thumb) = self.state.thumb else { return Ok(false) };
        let Some(from) = page.reachable(document, vec![thumb]).await? else { return Ok(false) };
        page.enter_frame(document, from).await?;
        let mut drag = Drag::start(&page.link, from, Press::default()).await?;
        self.state = page.call_on(self.handle, script::read_slider(None)).await?;
        let Slider { now: start, vertical, .. } = self.state;
        let at = |by: f64| match vertical {
            true => Point { y: from.y - by, ..from },
            false => Point { x: from.x + by, ..from },
        };
        let mut pulled = 0.0;
        for probe in PROBES {
            if self.is_there() || self.state.now != start {
                break;
            }
            pulled = probe * (self.goal - start).signum();
            drag.glide(at(pulled), 2, Duration::ZERO).await?;
            self.response().await?;
        }
        for _ in 0..MOST_CORRECTIONS {
            if self.is_there() || self.state.now == start {
                break;
            }
            pulled *= (self.goal - start) / (self.state.now - start);
            drag.glide(at(pulled.clamp(-1e4, 1e4)), 1, Duration::ZERO).await?;
            self.response().await?;
        }
        drag.finish(page, document).await?;
        self.state = page.call_on(self.handle, script::read_slider(None)).await?;
        Ok(true)
    }
}
