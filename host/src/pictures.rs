//! Shrinking the pictures that a model would refuse.

use std::io::Cursor;

use base64::{Engine, engine::general_purpose::STANDARD};
use image::{DynamicImage, ImageFormat, ImageReader};
use tabhand_core::{
    ports::{BoxFuture, Scaler},
    tools::{Image, Output},
};

/// Anthropic's limits, which are the strictest: pixels a side, and the bytes of 5 MB of base64.
const LONGEST_SIDE: u32 = 8000;
const LARGEST_FILE: usize = 3_750_000;

/// Scales PNG and JPEG files.
pub(crate) struct Pictures;

impl Scaler for Pictures {
    fn fit(&self, image: Vec<u8>, side: u32, bytes: usize) -> BoxFuture<'_, Option<Vec<u8>>> {
        Box::pin(async move {
            tokio::task::spawn_blocking(move || shrink(&image, side, bytes)).await.ok()?
        })
    }
}

fn reader(file: &[u8]) -> Option<ImageReader<Cursor<&[u8]>>> {
    ImageReader::new(Cursor::new(file)).with_guessed_format().ok()
}

fn dimensions(file: &[u8]) -> Option<(u32, u32)> {
    reader(file)?.into_dimensions().ok()
}

/// Keeps the format if that is small enough. Else it takes JPEG, and only then fewer pixels.
fn shrink(file: &[u8], side: u32, most_bytes: usize) -> Option<Vec<u8>> {
    let reader = reader(file)?;
    let mut format = reader.format()?;
    let original = DynamicImage::from(reader.decode().ok()?.into_rgb8());
    let longest = original.width().max(original.height());
    let mut side = side.min(longest);
    while side > 0 {
        let scaled = (side < longest).then(|| original.thumbnail(side, side));
        let mut written = Cursor::new(Vec::new());
        scaled.as_ref().unwrap_or(&original).write_to(&mut written, format).ok()?;
        if written.get_ref().len() <= most_bytes {
            return Some(written.into_inner());
        }
        if format == ImageFormat::Jpeg {
            side = side * 3 / 4;
        }
        format = ImageFormat::Jpeg;
    }
    None
}

/// A tool's output with every picture within what models take, and a line for each that changed.
pub async fn fit_pictures(mut output: Output) -> Output {
    let mut lines: Vec<_> = Some(output.text).filter(|it| !it.is_empty()).into_iter().collect();
    for image in std::mem::take(&mut output.images) {
        let file = STANDARD.decode(&image.data).unwrap_or_default();
        let (width, height) = dimensions(&file).unwrap_or_default();
        if width.max(height) <= LONGEST_SIDE && file.len() <= LARGEST_FILE {
            output.images.push(image);
            continue;
        }
        let fate = match Pictures.fit(file, LONGEST_SIDE, LARGEST_FILE).await {
            Some(file) => {
                let (width, height) = dimensions(&file).unwrap_or_default();
                let format = image::guess_format(&file).unwrap_or(ImageFormat::Png);
                let mime_type = format.to_mime_type().to_owned();
                output.images.push(Image { data: STANDARD.encode(file), mime_type });
                format!("is sent at {width}x{height}")
            }
            None => "is left out".to_owned(),
        };
        lines.push(format!(
            "the {width}x{height} picture is too large for a model, and {fate}; clip takes a part"
        ));
    }
    Output { text: lines.join("\n"), ..output }
}

#[cfg(test)]
mod tests {
    use image::{Rgb, RgbImage};

    use super::*;

    #[test]
    fn a_heavy_picture_loses_its_format_before_its_pixels() {
        let noise = |x: u32, y: u32| Rgb([x * 37, y * 101, x * y].map(|it| (it * it % 251) as u8));
        let mut file = Cursor::new(Vec::new());
        RgbImage::from_fn(120, 60, noise).write_to(&mut file, ImageFormat::Png).unwrap();
        let shrunk = |side, bytes| {
            let file = shrink(file.get_ref(), side, bytes).unwrap();
            assert!(file.len() <= bytes);
            (image::guess_format(&file).unwrap(), dimensions(&file).unwrap())
        };
        assert_eq!(shrunk(60, 1 << 20), (ImageFormat::Png, (60, 30)));
        assert_eq!(shrunk(500, 10_000), (ImageFormat::Jpeg, (120, 60)));
        assert!(shrunk(500, 2000).1.0 < 120);
        assert_eq!(shrink(b"not a picture", 500, 2000), None);
    }
}
