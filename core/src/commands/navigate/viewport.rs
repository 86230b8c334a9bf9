//! `viewport`.

use tabhand_driver::watch::Screen;

use crate::commands::prelude::*;

const LARGEST_SIDE: u32 = 16_384;

definitions! {
    /// Set the size of the current tab's viewport.
    struct Viewport {
        /// Width in CSS pixels.
        width: u32,
        /// Height in CSS pixels.
        height: u32,
        /// Device pixels for each CSS pixel (default 1).
        scale: Option<f64>,
    }
}

results! {
    /// The result of `viewport`.
    struct Resized: Effects {
        /// The new size.
        viewport: Size,
    }

    /// A size in CSS pixels.
    struct Size {
        /// Width.
        width: u32,
        /// Height.
        height: u32,
    }
}

pub(crate) async fn viewport(turn: &mut Turn<'_>, call: Viewport) -> Result<Resized> {
    let width = bounded("width", Some(call.width), 0, 1..=LARGEST_SIDE)?;
    let height = bounded("height", Some(call.height), 0, 1..=LARGEST_SIDE)?;
    let scale = call.scale.unwrap_or(1.0);
    if !(0.1..=8.0).contains(&scale) {
        return Err(Error::new(Code::InvalidInput, "scale must be from 0.1 to 8"));
    }
    let mobile = turn.browser.watch.with(|state| state.emulation.has_touch());
    let screen = Screen { width, height, scale, mobile };
    turn.page()?.link.call_all([("Emulation.setDeviceMetricsOverride", screen.metrics())]).await?;
    Ok(Resized {
        viewport: Size { width, height },
        effects: turn.report(Via::Browser, None).await?,
    })
}
