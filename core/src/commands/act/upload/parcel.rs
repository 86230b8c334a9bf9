//! The files of one upload, and how they get to the browser.
//!
//! The protocol takes only paths, and the browser opens them on its own machine. So it is first
//! asked what it finds there. One that is in the cloud, a container or a snap finds nothing, or
//! another file, and is sent the bytes.

use base64::{Engine, engine::general_purpose::STANDARD};
use futures_util::future::try_join_all;
use tabhand_base::ports::{Files, UploadFile, UploadSource};
use tabhand_driver::page::{SENT_FILES, TabLink};

use super::remote_object::{call_on, in_own_world};
use crate::commands::prelude::*;

/// The most that one upload sends as bytes. The page holds them all in memory.
const LARGEST_SENT: u64 = 100 << 20;
const PIECE: usize = 256 << 10;
/// How many pieces are on their way at once, so that a distant browser is kept busy.
const WINDOW: usize = 16;
/// File systems round the time of a change differently.
const TIME_TOLERANCE_MS: f64 = 1000.0;

const NEW_INPUT: &str = "function () {
    return Object.assign(document.createElement('input'), { type: 'file', multiple: true });
}";
const DESCRIBE_FILES: &str = "function () {
    return Promise.all([...this.files].map(async (it) => ({
        type: it.type, size: it.size, modified: it.lastModified,
        readable: await (it.size ? it.slice(0, 1) : it).arrayBuffer().then(() => true, () => false),
    })));
}";

/// What the browser finds at a path. It knows the type by the name, even if nothing is there.
#[derive(Default, Deserialize)]
struct Found {
    r#type: String,
    size: u64,
    modified: f64,
    readable: bool,
}

impl Found {
    fn is(&self, file: &UploadFile) -> bool {
        let is_alike = |time: u64| {
            self.size == file.size && (self.modified - time as f64).abs() < TIME_TOLERANCE_MS
        };
        self.readable && file.modified.is_none_or(is_alike)
    }
}

pub(super) struct Parcel {
    pub sources: Vec<UploadSource>,
    /// The files themselves, if the browser can't open them.
    contents: Option<Vec<Content>>,
}

struct Content {
    /// The `Description` of `sent-files.ts`.
    description: Value,
    bytes: Vec<u8>,
}

impl Parcel {
    /// Asks the browser, in the document of `near`, whether it can open `sources`, and else reads them.
    pub async fn pack(
        page: &Page,
        near: Handle,
        sources: Vec<UploadSource>,
        disk: &dyn Files,
    ) -> Result<Self> {
        let samples: Vec<_> = sources.iter().filter_map(|source| source.files.first()).collect();
        let found = look_at(page, near, samples.iter().map(|it| it.path.clone()).collect()).await?;
        if found.len() == samples.len() && found.iter().zip(samples).all(|(it, file)| it.is(file)) {
            return Ok(Self { sources, contents: None });
        }
        let files: Vec<_> = sources.iter().flat_map(|source| &source.files).collect();
        if files.iter().map(|file| file.size).sum::<u64>() > LARGEST_SENT {
            let message = format!(
                "the browser can't open files on this machine, and at most {} MiB can be sent to it",
                LARGEST_SENT >> 20
            );
            return Err(Error::new(Code::LimitExceeded, message)
                .with_hint("Upload less at a time, or use a browser that tabhand launches."));
        }
        let names = files.iter().map(|file| placeholder(file)).collect();
        let mut kinds = look_at(page, near, names).await?.into_iter();
        let mut contents = Vec::new();
        for UploadFile { path, name, modified, .. } in files {
            let kind = kinds.next().unwrap_or_default().r#type;
            let description = json!({ "name": name, "type": kind, "modified": modified });
            contents.push(Content { description, bytes: disk.read(path, LARGEST_SENT).await? });
        }
        Ok(Self { sources, contents: Some(contents) })
    }

    /// Whether the browser gets the bytes, not the paths.
    pub fn is_sent(&self) -> bool {
        self.contents.is_some()
    }

    /// The paths to tell the browser. If the bytes are sent, they lead nowhere.
    pub fn paths(&self) -> Vec<String> {
        match self.is_sent() {
            true => self.sources.iter().flat_map(|it| &it.files).map(placeholder).collect(),
            false => self.sources.iter().map(|source| source.path.clone()).collect(),
        }
    }

    /// Sends the bytes, if they are needed, to the page of the remote object `element`. Gives the
    /// object of `sent-files.ts` that holds them there.
    pub async fn send(
        &self,
        link: &TabLink,
        session: &str,
        element: &str,
    ) -> Result<Option<String>> {
        let Some(contents) = &self.contents else { return Ok(None) };
        let (_, element) = in_own_world(link, session, json!({ "objectId": element })).await?;
        let holder = run(link, session, call_on(&element, SENT_FILES)).await?;
        let holder = holder["objectId"].as_str().unwrap_or_default().to_owned();
        // Calls are sent at once, and the page runs them in that order.
        let mut sent = Vec::new();
        for Content { description, bytes } in contents {
            for piece in bytes.chunks(PIECE) {
                let append = method(&holder, "append", STANDARD.encode(piece).into());
                sent.push(run(link, session, append));
                if sent.len() >= WINDOW {
                    try_join_all(std::mem::take(&mut sent)).await?;
                }
            }
            sent.push(run(link, session, method(&holder, "finishFile", description.clone())));
        }
        try_join_all(sent).await?;
        Ok(Some(holder))
    }
}

/// A path with the file's name, at which no machine has anything.
fn placeholder(file: &UploadFile) -> String {
    format!("/tabhand-sends-the-bytes/{}", file.name)
}

/// The parameters of the `Runtime.callFunctionOn` that calls one method of `object`.
pub(super) fn method(object: &str, name: &str, argument: Value) -> Value {
    let mut call = call_on(object, &format!("function (it) {{ this.{name}(it); }}"));
    call["arguments"] = json!([{ "value": argument }]);
    call
}

/// Sends a `Runtime.callFunctionOn` at once. The future gives its result, and fails if it threw.
pub(super) fn run<'a>(
    link: &'a TabLink,
    session: &str,
    call: Value,
) -> impl Future<Output = Result<Value>> + use<'a> {
    let sent = link.connection.send(session, "Runtime.callFunctionOn", call);
    async move {
        let mut answer = link.finish(sent).await??;
        if answer.get("exceptionDetails").is_none() {
            return Ok(answer["result"].take());
        }
        let cause = one_line(&clip(answer["result"]["description"].as_str().unwrap_or(""), 200));
        Err(Error::new(Code::ScriptError, format!("the page can't be given the files: {cause}"))
            .with_hint("Reload the page, and try again."))
    }
}

/// What the browser finds at `paths`, or nothing if it refuses to look. It is asked through an input
/// that the page can't see.
async fn look_at(page: &Page, near: Handle, paths: Vec<String>) -> Result<Vec<Found>> {
    let (link, (session, object)) = (&page.link, page.remote(near).await?);
    let input = run(link, &session, call_on(&object, NEW_INPUT)).await?["objectId"].take();
    let given = json!({ "objectId": input, "files": paths });
    if link.finish(link.connection.send(&session, "DOM.setFileInputFiles", given)).await?.is_err() {
        return Ok(Vec::new());
    }
    let mut describe = call_on(input.as_str().unwrap_or_default(), DESCRIBE_FILES);
    (describe["awaitPromise"], describe["returnByValue"]) = (true.into(), true.into());
    let found = run(link, &session, describe).await?["value"].take();
    Ok(serde_json::from_value(found).unwrap_or_default())
}
