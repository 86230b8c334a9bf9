//! Starting the wait for effects, and the read after it, before the input has been answered for.

use std::time::Duration;

use serde_json::Value;

use super::Reading;
use crate::page::{
    Page, Then,
    frame::Reply,
    script::{self, ActivityQuestion, InputEnd, Span},
};

/// The least time that a page gets to handle input and draw a frame, before a read is sent ahead.
const LEAD: Duration = Duration::from_millis(25);

/// The first question of the wait, which went with the input.
pub(super) struct Ahead {
    pub document: u32,
    pub sent: Duration,
    /// An `Activity`.
    pub activity: Reply<Value>,
    /// What was read after the page had answered that question.
    pub reading: Option<Reading>,
}

impl Page {
    /// Asks for the document's activity after input that has just been sent.
    pub(in crate::page) fn measure_ahead(&mut self, document: u32, end: Option<InputEnd>) {
        let is_wheel = end.is_some_and(|end| end.event == "wheel");
        let span = if is_wheel { Span::ScrollFrame } else { Span::NextFrame };
        let question =
            ActivityQuestion { span, with_earlier: false, is_load: false, patience: 0.0 };
        let message = script::after_input(end, script::measure_activity(question).into_call());
        self.actions.ahead = self.frames.get(&document).map(|frame| Ahead {
            document,
            sent: self.link.now(),
            activity: frame.start(&self.link, message),
            reading: None,
        });
    }

    /// Reads a distant page on the guess that the input's effects will have ended in one frame.
    ///
    /// A read has calls that can't be made to wait in the page, so it is sent a little after the
    /// input. The page says whether it came too early all the same, and it is then made again.
    pub(in crate::page) async fn read_ahead(&mut self, then: Then) {
        let link = self.link.clone();
        // Another frame couldn't tell whether the top one's messages had reached it by then.
        let is_alone = self.followed() == [self.main] && self.actions.ahead.is_some();
        let Some(round_trip) = link.distance().filter(|_| then == Then::Report && is_alone) else {
            return;
        };
        let reading = async {
            link.pause(LEAD.max(round_trip / 3)).await?;
            self.read_on_trial().await
        };
        // Whatever made it fail will also stop the wait, which knows what to do about that.
        let reading = link.unless_navigating(reading).await.and_then(|it| it.ok()?);
        if let Some(ahead) = &mut self.actions.ahead {
            ahead.reading = reading;
        }
    }

    /// Drops what was asked along with the last input, since the wait for effects won't follow it.
    pub fn forget_ahead(&mut self) {
        self.actions.ahead = None;
    }
}
