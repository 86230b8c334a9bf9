//! Sending input together with the questions about it.
//!
//! Input and calls reach a page by different ways, so either may come first. The questions therefore
//! wait in the page until it has heard the input's last event. If it doesn't hear that, they are
//! let go once the browser has answered for the input.

use std::{pin::pin, time::Duration};

use futures_util::{FutureExt, future::join};
use serde::de::DeserializeOwned;
use serde_json::Value;
use tabhand_base::Result;

use super::{
    Page,
    frame::{unreadable, value_of},
    script::{self, Call, InputEnd, Message},
};

/// How long after a distant browser's answer for the input the page's own may come.
const GRACE: Duration = Duration::from_millis(10);
/// How late the answer for an event may be, once a later one has opened a dialog.
const OVERTAKEN: Duration = Duration::from_millis(100);

/// A call of the protocol's `Input` domain.
pub type InputEvent = (&'static str, Value);

/// What follows the input, and so can be sent with it.
#[derive(Clone, Copy, PartialEq)]
pub enum Then {
    /// More input, or nothing that is known.
    More,
    /// The wait for its effects.
    Settle,
    /// That wait, and straight after it the read for the result.
    Report,
}

/// What came of input.
pub struct Given<R> {
    /// The answer to the question, unless the input opened a dialog or took the document away.
    pub answer: Option<R>,
    /// How many of the events the browser answered for.
    pub taken: usize,
}

impl Page {
    /// Sends input to a document that is listening for it, and asks that document `question` once
    /// it has handled the input.
    pub async fn give<R: DeserializeOwned>(
        &mut self,
        document: u32,
        events: Vec<InputEvent>,
        question: Message<R>,
        then: Then,
    ) -> Result<Given<R>> {
        let Given { answer, taken } =
            self.send_input(document, events, question.into_call(), then).await?;
        let answer = answer.map(serde_json::from_value).transpose();
        Ok(Given { answer: answer.map_err(|error| unreadable(&error))?, taken })
    }

    async fn send_input(
        &mut self,
        document: u32,
        events: Vec<InputEvent>,
        question: Call,
        then: Then,
    ) -> Result<Given<Value>> {
        let (link, end) = (&self.link.clone(), end_of(&events));
        let Some(frame) = link.outlived(link.check().and_then(|()| self.frame(document)))? else {
            return Ok(Given { answer: None, taken: 0 });
        };
        let (session, ended) =
            (frame.session.clone(), frame.by_value(script::input_ended(), Vec::new()));
        let mut sent: Vec<_> =
            events.into_iter().map(|(method, params)| link.start(method, params)).collect();
        let reply = frame.start(link, script::after_input(end, question));
        if then != Then::More {
            self.measure_ahead(document, end);
        }
        let mut taken = 0;
        let answering = async {
            for event in &mut sent {
                link.finish(event).await??;
                taken += 1;
            }
            let mut answer = pin!(link.afterwards(value_of(link, reply)));
            let prompt = match link.distance() {
                Some(_) => link.within(GRACE, &mut answer).await,
                None => (&mut answer).now_or_never(),
            };
            if let Some(answer) = prompt {
                return answer;
            }
            link.connection.notify(&session, "Runtime.callFunctionOn", ended);
            answer.await
        };
        let (answer, ()) = join(answering, self.read_ahead(then)).await;
        if answer.is_err() && link.distance().is_some() {
            // Word of a dialog can overtake the answers for the events before it.
            for event in sent.into_iter().skip(taken) {
                let Some(Ok(_)) = link.within(OVERTAKEN, event).await else { break };
                taken += 1;
            }
        }
        Ok(Given { answer: link.outlived(answer)?.flatten(), taken })
    }
}

/// The event by which the page can tell that it has had all of `events`.
fn end_of(events: &[InputEvent]) -> Option<InputEnd> {
    let in_page = |(method, params): &InputEvent| match params["type"].as_str().unwrap_or(method) {
        "mouseMoved" => Some("pointermove"),
        "mousePressed" => Some("pointerdown"),
        "mouseReleased" => Some("pointerup"),
        "mouseWheel" => Some("wheel"),
        "keyUp" => Some("keyup"),
        "Input.insertText" => Some("input"),
        _ => None,
    };
    let wheel = events.iter().find(|it| in_page(it) == Some("wheel"));
    let event = in_page(wheel.or(events.last())?)?;
    Some(InputEnd { event, count: events.iter().filter(|it| in_page(it) == Some(event)).count() })
}
