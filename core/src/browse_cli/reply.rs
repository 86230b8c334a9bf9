//! From what `browse` prints to tabhand's results.

use base64::{Engine, prelude::BASE64_STANDARD};
use serde::de::DeserializeOwned;
use serde_json::{Value, json};
use tabhand_base::{Code, Error, Result, text::one_line};

use super::{
    failure::{drifted, quoted},
    request::{Request, files},
};
use crate::{
    Caller, Reply,
    commands::{
        act::{
            click::Clicked, drag::Dragged, fill::Filled, hover::Hovered, press::Pressed,
            scroll::Scrolled, select::Selected, type_text::Typed, upload::Uploaded,
        },
        navigate::{
            open::Navigated,
            tab::{TabClosed, TabOpened, TabSwitched, Tabs},
            viewport::Resized,
        },
        read::{eval::Evaluated, get::Got, screenshot::Picture, wait::Waited},
        session::{
            status::{BrowserStatus, Origin, SessionStatus},
            stop::Stopped,
        },
    },
    definition::Output,
    turn::Via,
};

pub(super) fn map(request: &Request, mut found: Value) -> Result<Reply> {
    mark_current_tab(&mut found);
    let done = |verb: &str| format!("{verb} (browse doesn't say what changed)");
    let page = || {
        let part = |key: &str| one_line(found[key].as_str().unwrap_or_default());
        format!("{} · {}", part("title"), part("url"))
    };
    match &request.command {
        it if it.gives::<Navigated>() => {
            check_arrival(request, &found)?;
            acted::<Navigated>(page(), Via::Browser, found)
        }
        it if it.gives::<TabOpened>() => acted::<TabOpened>(page(), Via::Browser, found),
        it if it.gives::<TabSwitched>() => {
            let text = page();
            found["active"] = true.into();
            acted::<TabSwitched>(text, Via::Browser, found)
        }
        it if it.gives::<TabClosed>() => {
            acted::<TabClosed>("closed".to_owned(), Via::Browser, found)
        }
        it if it.gives::<Tabs>() => shaped::<Tabs>(found),
        it if it.gives::<Resized>() => acted::<Resized>(done("resized"), Via::Browser, found),
        it if it.gives::<Got>() => shaped::<Got>(found),
        // Read through serde, a result of `null` would become `undefined`.
        it if it.gives::<Evaluated>() => Ok(Reply::of(&Evaluated {
            result: found.get_mut("result").map(Value::take),
            events: None,
        })),
        it if it.gives::<Waited>() => acted::<Waited>(done("waited"), Via::None, found),
        it if it.gives::<Clicked>() => acted::<Clicked>(done("clicked"), Via::Mouse, found),
        it if it.gives::<Hovered>() => acted::<Hovered>(done("hovered"), Via::Mouse, found),
        it if it.gives::<Dragged>() => acted::<Dragged>(done("dragged"), Via::Mouse, found),
        it if it.gives::<Scrolled>() => {
            for key in ["deltaX", "deltaY"] {
                found[key] =
                    (request.param(key).as_f64().unwrap_or_default().round() as i64).into();
            }
            acted::<Scrolled>(done("scrolled"), Via::Wheel, found)
        }
        it if it.gives::<Filled>() => acted::<Filled>(done("filled"), Via::Text, found),
        it if it.gives::<Typed>() => acted::<Typed>(done("typed"), Via::Keyboard, found),
        it if it.gives::<Pressed>() => acted::<Pressed>(done("pressed"), Via::Keyboard, found),
        it if it.gives::<Selected>() => acted::<Selected>(done("selected"), Via::Script, found),
        it if it.gives::<Uploaded>() => {
            found["files"] = match request.param("file") {
                Value::Array(named) => named.clone().into(),
                one => json!([one]),
            };
            acted::<Uploaded>(done("uploaded"), Via::Browser, found)
        }
        it if it.gives::<SessionStatus>() => Ok(status(&found)),
        it if it.gives::<Stopped>() => {
            let session = found["session"].as_str().unwrap_or_default().to_owned();
            Ok(Reply::of(&Stopped { stopped: found["stopped"] == true, session }))
        }
        other => Err(drifted(&format!("the result of browse {} is unknown", other.name()))),
    }
}

/// A screenshot as base64 or, if a path was given or none was wanted, in a file.
pub(super) async fn picture(request: &Request, found: &Value, caller: &Caller) -> Result<Reply> {
    let base64 = found["base64"].as_str().unwrap_or_default();
    let bytes = BASE64_STANDARD.decode(base64).unwrap_or_default();
    let kind = match bytes.as_slice() {
        [0x89, b'P', b'N', b'G', ..] => "png",
        [0xff, 0xd8, ..] => "jpeg",
        _ => return Err(drifted("browse screenshot gave neither a PNG nor a JPEG")),
    };
    let mut picture = Picture { mime_type: format!("image/{kind}"), ..Picture::default() };
    if let Some(path) = request.text("path") {
        files(caller)?.write(path, &bytes).await?;
        picture.saved = Some(path.to_owned());
    }
    if request.param("base64") == true || picture.saved.is_none() {
        picture.base64 = Some(base64.to_owned());
    }
    Ok(Reply::of(&picture))
}

/// `browse` reports success when Chrome shows its own error page.
fn check_arrival(request: &Request, found: &Value) -> Result<()> {
    if !found["url"].as_str().is_some_and(|url| url.starts_with("chrome-error:")) {
        return Ok(());
    }
    let page = request.text("url").map_or_else(|| "the page".to_owned(), quoted);
    Err(Error::new(Code::NavigationFailed, format!("{page} did not load")))
}

fn mark_current_tab(found: &mut Value) {
    let current = found["selectedTargetId"].clone();
    for key in ["pages", "tabs"] {
        let tabs = found.get_mut(key).and_then(Value::as_array_mut).into_iter().flatten();
        for tab in tabs.filter_map(Value::as_object_mut) {
            let active = tab.get("targetId") == Some(&current);
            tab.insert("active".to_owned(), active.into());
        }
    }
}

fn status(found: &Value) -> Reply {
    let text = |key: &str| found[key].as_str().unwrap_or_default().to_owned();
    let browser_connected = found["browserConnected"] == true;
    let browser = browser_connected.then(|| BrowserStatus {
        mode: text("mode"),
        target: Origin { kind: text("mode") },
        browser_pid: None,
        browser_id: None,
        url: text("url"),
        title: text("title"),
        selected_target_id: text("selectedTargetId"),
        pages: tabhand_base::json::read(&found["pages"]).unwrap_or_default(),
    });
    Reply::of(&SessionStatus {
        browser_connected,
        initialized: found["initialized"] == true,
        session: text("session"),
        pid: tabhand_base::json::read(&found["pid"]).unwrap_or_default(),
        browser,
        ..SessionStatus::default()
    })
}

/// An action's result. `browse` doesn't watch the page, so there are no changes and no events,
/// and nothing is known to have settled.
fn acted<T: Output + Default + DeserializeOwned>(
    text: String,
    via: Via,
    found: Value,
) -> Result<Reply> {
    let Reply { mut json, .. } = shaped::<T>(found)?;
    (json["text"], json["via"]) = (text.as_str().into(), json!(via));
    Ok(Reply { json, text })
}

/// `found` as the result type `T`: keys that `T` lacks are dropped, and those it adds are empty.
fn shaped<T: Output + Default + DeserializeOwned>(found: Value) -> Result<Reply> {
    let mut json = Reply::of(&T::default()).json;
    if let (Value::Object(json), Value::Object(found)) = (&mut json, found) {
        json.extend(found);
    }
    let result: T = tabhand_base::json::read(&json).map_err(|error| {
        drifted(&format!("browse gave an odd result: {}", quoted(&error.to_string())))
    })?;
    Ok(Reply::of(&result))
}
