//! Downloads, from their start until a result has told of their end.

use serde::Deserialize;

use super::State;
use crate::{cdp::Event, event::DownloadState};

/// In bytes; file systems allow 255, and a number may be added to make the name free.
const LONGEST_NAME: usize = 200;

#[derive(Clone)]
pub struct Download {
    pub id: String,
    /// Which download of this browser it is, from 1.
    pub number: u64,
    pub url: String,
    /// One safe path segment.
    pub name: String,
    pub state: DownloadState,
    pub size: u64,
    /// Where the browser put it, if it said.
    pub path: Option<String>,
    /// Whether a result has told of its start.
    pub told: bool,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Progress {
    guid: String,
    url: String,
    suggested_filename: String,
    state: String,
    received_bytes: f64,
    file_path: Option<String>,
}

impl State {
    /// Both the browser and the page may tell of one download.
    pub(super) fn take_download(&mut self, event: &Event) {
        let Some(progress) = event.params::<Progress>() else { return };
        if let Some(download) =
            self.downloads.iter_mut().find(|download| download.id == progress.guid)
        {
            download.size = download.size.max(progress.received_bytes as u64);
            download.path = progress.file_path.or(download.path.take());
            match progress.state.as_str() {
                "completed" => download.state = DownloadState::Completed,
                "canceled" => download.state = DownloadState::Failed,
                _ => {}
            }
        } else if event.method.ends_with("WillBegin") {
            self.downloads_begun += 1;
            self.downloads.push(Download {
                id: progress.guid,
                number: self.downloads_begun,
                url: self.secrets.mask_url(&tabhand_base::text::clip(&progress.url, 2000)),
                name: safe_name(&progress.suggested_filename),
                state: DownloadState::Started,
                size: 0,
                path: None,
                told: false,
            });
        }
    }
}

/// The page chooses the name, so it must not be a path, a hidden file or an option.
fn safe_name(suggested: &str) -> String {
    let unsafe_char = |c: char| c.is_control() || r#"/\:*?"<>|"#.contains(c);
    let name = suggested.replace(unsafe_char, "_");
    // The end is kept, because the extension is there.
    let start = name.char_indices().map(|(at, _)| at).find(|at| name.len() - at <= LONGEST_NAME);
    let name =
        name[start.unwrap_or(0)..].trim_start_matches(['.', '-', ' ']).trim_end_matches(['.', ' ']);
    match name {
        "" => "download".to_owned(),
        _ if is_device(name) => format!("_{name}"),
        _ => name.to_owned(),
    }
}

/// Windows takes these names for devices, in any folder and with any extension.
fn is_device(name: &str) -> bool {
    let stem = name.split('.').next().unwrap_or_default().trim_end().to_ascii_lowercase();
    let numbered = stem.strip_suffix(|c: char| c.is_ascii_digit());
    matches!(&*stem, "con" | "prn" | "aux" | "nul") || matches!(numbered, Some("com" | "lpt"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_is_one_plain_segment() {
        assert_eq!(safe_name("../../etc/passwd"), "_.._etc_passwd");
        assert_eq!(safe_name("C:\\a\n.txt"), "C__a_.txt");
        assert_eq!(safe_name(".."), "download");
        assert_eq!(["NUL.txt", "com1", "com.pdf"].map(safe_name), ["_NUL.txt", "_com1", "com.pdf"]);
        assert_eq!(
            safe_name(&format!("{}.pdf", "é".repeat(300))),
            format!("{}.pdf", "é".repeat(98))
        );
    }
}
