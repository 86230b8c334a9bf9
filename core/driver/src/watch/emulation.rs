//! The device, place and time that pages are shown, and the calls that set those up in a session.

use serde_json::{Value, json};

const CLOCK: &str = include_str!("../../page-script/clock.bundle.js");

/// What differs from the browser's own ways.
#[derive(Clone, Default, PartialEq)]
pub struct Emulation {
    pub screen: Option<Screen>,
    pub user_agent: Option<UserAgent>,
    pub locale: Option<String>,
    pub timezone: Option<String>,
    /// Latitude, longitude, and accuracy in metres.
    pub geolocation: Option<[f64; 3]>,
    pub color_scheme: Option<&'static str>,
    pub reduced_motion: Option<bool>,
    pub offline: bool,
    /// In milliseconds since 1970.
    pub time: Option<i64>,
}

#[derive(Clone, Copy, PartialEq)]
pub struct Screen {
    pub width: u32,
    pub height: u32,
    pub scale: f64,
    /// Whether it has touch, and lays a page out as a phone does.
    pub mobile: bool,
}

#[derive(Clone, PartialEq)]
pub struct UserAgent {
    pub text: String,
    /// The client hints that go with it, if a browser of that kind sends any.
    pub hints: Option<Value>,
}

/// What a session is attached to.
#[derive(Clone, Copy, PartialEq)]
pub enum Holder {
    /// With the viewport that it has when no device is emulated.
    Tab(Option<(u32, u32)>),
    Frame,
    Worker,
}

impl Emulation {
    /// The calls that take a session from `old` to this. Those that the browser may refuse are first.
    pub fn calls(&self, old: &Self, holder: Holder) -> Vec<(&'static str, Value)> {
        let mut calls = Vec::new();
        let mut add =
            |differs: bool, method, params| calls.extend(differs.then_some((method, params)));
        // A worker has its process's time zone and locale.
        let is_page = holder != Holder::Worker;
        let zone = json!({ "timezoneId": self.timezone.as_deref().unwrap_or_default() });
        add(is_page && self.timezone != old.timezone, "Emulation.setTimezoneOverride", zone);
        let locale = json!({ "locale": self.locale.as_deref().unwrap_or_default() });
        add(is_page && self.locale != old.locale, "Emulation.setLocaleOverride", locale);
        let introduced = (&self.user_agent, &self.locale) != (&old.user_agent, &old.locale);
        add(introduced, "Network.setUserAgentOverride", self.introduction());
        let network = json!({
            "offline": self.offline, "latency": 0, "downloadThroughput": -1, "uploadThroughput": -1,
        });
        add(self.offline != old.offline, "Network.emulateNetworkConditions", network);
        let clock = format!("({CLOCK}).call({})", json!(self.time));
        if !is_page {
            add(self.time != old.time, "Runtime.evaluate", json!({ "expression": clock }));
            return calls;
        }
        // The scripts run in the order that they were added, so the newest time holds.
        add(self.time != old.time, super::hooks::ADD, super::hooks::everywhere(clock));
        let motion = self.reduced_motion.map(|it| if it { "reduce" } else { "no-preference" });
        let features = json!({ "features": [
            { "name": "prefers-color-scheme", "value": self.color_scheme.unwrap_or_default() },
            { "name": "prefers-reduced-motion", "value": motion.unwrap_or_default() },
        ]});
        let prefers = |it: &Self| (it.color_scheme, it.reduced_motion);
        add(prefers(self) != prefers(old), "Emulation.setEmulatedMedia", features);
        let touch = json!({ "enabled": self.has_touch(), "maxTouchPoints": 5 });
        add(self.has_touch() != old.has_touch(), "Emulation.setTouchEmulationEnabled", touch);
        let Holder::Tab(viewport) = holder else { return calls };
        let (method, params) = match self.geolocation {
            Some([latitude, longitude, accuracy]) => (
                "Emulation.setGeolocationOverride",
                json!({ "latitude": latitude, "longitude": longitude, "accuracy": accuracy }),
            ),
            None => ("Emulation.clearGeolocationOverride", json!({})),
        };
        add(self.geolocation != old.geolocation, method, params);
        let own =
            viewport.map(|(width, height)| Screen { width, height, scale: 1.0, mobile: false });
        let (method, params) = match self.screen.or(own) {
            Some(screen) => ("Emulation.setDeviceMetricsOverride", screen.metrics()),
            None => ("Emulation.clearDeviceMetricsOverride", json!({})),
        };
        add(self.screen != old.screen, method, params);
        calls
    }

    pub fn has_touch(&self) -> bool {
        self.screen.is_some_and(|screen| screen.mobile)
    }

    fn introduction(&self) -> Value {
        let agent = self.user_agent.as_ref();
        let mut params = json!({ "userAgent": agent.map_or("", |agent| &agent.text) });
        if let Some(locale) = &self.locale {
            params["acceptLanguage"] = json!(locale);
        }
        if let Some(hints) = agent.and_then(|agent| agent.hints.clone()) {
            params["userAgentMetadata"] = hints;
        }
        params
    }
}

impl Screen {
    /// The parameters of `Emulation.setDeviceMetricsOverride`.
    pub fn metrics(self) -> Value {
        let Self { width, height, scale, mobile } = self;
        json!({ "width": width, "height": height, "deviceScaleFactor": scale, "mobile": mobile })
    }
}
