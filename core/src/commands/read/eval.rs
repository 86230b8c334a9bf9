//! `eval`.

use tabhand_driver::{
    cdp::{self, Failure},
    event::Event,
    page::{PLAIN_VALUE, SCRATCH, TabLink, Undo},
};

use crate::{commands::prelude::*, definition::shown_value};

definitions! {
    /// Run JavaScript in the page and give its value, awaiting a promise.
    struct Eval {
        /// The script.
        expression: String,
    }
}

results! {
    /// The result of `eval`.
    struct Evaluated {
        ;
        /// The script's value; absent for `undefined`.
        result?: Value,
        /// The dialog that the script opened. It has no value until that is answered.
        events?: Vec<Event>,
    }
}

impl Output for Evaluated {
    fn text(&self) -> String {
        match (&self.events, &self.result) {
            (Some(events), _) => events.iter().map(Event::line).collect::<Vec<_>>().join("\n"),
            (None, Some(value)) => shown_value(value),
            (None, None) => "undefined".to_owned(),
        }
    }
}

pub(crate) async fn eval(turn: &mut Turn<'_>, call: Eval) -> Result<Evaluated> {
    turn.awaited = Some("the script".to_owned());
    let link = turn.page()?.link.clone();
    link.check()?;
    link.wake().await?;
    let mut undo = Undo::new(&link);
    undo.push("Runtime.releaseObjectGroup", json!({ "objectGroup": SCRATCH }));
    match evaluate(&link, &call.expression).await {
        Err(error) if error.code == Code::DialogOpen => {
            let dialog = link.watch.with(|state| state.blocker(&link.id)?.dialog.clone());
            Ok(Evaluated { result: None, events: Some(dialog.into_iter().collect()) })
        }
        result => Ok(Evaluated { result: result?, events: None }),
    }
}

pub(crate) async fn evaluate(link: &TabLink, script: &str) -> Result<Option<Value>> {
    // As in a console, `{a: 1}` is an object, and `await` and `return` work at the top.
    let object = script.trim_start().starts_with('{').then(|| format!("({script}\n)"));
    let body = script.contains("return").then(|| format!("(async () => {{{script}\n}})()"));
    let mut expression = script.to_owned();
    if object.is_some() || body.is_some() {
        for candidate in [object, Some(script.to_owned()), body].into_iter().flatten() {
            let compile =
                json!({ "expression": candidate, "sourceURL": "", "persistScript": false });
            if ask(link, "Runtime.compileScript", compile).await.is_ok() {
                expression = candidate;
                break;
            }
        }
    }
    let params = json!({ "expression": expression, "replMode": true, "awaitPromise": true, "userGesture": true, "objectGroup": SCRATCH });
    let mut remote = ask(link, "Runtime.evaluate", params).await?;
    if let Some(id) = remote["objectId"].as_str().filter(|_| remote["type"] != "symbol") {
        let params = json!({ "objectId": id, "functionDeclaration": PLAIN_VALUE, "awaitPromise": true, "returnByValue": true });
        remote = ask(link, "Runtime.callFunctionOn", params).await?;
    }
    let described = remote.get("description").cloned();
    Ok(remote.get_mut("value").map(Value::take).or(described))
}

async fn ask(link: &TabLink, method: &'static str, params: Value) -> Result<Value> {
    let mut answer: Value =
        link.finish(link.start(method, params)).await?.map_err(|failure| match failure {
            Failure::Refused { message, .. } => Error::new(
                Code::ScriptError,
                format!("the script gave no value: {}", text::one_line(&message)),
            )
            .with_hint("If it navigated, `diff` shows the new page."),
            closed => closed.into(),
        })?;
    match answer.get("exceptionDetails") {
        Some(details) => {
            let thrown = link.watch.with(|state| state.secrets.mask(cdp::thrown(details)));
            Err(Error::new(Code::ScriptError, text::one_line(&text::clip(&thrown, 2000))))
        }
        None => Ok(answer["result"].take()),
    }
}
