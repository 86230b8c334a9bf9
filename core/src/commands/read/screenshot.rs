//! `screenshot`.

use base64::{Engine, engine::general_purpose::STANDARD};
use tabhand_driver::page::{
    inspect::rectangle,
    script::{self, PictureFormat, Rectangle, RefMark},
};

use super::{
    annotate::{Annotation, annotations},
    whole_page,
};
use crate::commands::prelude::*;

/// The largest texture that Chrome draws. Past it, a picture repeats itself or fails.
const LARGEST_SIDE: f64 = 16_384.0;

definitions! {
    /// Take a picture of the page.
    struct Screenshot {
        /// Write the picture to this file.
        #[schemars(extend("x-short" = "p"))]
        path: Option<String>,
        /// Give the picture as base64, not as a file.
        base64: Option<bool>,
        /// Take the whole page, not only the viewport.
        full_page: Option<bool>,
        /// Draw the refs on the picture.
        annotate: Option<bool>,
        /// Take only this element.
        selector: Option<String>,
        /// Take only this part: `x,y,width,height`.
        clip: Option<String>,
        /// The format (default: by the file's name, else png).
        r#type: Option<ImageType>,
        /// JPEG quality, from 0 to 100.
        quality: Option<u32>,
        /// With `disabled`, finish or rewind animations first.
        animations: Option<Animations>,
        /// With `hide`, leave out the text caret.
        caret: Option<Caret>,
    }
}

choices! {
    enum ImageType { Png, Jpeg }
    enum Animations { Allow, Disabled }
    enum Caret { Hide, Initial }
}

results! {
    /// A screenshot.
    struct Picture {
        /// `image/png` or `image/jpeg`.
        mime_type: String,
        ;
        /// The file that was written, as it was named.
        saved?: String,
        /// The picture, when no file was written.
        base64?: String,
        /// With `annotate`, the refs that were drawn.
        annotations?: Vec<Annotation>,
        /// With `fullPage`, what the page has and the picture lacks.
        missing?: Vec<String>,
    }
}

impl Output for Picture {
    fn text(&self) -> String {
        let Some(saved) = &self.saved else { return self.base64.clone().unwrap_or_default() };
        let missing = self.missing.iter().flatten();
        let head = missing.fold(one_line(saved), |all, it| all + "\nmissing: " + it);
        self.annotations.iter().flatten().fold(head, |all, it| all + "\n" + &it.text)
    }
}

#[derive(Deserialize)]
struct Captured {
    data: String,
}

pub(crate) async fn screenshot(turn: &mut Turn<'_>, call: Screenshot) -> Result<Picture> {
    let named_jpeg = call
        .path
        .as_ref()
        .is_some_and(|path| [".jpg", ".jpeg"].iter().any(|end| path.to_lowercase().ends_with(end)));
    let format = call.r#type.unwrap_or(if named_jpeg { ImageType::Jpeg } else { ImageType::Png });
    if call.path.is_some() && call.base64 == Some(true) {
        return Err(usage("screenshot", "path and base64 exclude each other"));
    }
    if call.selector.is_some() && (call.clip.is_some() || call.full_page == Some(true)) {
        return Err(usage("screenshot", "selector excludes clip and fullPage"));
    }
    let mut params = json!({ "format": format, "optimizeForSpeed": true });
    match (format, call.quality) {
        (ImageType::Png, Some(_)) => {
            return Err(usage("screenshot", "quality is only for the type jpeg"));
        }
        (ImageType::Jpeg, quality) => {
            params["quality"] = bounded("quality", quality, 80, 0..=100)?.into()
        }
        _ => {}
    }
    let files = call.path.as_ref().map(|_| turn.files()).transpose()?;
    turn.permit_picture().await?;
    turn.page()?.link.wake().await?;
    let mut picture = match call.full_page {
        Some(true) => take_whole(turn, &call, params).await?,
        _ => take(turn.page()?, &call, params, false).await?,
    };
    let (Some(files), Some(path)) = (files, call.path) else { return Ok(picture) };
    let bytes = STANDARD
        .decode(picture.base64.take().unwrap_or_default())
        .map_err(|_| Error::new(Code::Unsupported, "the browser's picture is not base64"))?;
    files.write(&path, &bytes).await?;
    Ok(Picture { saved: Some(path), ..picture })
}

async fn take_whole(turn: &mut Turn<'_>, call: &Screenshot, params: Value) -> Result<Picture> {
    // Refuses a page that is too long before any work is done on it.
    frame(turn.page()?, call, &mut params.clone(), false).await?;
    let (top, bottom) = clip_of(call)?.map_or((0.0, LARGEST_SIDE), |it| (it.y, it.y + it.height));
    let picture = async {
        let missing = whole_page::unfold(turn, top, bottom).await?;
        let mut picture = take(turn.page()?, call, params, true).await?;
        picture.missing = Some([missing, picture.missing.unwrap_or_default()].concat());
        Ok(Picture { missing: picture.missing.filter(|lines| !lines.is_empty()), ..picture })
    };
    let picture = picture.await;
    whole_page::fold_back(turn.page()?).await?;
    picture
}

/// With `may_cut`, a page that has grown too long gives its top part.
async fn take(
    page: &mut Page,
    call: &Screenshot,
    mut params: Value,
    may_cut: bool,
) -> Result<Picture> {
    let part = frame(page, call, &mut params, may_cut).await?;
    let stop_animations = call.animations == Some(Animations::Disabled);
    let hide_caret = call.caret == Some(Caret::Hide);
    if stop_animations || hide_caret {
        page.call_main(script::prepare_screenshot(stop_animations, hide_caret)).await?;
    }
    let picture = capture(page, params, part.filter(|_| call.annotate == Some(true))).await;
    if stop_animations || hide_caret {
        page.call_main(script::prepare_screenshot(false, false)).await?;
    }
    let is_cut = may_cut && call.clip.is_none() && part.is_some_and(|it| it.height >= LARGEST_SIDE);
    let missing = is_cut.then(|| vec![format!("anything below the first {LARGEST_SIDE} px")]);
    Ok(Picture { missing, ..picture? })
}

fn clip_of(call: &Screenshot) -> Result<Option<Rectangle>> {
    let given = call.clip.as_ref().map(|clip| numbers("clip", clip, "x,y,width,height"));
    Ok(given.transpose()?.map(|[x, y, width, height]| Rectangle { x, y, width, height }))
}

/// Takes the picture and, given the part of the page that it shows, draws the refs on it.
async fn capture(page: &mut Page, params: Value, part: Option<Rectangle>) -> Result<Picture> {
    let mime_type = format!("image/{}", params["format"].as_str().unwrap_or_default());
    let quality = params["quality"].as_f64().unwrap_or_default() / 100.0;
    let mut picture = Picture { mime_type, ..Picture::default() };
    if let Some(part) = part {
        picture.annotations = Some(annotations(page, part).await?);
    }
    let Captured { mut data } = page.link.call("Page.captureScreenshot", params).await?;
    if let Some(Rectangle { width, .. }) = part {
        let format = PictureFormat { r#type: picture.mime_type.clone(), quality };
        let mark = |&Annotation { ref r#ref, x, y, width, height, .. }| RefMark {
            r#ref: r#ref.clone(),
            r#box: Rectangle { x, y, width, height },
        };
        let marks: Vec<_> = picture.annotations.iter().flatten().map(mark).collect();
        data = page.call_main(script::draw_refs(&data, format, width, &marks)).await?;
    }
    Ok(Picture { base64: Some(data), ..picture })
}

/// Adds the part of the page to take, and gives it as measured from the viewport's corner. A plain
/// picture of the viewport needs neither.
async fn frame(
    page: &mut Page,
    call: &Screenshot,
    params: &mut Value,
    may_cut: bool,
) -> Result<Option<Rectangle>> {
    let full = call.full_page == Some(true);
    let mut part = clip_of(call)?;
    if let Some(selector) = &call.selector {
        let handle = page.locate(&Target::parse(selector)?).await?;
        page.call_on(handle, script::bring_into_view()).await?;
        page.call_main(script::next_frame()).await?;
        part = Some(rectangle(page, handle).await?);
    }
    if part.is_none() && !full {
        if call.annotate != Some(true) {
            return Ok(None);
        }
        let (width, height) = page.call_main(script::viewport_size()).await?;
        let (width, height) = (width.into(), height.into());
        return Ok(Some(Rectangle { x: 0.0, y: 0.0, width, height }));
    }
    let metrics: Value = page.link.call("Page.getLayoutMetrics", json!({})).await?;
    let number = |group: &str, key: &str| metrics[group][key].as_f64().unwrap_or(0.0);
    let view = |key| number("cssVisualViewport", key);
    let Rectangle { x, y, width, height } = part.unwrap_or(Rectangle {
        x: 0.0,
        y: 0.0,
        width: number("cssContentSize", "width"),
        height: number("cssContentSize", "height").min(if may_cut {
            LARGEST_SIDE
        } else {
            f64::MAX
        }),
    });
    if width < 1.0 || height < 1.0 {
        return Err(Error::new(
            Code::InvalidInput,
            "the picture would be empty: its width and height must be at least 1",
        ));
    }
    if width.max(height) > LARGEST_SIDE {
        return Err(Error::new(
            Code::LimitExceeded,
            format!(
                "the picture would be {width:.0}x{height:.0}; a side may be {LARGEST_SIDE} at most"
            ),
        )
        .with_hint("Take it in parts with `--full-page --clip x,y,width,height`."));
    }
    let outside =
        x < 0.0 || y < 0.0 || x + width > view("clientWidth") || y + height > view("clientHeight");
    let (left, top) = if full { (0.0, 0.0) } else { (view("pageX"), view("pageY")) };
    params["clip"] =
        json!({ "x": x + left, "y": y + top, "width": width, "height": height, "scale": 1 });
    params["captureBeyondViewport"] = (full || outside).into();
    Ok(Some(Rectangle { x: x + left - view("pageX"), y: y + top - view("pageY"), width, height }))
}
