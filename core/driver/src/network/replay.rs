//! Serving a session from a HAR file.
//!
//! A site answers the same address differently once something has been saved. So a read gets what
//! was recorded between the last write that has been replayed and the next one.

use std::{collections::HashSet, sync::Arc};

use base64::{Engine, engine::general_purpose::STANDARD};
use serde::Deserialize;
use serde_json::Value;
use tabhand_base::{Code, Error, Result, encoding, text};

use super::{Answer, Asked, Outcome, header, routes::is_header};

/// These describe the body as it was sent, and the file holds it decoded.
const OF_TRANSFER: [&str; 3] = ["content-encoding", "content-length", "transfer-encoding"];

/// The requests of a HAR file, in the order that they were sent.
pub struct Archive(Vec<Recorded>);

struct Recorded {
    method: String,
    url: String,
    /// Absent if the file doesn't have it, and then any will do.
    body: Option<String>,
    /// Absent if the file lacks the response's body.
    outcome: Option<Outcome>,
}

#[derive(Deserialize)]
struct File {
    log: Log,
}

#[derive(Deserialize)]
struct Log {
    entries: Vec<Entry>,
}

#[derive(Deserialize)]
struct Entry {
    request: Request,
    response: Response,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Request {
    method: String,
    url: String,
    headers: Option<Vec<Header>>,
    post_data: Option<Content>,
}

#[derive(Deserialize)]
struct Response {
    status: f64,
    headers: Option<Vec<Header>>,
    content: Option<Content>,
    #[serde(rename = "redirectURL")]
    redirect_url: Option<String>,
}

#[derive(Deserialize)]
struct Header {
    name: String,
    value: String,
}

#[derive(Default, Deserialize)]
#[serde(rename_all = "camelCase")]
struct Content {
    size: Option<f64>,
    mime_type: Option<String>,
    text: Option<String>,
    encoding: Option<String>,
    /// Playwright's name for a file beside the HAR file that holds the body.
    #[serde(rename = "_file")]
    file: Option<String>,
    #[serde(rename = "_missing")]
    missing: Option<String>,
}

/// Reads the file of that name from beside the HAR file.
type Beside<'a> = &'a dyn Fn(&str) -> Result<Vec<u8>>;

impl Archive {
    pub fn read(path: &str, bytes: &[u8], beside: Beside) -> Result<Self> {
        let invalid = |why: String| {
            let message = format!("{} is not a HAR file: {why}", text::quote(path));
            Error::new(Code::InvalidInput, message)
                .with_hint("Give a file from `network har`, Playwright or a browser's tools.")
        };
        if bytes.starts_with(b"PK") {
            return Err(invalid("it is a zip archive; unpack it, and name the .har in it".into()));
        }
        let text = encoding::repair(encoding::decode_strictly(path, bytes)?);
        let json: Value = serde_json::from_str(&text)
            .map_err(|error| invalid(format!("line {} is not JSON", error.line())))?;
        let file: File = tabhand_base::json::read(&json).map_err(|it| invalid(it.to_string()))?;
        if file.log.entries.is_empty() {
            return Err(invalid("it has no entries".into()));
        }
        let recorded = file.log.entries.into_iter().enumerate().map(|(index, entry)| {
            entry.recorded(beside).map_err(|why| invalid(format!("log.entries[{index}]: {why}")))
        });
        recorded.collect::<Result<_>>().map(Self)
    }
}

impl Entry {
    fn recorded(self, beside: Beside) -> Result<Recorded, String> {
        let Self { request, response } = self;
        let mut url = url::Url::parse(&request.url).map_err(|it| format!("its URL: {it}"))?;
        url.set_fragment(None);
        let sent = request.post_data.unwrap_or_default().bytes(beside)?;
        let sent = sent.and_then(|it| String::from_utf8(it).ok()).filter(|it| !it.is_empty());
        let body = sent.map(|it| comparable(&it, &listed(request.headers)));
        let outcome = response.outcome(&request.method, beside)?;
        Ok(Recorded { method: request.method.to_uppercase(), url: url.into(), body, outcome })
    }
}

impl Response {
    fn outcome(self, method: &str, beside: Beside) -> Result<Option<Outcome>, String> {
        let status = match u16::try_from(self.status as i64) {
            Ok(304) => return Ok(None),
            Ok(status @ 200..=599) => status,
            _ => return Ok(Some(Outcome::Abort)),
        };
        let (mut headers, content) = (listed(self.headers), self.content.unwrap_or_default());
        let redirect = self.redirect_url.filter(|it| is_header("location", it) && !it.is_empty());
        if header(&headers, "location").is_none() {
            headers.extend(redirect.map(|it| ("Location".to_owned(), it)));
        }
        let is_redirect = status / 100 == 3 && header(&headers, "location").is_some();
        let had_one = content.missing.is_some() || content.size.is_some_and(|size| size > 0.0);
        let body = match content.bytes(beside)? {
            None if had_one && !is_redirect && method != "HEAD" => return Ok(None),
            body => body.unwrap_or_default(),
        };
        let kind = header(&headers, "content-type").map(str::to_owned);
        let mut kind = kind.or(content.mime_type).filter(|it| is_header("content-type", it));
        if content.text.is_some() && content.encoding.is_none() {
            // The file holds the text in UTF-8, whatever the server sent.
            kind = kind.map(|it| format!("{}; charset=utf-8", it.split(';').next().unwrap_or(&it)));
        }
        headers.retain(|(name, _)| {
            let name = name.to_lowercase();
            name != "content-type" && !OF_TRANSFER.contains(&&*name)
        });
        headers.extend(kind.map(|it| ("Content-Type".to_owned(), it)));
        Ok(Some(Outcome::Answer(Answer { status, headers, body: body.into() })))
    }
}

impl Content {
    fn bytes(&self, beside: Beside) -> Result<Option<Vec<u8>>, String> {
        match (&self.file, &self.text, self.encoding.as_deref()) {
            (Some(file), ..) if file.contains(['/', '\\', ':']) => {
                Err(format!("its `_file` {} is in another folder", text::quote(file)))
            }
            (Some(file), ..) => beside(file).map(Some).map_err(|error| error.message),
            (None, Some(text), Some("base64")) => {
                let text: String = text.split_whitespace().collect();
                STANDARD.decode(text).map(Some).map_err(|_| "its body is not base64".to_owned())
            }
            (None, text, _) => Ok(text.clone().map(String::into_bytes)),
        }
    }
}

/// Without HTTP/2's pseudo-headers. Some tools join repeated headers with line feeds.
fn listed(headers: Option<Vec<Header>>) -> Vec<(String, String)> {
    let mut list = Vec::new();
    for Header { name, value } in headers.into_iter().flatten() {
        let values = value.lines().filter(|value| is_header(&name, value));
        list.extend(values.map(|value| (name.clone(), value.to_owned())));
    }
    list
}

/// A request's body without the boundary of its parts, which is new each time.
fn comparable(body: &str, headers: &[(String, String)]) -> String {
    let boundary = header(headers, "content-type").and_then(|it| it.split_once("boundary="));
    match boundary.filter(|(_, boundary)| !boundary.is_empty()) {
        Some((_, boundary)) => body.replace(boundary, ""),
        None => body.to_owned(),
    }
}

/// Whether a method can change anything on a server.
pub(crate) fn writes(method: &str) -> bool {
    !matches!(method, "GET" | "HEAD" | "OPTIONS")
}

/// How far one browser has come through an archive.
pub struct Replay {
    archive: Arc<Archive>,
    used: HashSet<usize>,
    /// The place after the latest write that was replayed.
    since: usize,
}

impl Replay {
    pub fn new(archive: Arc<Archive>) -> Self {
        Self { archive, used: HashSet::new(), since: 0 }
    }

    /// What the file says, or else why it says nothing.
    pub(crate) fn answer(&mut self, asked: &Asked) -> Result<Outcome, &'static str> {
        let all = &self.archive.0;
        let mut found: Vec<_> = (0..all.len())
            .filter(|at| all[*at].url == asked.url && all[*at].method == asked.method)
            .collect();
        let mut keep = |why, wanted: &dyn Fn(&Recorded) -> bool| {
            found.retain(|at| wanted(&all[*at]));
            if found.is_empty() { Err(why) } else { Ok(()) }
        };
        keep("the HAR file lacks it", &|_| true)?;
        let body = asked.body.map(|it| comparable(it, asked.headers));
        keep("the HAR file has it only with another body", &|it| {
            it.body.is_none() || body.is_none() || it.body == body
        })?;
        keep("the HAR file lacks its response's body", &|it| it.outcome.is_some())?;
        // A request that was cut short once says nothing about the site, if it was answered too.
        let is_answered = |at: &usize| matches!(all[*at].outcome, Some(Outcome::Answer(_)));
        if found.iter().any(is_answered) {
            found.retain(is_answered);
        }
        let is_write = writes(asked.method);
        let next_write = (self.since..all.len()).find(|at| !is_write && writes(&all[*at].method));
        let now = self.since..next_write.unwrap_or(all.len());
        let unused = found.iter().find(|at| now.contains(at) && !self.used.contains(at));
        let latest = found.iter().rfind(|at| **at < now.end);
        let chosen = unused.or(latest).map_or(found[0], |at| *at);
        self.used.insert(chosen);
        if is_write {
            self.since = self.since.max(chosen + 1);
        }
        Ok(all[chosen].outcome.clone().unwrap_or(Outcome::Abort))
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    fn replay(entries: &[(&str, &str, &str)]) -> Replay {
        let entry = |(method, sent, text): &(&str, &str, &str)| {
            json!({
                "request": { "method": method, "url": "http://a.test/", "postData": { "text": sent } },
                "response": { "status": 200, "content": { "text": text } },
            })
        };
        let file = json!({ "log": { "entries": entries.iter().map(entry).collect::<Value>() } });
        let archive = Archive::read("a.har", file.to_string().as_bytes(), &|_| unreachable!());
        Replay::new(archive.unwrap().into())
    }

    fn ask(replay: &mut Replay, method: &str, body: Option<&str>) -> String {
        match replay.answer(&Asked { method, url: "http://a.test/", headers: &[], body }) {
            Ok(Outcome::Answer(answer)) => String::from_utf8(answer.body.to_vec()).unwrap(),
            Ok(_) => "aborted".to_owned(),
            Err(why) => why.to_owned(),
        }
    }

    #[test]
    fn a_read_shows_a_write_only_once_that_has_been_replayed() {
        let mut it = replay(&[
            ("GET", "", "waiting"),
            ("GET", "", "ready"),
            ("POST", "a=1", "saved"),
            ("GET", "", "changed"),
        ]);
        let reads = [(); 3].map(|()| ask(&mut it, "GET", None));
        assert_eq!(reads, ["waiting", "ready", "ready"]);
        assert!(ask(&mut it, "POST", Some("a=2")).contains("another body"));
        assert!(ask(&mut it, "PUT", None).contains("lacks it"));
        assert_eq!(ask(&mut it, "POST", Some("a=1")), "saved");
        assert_eq!([(); 2].map(|()| ask(&mut it, "GET", None)), ["changed", "changed"]);
    }
}
