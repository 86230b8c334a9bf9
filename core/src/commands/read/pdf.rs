//! `pdf`.

use base64::{Engine, engine::general_purpose::STANDARD};

use crate::commands::prelude::*;

definitions! {
    /// Print the page to a PDF file, with its print styles and its backgrounds.
    struct Pdf {
        /// The file.
        path: String,
        /// The paper, unless the page names its own (default letter).
        paper: Option<Paper>,
        /// Turn the paper on its side.
        landscape: Option<bool>,
    }
}

choices! {
    enum Paper { Letter, Legal, A3, A4, A5 }
}

results! {
    /// The result of `pdf`.
    struct Printed {
        /// The file's absolute path.
        saved: String,
        /// Its size in bytes.
        bytes: usize,
    }
}

impl Output for Printed {
    fn text(&self) -> String {
        format!("saved {} ({} bytes)", one_line(&self.saved), self.bytes)
    }
}

pub(crate) async fn pdf(turn: &mut Turn<'_>, call: Pdf) -> Result<Printed> {
    let files = turn.files()?;
    turn.permit_picture().await?;
    // In inches.
    let (width, height) = match call.paper.unwrap_or(Paper::Letter) {
        Paper::Letter => (8.5, 11.0),
        Paper::Legal => (8.5, 14.0),
        Paper::A3 => (11.69, 16.54),
        Paper::A4 => (8.27, 11.69),
        Paper::A5 => (5.83, 8.27),
    };
    let params = json!({
        "paperWidth": width,
        "paperHeight": height,
        "landscape": call.landscape == Some(true),
        "printBackground": true,
        "preferCSSPageSize": true,
    });
    let printed: Value = turn.page()?.link.call("Page.printToPDF", params).await?;
    let bytes = STANDARD.decode(printed["data"].as_str().unwrap_or_default()).unwrap_or_default();
    if bytes.is_empty() {
        return Err(Error::new(Code::NotActionable, "the browser printed nothing"));
    }
    Ok(Printed { saved: files.write(&call.path, &bytes).await?, bytes: bytes.len() })
}
