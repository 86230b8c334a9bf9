//! A cookie in a state file: reading it as other tools write it, and why a browser drops one.

use serde_json::Map;

use crate::commands::prelude::*;

/// A cookie, with the keys that the browser gives and takes. It has no `Debug`: it is secret.
#[derive(Clone, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[schemars(description = "A cookie.")]
pub(crate) struct Cookie {
    /// Its name.
    pub name: String,
    /// Its value.
    pub value: String,
    /// Its host, or with a leading dot a domain and all under it.
    pub domain: String,
    /// The path that it is sent for.
    #[serde(default = "root")]
    pub path: String,
    /// Seconds since 1970, or -1 for a cookie that ends with the browser.
    #[serde(default = "with_browser")]
    pub expires: f64,
    /// Whether scripts are kept from it.
    #[serde(default)]
    pub http_only: bool,
    /// Whether it is sent only over https.
    #[serde(default)]
    pub secure: bool,
    /// Which requests from other sites carry it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub same_site: Option<SameSite>,
    /// The top-level site that it is kept for, if it is partitioned.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub partition_key: Option<Value>,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize, JsonSchema)]
#[schemars(inline)]
pub(crate) enum SameSite {
    #[serde(alias = "strict")]
    Strict,
    #[serde(alias = "lax")]
    Lax,
    #[serde(alias = "none")]
    None,
}

fn root() -> String {
    "/".to_owned()
}

fn with_browser() -> f64 {
    -1.0
}

/// A cookie of the file that the browser didn't keep.
#[derive(Debug, Serialize, JsonSchema)]
pub(crate) struct DroppedCookie {
    /// Its name.
    pub name: String,
    /// Its domain.
    pub domain: String,
    /// Why.
    pub reason: String,
}

/// Respells a cookie from Selenium, Playwright or a browser extension as the protocol has it.
pub(super) fn respell(cookie: &mut Map<String, Value>) {
    cookie.retain(|_, value| !value.is_null());
    for value in cookie.values_mut() {
        if let Value::String(text) = value {
            *text = text.trim_matches([' ', '\t']).to_owned();
        }
    }
    if let Some(Value::String(same_site)) = cookie.get_mut("sameSite") {
        match &*same_site.to_lowercase() {
            "strict" => *same_site = "Strict".into(),
            "lax" => *same_site = "Lax".into(),
            "none" | "no_restriction" => *same_site = "None".into(),
            "" | "unspecified" => drop(cookie.shift_remove("sameSite")),
            _ => {}
        }
    }
    if let Some(end) = cookie.shift_remove("expirationDate").or(cookie.shift_remove("expiry")) {
        cookie.entry("expires").or_insert(end);
    }
    // Some tools write 0 for a cookie that ends with the browser.
    if cookie.get("session") == Some(&Value::Bool(true)) {
        cookie.shift_remove("expires");
    }
    for key in ["expires", "secure", "httpOnly"] {
        if let Some(value) = cookie.get_mut(key)
            && let Some(Ok(bare)) =
                value.as_str().map(|it| serde_json::from_str(&it.to_lowercase()))
        {
            *value = bare;
        }
    }
    // Not a fraction or a huge number, whose digits would have been lost in reading it.
    if let Some(value) = cookie.get_mut("value").filter(|it| it.is_i64() || it.is_u64()) {
        *value = value.to_string().into();
    }
    if let Some(url) = cookie.get("url").and_then(|url| url::Url::parse(url.as_str()?).ok()) {
        cookie.entry("domain").or_insert(url.host_str().into());
        cookie.entry("secure").or_insert((url.scheme() == "https").into());
    }
    // Playwright gives only the site.
    if let Some(key) = cookie.get_mut("partitionKey").filter(|key| key.is_string()) {
        *key = json!({ "topLevelSite": key, "hasCrossSiteAncestor": true });
    }
}

fn is_forbidden(character: char) -> bool {
    character == ';' || character.is_ascii_control()
}

impl Cookie {
    /// Why no browser would keep it, at `now` since 1970. Such a cookie is not sent at all: an
    /// expired one would delete its namesake, and some make the browser refuse the whole file.
    pub fn flaw(&self, now: Duration) -> Option<&'static str> {
        let prefixed = |prefix| self.name.to_lowercase().starts_with(prefix);
        Some(if (0.0..=now.as_secs_f64()).contains(&self.expires) {
            "it has expired"
        } else if !self.secure && self.same_site == Some(SameSite::None) {
            "SameSite=None needs `secure`"
        } else if !self.secure && (prefixed("__secure-") || prefixed("__host-")) {
            "its name's prefix needs `secure`"
        } else if prefixed("__host-") && (self.path != "/" || self.domain.starts_with('.')) {
            "the prefix __Host- needs the path / and a domain with no leading dot"
        } else if !self.secure && self.partition_key.is_some() {
            "a partitioned cookie needs `secure`"
        } else if [&self.name, &self.value].iter().any(|it| it.contains(is_forbidden)) {
            "its name or value holds a semicolon or a control character"
        } else if self.name.len() + self.value.len() > 4096 {
            "its name and value are over 4096 bytes"
        } else {
            return None;
        })
    }

    /// What tells it from other cookies, spelt as the browser would.
    pub fn key(&self) -> [String; 3] {
        let domain = self.domain.trim_start_matches('.');
        let host = url::Host::parse(domain).map_or(domain.to_owned(), |host| host.to_string());
        let path = if self.path.starts_with('/') { &*self.path } else { "/" };
        [self.name.clone(), host, path.to_owned()]
    }

    pub fn value(&self) -> &str {
        &self.value
    }

    pub fn dropped(&self, reason: &str) -> DroppedCookie {
        DroppedCookie {
            name: self.name.clone(),
            domain: self.domain.clone(),
            reason: reason.into(),
        }
    }
}
