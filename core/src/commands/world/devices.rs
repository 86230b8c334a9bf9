//! The devices that `emulate` knows by name.

use tabhand_driver::watch::{Screen, UserAgent};

use crate::commands::prelude::*;

#[derive(Clone, Copy, PartialEq)]
enum System {
    IPhone,
    IPad,
    Android,
    AndroidTablet,
    /// The browser's own name for itself stays.
    Desktop,
}

use System::*;

/// Each one's viewport in CSS pixels, with the browser's bars taken off, and its scale.
const DEVICES: [(&str, u32, u32, f64, System); 17] = [
    ("iPhone SE", 375, 553, 2.0, IPhone),
    ("iPhone 12", 390, 664, 3.0, IPhone),
    ("iPhone 13", 390, 664, 3.0, IPhone),
    ("iPhone 14", 390, 664, 3.0, IPhone),
    ("iPhone 15", 393, 659, 3.0, IPhone),
    ("iPhone 15 Pro", 393, 659, 3.0, IPhone),
    ("iPhone 15 Pro Max", 430, 739, 3.0, IPhone),
    ("iPhone 16", 393, 659, 3.0, IPhone),
    ("iPad Mini", 768, 1024, 2.0, IPad),
    ("iPad", 810, 1080, 2.0, IPad),
    ("iPad Pro 11", 834, 1194, 2.0, IPad),
    ("Pixel 5", 393, 727, 2.75, Android),
    ("Pixel 7", 412, 839, 2.625, Android),
    ("Galaxy S24", 360, 780, 3.0, Android),
    ("Galaxy Tab S9", 640, 1024, 2.5, AndroidTablet),
    ("Laptop", 1440, 900, 2.0, Desktop),
    ("Desktop", 1920, 1080, 1.0, Desktop),
];

pub(super) struct Device {
    name: &'static str,
    pub screen: Screen,
    system: System,
}

impl Device {
    /// In any case, with or without spaces or dashes. `landscape` at the end turns it.
    pub fn named(given: &str) -> Result<Self> {
        let plain = |name: &str| name.to_lowercase().replace([' ', '-', '_'], "");
        let wanted = plain(given);
        let upright = wanted.strip_suffix("landscape");
        let found = DEVICES.iter().find(|(name, ..)| plain(name) == upright.unwrap_or(&wanted));
        let &(name, width, height, scale, system) = found.ok_or_else(|| {
            let names = DEVICES.map(|(name, ..)| name).join(", ");
            Error::new(
                Code::InvalidInput,
                format!("{} is no known device", quote(&clip(given, 60))),
            )
            .with_hint(format!("Give one of these, perhaps with `landscape` after it: {names}."))
        })?;
        let (width, height) = match upright {
            Some(_) => (width.max(height), width.min(height)),
            None => (width, height),
        };
        Ok(Self {
            name,
            screen: Screen { width, height, scale, mobile: system != Desktop },
            system,
        })
    }

    /// How its browser names itself, if this one is Chrome of the major version `chrome`.
    pub fn user_agent(&self, chrome: &str) -> Option<UserAgent> {
        let apple = |kind: &str| {
            format!(
                "Mozilla/5.0 ({kind} 18_0 like Mac OS X) AppleWebKit/605.1.15 (KHTML, like Gecko) \
                 Version/18.0 Mobile/15E148 Safari/604.1"
            )
        };
        let is_phone = self.system == Android;
        Some(match self.system {
            Desktop => return None,
            IPhone => UserAgent { text: apple("iPhone; CPU iPhone OS"), hints: None },
            IPad => UserAgent { text: apple("iPad; CPU OS"), hints: None },
            Android | AndroidTablet => UserAgent {
                text: format!(
                    "Mozilla/5.0 (Linux; Android 14; {}) AppleWebKit/537.36 (KHTML, like Gecko) \
                     Chrome/{chrome}.0.0.0 {}Safari/537.36",
                    self.name,
                    if is_phone { "Mobile " } else { "" }
                ),
                hints: Some(json!({
                    "platform": "Android", "platformVersion": "14.0.0", "architecture": "",
                    "model": self.name, "mobile": is_phone,
                })),
            },
        })
    }
}
