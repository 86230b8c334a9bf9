//! `emulate`.

use chrono::{DateTime, NaiveDate, NaiveTime};
use futures_util::future::join_all;
use tabhand_driver::{
    cdp::Failure,
    page::TabLink,
    watch::{Emulation, Holder, UserAgent},
};

use super::devices::Device;
use crate::{commands::prelude::*, world::grant};

/// How long the other tabs and frames get to answer. One may be frozen, and gets the change later.
const OTHERS_WAIT: Duration = Duration::from_secs(2);
/// The accuracy of an emulated position, in metres.
const ACCURACY: f64 = 10.0;

definitions! {
    /// Show pages another device, place or time, in every tab and frame, new ones too.
    ///
    /// What is left out stays as it is. A page that has already looked may need a `reload`.
    struct Emulate {
        /// A device's size, touch and user agent, such as `iPhone 15`, `Pixel 7` or `iPad landscape`.
        device: Option<String>,
        /// The language and the formats, such as `de-DE`.
        locale: Option<String>,
        /// The time zone, such as `Asia/Tokyo`.
        timezone: Option<String>,
        /// The position as `latitude,longitude`. Pages get the permission to ask for it.
        geolocation: Option<String>,
        /// The preferred colours.
        color_scheme: Option<ColorScheme>,
        /// Prefer reduced motion.
        reduced_motion: Option<bool>,
        /// The user agent.
        user_agent: Option<String>,
        /// Cut pages off from the network.
        offline: Option<bool>,
        /// Stop the date at this time, such as `2030-01-31T09:00:00Z`. Timers run on.
        time: Option<String>,
        /// First go back to the browser's own ways.
        reset: Option<bool>,
    }
}

choices! {
    enum ColorScheme { Light, Dark }
}

results! {
    /// The result of `emulate`.
    struct Emulated: Effects {
        /// All that is emulated now, each as `what value`.
        emulating: Vec<String>,
    }
}

fn invalid(what: &str, given: &str, example: &str) -> Error {
    Error::new(Code::InvalidInput, format!("{} is not {what}", quote(&clip(given, 60))))
        .with_hint(format!("Give it like this: {example}."))
}

impl Emulate {
    /// `old` with these changes. `chrome` is the browser's major version.
    fn applied_to(&self, old: &Emulation, chrome: &str) -> Result<Emulation> {
        let mut new = if self.reset == Some(true) { Emulation::default() } else { old.clone() };
        if let Some(device) = self.device.as_deref().map(Device::named).transpose()? {
            (new.screen, new.user_agent) = (Some(device.screen), device.user_agent(chrome));
        }
        if let Some(text) = self.user_agent.clone() {
            if text.trim().is_empty() || text.contains(char::is_control) {
                return Err(invalid("a user agent", &text, "MyAgent/1.0"));
            }
            new.user_agent = Some(UserAgent { text, hints: None });
        }
        new.locale = self.locale.as_deref().map(locale).transpose()?.or(new.locale);
        new.timezone = self.timezone.as_ref().map(|it| it.trim().to_owned()).or(new.timezone);
        if new.timezone.as_deref() == Some("") {
            return Err(invalid("a time zone", "", "Asia/Tokyo"));
        }
        if let Some(given) = &self.geolocation {
            let [latitude, longitude] = numbers("geolocation", given, "latitude,longitude")?;
            if latitude.abs() > 90.0 || longitude.abs() > 180.0 {
                return Err(invalid("a place on Earth", given, "48.86,2.35"));
            }
            new.geolocation = Some([latitude, longitude, ACCURACY]);
        }
        let scheme = |it| if it == ColorScheme::Dark { "dark" } else { "light" };
        new.color_scheme = self.color_scheme.map(scheme).or(new.color_scheme);
        new.reduced_motion = self.reduced_motion.or(new.reduced_motion);
        new.offline = self.offline.unwrap_or(new.offline);
        new.time = self.time.as_deref().map(time).transpose()?.or(new.time);
        Ok(new)
    }
}

/// The browser takes nearly any word for a locale, so its form is checked here.
fn locale(given: &str) -> Result<String> {
    let tag = given.trim().replace('_', "-");
    let is_part = |part: &str, most| {
        (1..=most).contains(&part.len()) && part.chars().all(|c| c.is_ascii_alphanumeric())
    };
    let language =
        tag.split('-').next().filter(|it| it.len() > 1 && it.chars().all(char::is_alphabetic));
    let is_tag =
        language.is_some_and(|it| is_part(it, 3)) && tag.split('-').all(|it| is_part(it, 8));
    if is_tag { Ok(tag) } else { Err(invalid("a locale", given, "de-DE")) }
}

/// A date alone is its midnight in UTC. A time with no zone could be either's, and is refused.
fn time(given: &str) -> Result<i64> {
    let date = given.trim().parse::<NaiveDate>().map(|it| it.and_time(NaiveTime::MIN).and_utc());
    let time = DateTime::parse_from_rfc3339(given.trim()).map(|it| it.to_utc()).or(date);
    let time = time.map_err(|_| invalid("a time with a zone", given, "2030-01-31T09:00:00Z"))?;
    Ok(time.timestamp_millis())
}

pub(crate) fn check_emulate(call: &Emulate) -> Result<()> {
    call.applied_to(&Emulation::default(), "").map(drop)
}

pub(crate) async fn emulate(turn: &mut Turn<'_>, call: Emulate) -> Result<Emulated> {
    let link = turn.any_page()?.link.clone();
    let version =
        link.connection.send("", "Browser.getVersion", json!({})).await.unwrap_or_default();
    let chrome = version["product"].as_str().and_then(|it| it.split(['/', '.']).nth(1));
    let old = link.watch.with(|state| state.emulation.clone());
    let new = call.applied_to(&old, chrome.unwrap_or("140"))?;
    if let Some(zone) = new.timezone.as_ref().filter(|_| new.timezone != old.timezone) {
        try_zone(&link, zone).await?;
    }
    if new.geolocation.is_some() != old.geolocation.is_some() {
        let mut permission = grant("geolocation", None);
        if new.geolocation.is_none() {
            permission["setting"] = "prompt".into();
        }
        turn.browser.reach.require_browser()?;
        link.connection.send("", "Browser.setPermission", permission).await?;
    }
    let sessions = link.watch.with(|state| {
        state.emulation = new.clone();
        state.sessions()
    });
    let send = |(session, holder): &(String, Holder)| {
        let calls = new.calls(&old, *holder).into_iter();
        join_all(calls.map(|(method, params)| link.connection.send(session, method, params)))
    };
    // A zone or a locale is its process's, so all sessions but the first of each process refuse it.
    let mut sent = sessions.iter().map(send).collect::<Vec<_>>().into_iter();
    if let Some(own) = sent.next() {
        link.unless_interrupted(own).await?;
    }
    link.within(OTHERS_WAIT, join_all(sent)).await;
    let emulating = listed(&new);
    let all = if emulating.is_empty() { "nothing".to_owned() } else { emulating.join(", ") };
    turn.notes.push(one_line(&format!("emulating {all}")));
    Ok(Emulated { emulating, effects: turn.report(Via::Browser, None).await? })
}

/// Fails unless the browser knows the zone. It changes nothing.
async fn try_zone(link: &TabLink, zone: &str) -> Result<()> {
    let script = format!("void new Intl.DateTimeFormat('en', {{ timeZone: {} }})", json!(zone));
    let tried =
        link.finish(link.start("Runtime.evaluate", json!({ "expression": script }))).await?;
    let is_offset = zone.starts_with(['+', '-']);
    match tried {
        Ok(answer) if is_offset || answer.get("exceptionDetails").is_some() => {
            Err(invalid("a time zone", zone, "Asia/Tokyo"))
        }
        tried => tried.map(drop).map_err(Failure::into),
    }
}

fn listed(it: &Emulation) -> Vec<String> {
    let touch = if it.has_touch() { " with touch" } else { "" };
    let time = it.time.and_then(DateTime::from_timestamp_millis);
    let parts = [
        it.screen.map(|screen| format!("screen {}x{}{touch}", screen.width, screen.height)),
        it.user_agent.as_ref().map(|agent| format!("user agent {}", quote(&clip(&agent.text, 40)))),
        it.locale.as_ref().map(|locale| format!("locale {locale}")),
        it.timezone.as_ref().map(|zone| format!("timezone {zone}")),
        it.geolocation.map(|[north, east, _]| format!("geolocation {north},{east}")),
        it.color_scheme.map(|scheme| format!("color scheme {scheme}")),
        it.reduced_motion.map(|reduced| format!("reduced motion {reduced}")),
        it.offline.then(|| "network offline".to_owned()),
        time.map(|time| format!("time {}", time.to_rfc3339())),
    ];
    parts.into_iter().flatten().collect()
}
