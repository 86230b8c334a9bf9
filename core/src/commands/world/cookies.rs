//! `cookies list`, `cookies set` and `cookies clear`.

use url::Url;

use crate::commands::{
    prelude::*,
    session::{
        cookie::{Cookie, SameSite},
        state::{Cookies, set_cookies},
    },
};

definitions! {
    /// List the browser's cookies, with their values.
    struct CookiesList {
        /// List only those with this name.
        name: Option<String>,
        /// List only those of this domain, and of all under it.
        domain: Option<String>,
    }

    /// Set a cookie, by default for the current page's host.
    struct CookiesSet {
        /// Its name.
        name: String,
        /// Its value.
        value: String,
        /// Set it for this address's host.
        url: Option<String>,
        /// Set it for this host, or with a leading dot for this domain and all under it.
        domain: Option<String>,
        /// The path that it is sent for (default `/`).
        path: Option<String>,
        /// When it ends, in seconds since 1970 (default: with the browser).
        expires: Option<f64>,
        /// Keep scripts from it.
        http_only: Option<bool>,
        /// Send it only over https.
        secure: Option<bool>,
        /// Which requests from other sites carry it.
        same_site: Option<SameSite>,
    }

    /// Remove cookies: all, unless a name or a domain is given.
    struct CookiesClear {
        /// Remove only those with this name.
        name: Option<String>,
        /// Remove only those of this domain, and of all under it.
        domain: Option<String>,
    }
}

/// Some cookies. It has no `Debug`: they are secret.
#[derive(Serialize, JsonSchema)]
#[schemars(description = "Some cookies.")]
pub(crate) struct CookieList {
    /// By domain and name.
    cookies: Vec<Cookie>,
}

results! {
    /// How many cookies were set or removed.
    struct CookiesChanged {
        /// How many were set.
        set: usize,
        /// How many were removed.
        cleared: usize,
    }
}

impl Output for CookieList {
    fn text(&self) -> String {
        let line = |it: &Cookie| {
            let flags = [
                (it.http_only, " httpOnly"),
                (it.secure, " secure"),
                (it.expires < 0.0, " session"),
            ];
            let flags: String = flags.iter().filter(|(on, _)| *on).map(|(_, flag)| *flag).collect();
            let value = quote(&clip(&it.value, 200));
            one_line(&format!("{}={value} {}{}{flags}", it.name, it.domain, it.path))
        };
        let lines: Vec<_> = self.cookies.iter().map(line).collect();
        if lines.is_empty() { "no cookies".to_owned() } else { lines.join("\n") }
    }
}

impl Output for CookiesChanged {
    fn text(&self) -> String {
        let (verb, count) =
            if self.set > 0 { ("set", self.set) } else { ("cleared", self.cleared) };
        format!("{verb} {count} cookie{}", if count == 1 { "" } else { "s" })
    }
}

/// The cookies with that name and domain. A session that is kept to some hosts has no others.
async fn find(
    browser: &DrivenBrowser,
    name: Option<&str>,
    domain: Option<&str>,
) -> Result<Vec<Cookie>> {
    browser.reach.require_browser()?;
    let Cookies { mut cookies } =
        browser.connection.send("", "Storage.getCookies", json!({})).read().await?;
    let dotted = |domain: &str| format!(".{}", domain.trim_start_matches('.').to_lowercase());
    cookies.retain(|it| {
        browser.options.allowed_hosts.gets_cookie(&it.domain)
            && name.is_none_or(|name| it.name == name)
            && domain.is_none_or(|domain| dotted(&it.domain).ends_with(&dotted(domain)))
    });
    cookies.sort_by(|a, b| (&a.domain, &a.name).cmp(&(&b.domain, &b.name)));
    Ok(cookies)
}

pub(crate) async fn cookies_list(turn: &mut Turn<'_>, call: CookiesList) -> Result<CookieList> {
    let mut cookies = find(turn.browser, call.name.as_deref(), call.domain.as_deref()).await?;
    cookies.iter_mut().for_each(|it| turn.browser.options.world.vault.mask(&mut it.value));
    Ok(CookieList { cookies })
}

pub(crate) async fn cookies_set(turn: &mut Turn<'_>, call: CookiesSet) -> Result<CookiesChanged> {
    let browser = turn.browser;
    browser.reach.require_browser()?;
    if call.url.is_some() && call.domain.is_some() {
        return Err(usage("cookies set", "url and domain exclude each other"));
    }
    let url = call.url.or(turn.any_page()?.link.tab(|tab| tab.url.clone()));
    let url = url.and_then(|it| Url::parse(&it).ok()).filter(|it| it.scheme().starts_with("http"));
    let domain = call.domain.or(url.and_then(|url| url.host_str().map(str::to_owned)));
    let domain = domain.ok_or_else(|| {
        Error::new(Code::InvalidInput, "a cookie needs a host, and that address has none")
            .with_hint("Open a web page first, or give --url https://example.com or --domain.")
    })?;
    if !browser.options.allowed_hosts.gets_cookie(&domain) {
        return Err(browser.options.allowed_hosts.error(&one_line(&domain)));
    }
    let cookie = Cookie {
        name: call.name,
        value: call.value,
        domain,
        path: call.path.unwrap_or("/".to_owned()),
        expires: call.expires.unwrap_or(-1.0),
        http_only: call.http_only == Some(true),
        secure: call.secure == Some(true),
        same_site: call.same_site,
        partition_key: None,
    };
    match set_cookies(browser, &mut vec![cookie]).await?.pop() {
        None => Ok(CookiesChanged { set: 1, cleared: 0 }),
        Some(dropped) => Err(Error::new(
            Code::InvalidInput,
            format!("the cookie can't be set: {}", dropped.reason),
        )),
    }
}

pub(crate) async fn cookies_clear(
    turn: &mut Turn<'_>,
    call: CookiesClear,
) -> Result<CookiesChanged> {
    let mut cookies = find(turn.browser, call.name.as_deref(), call.domain.as_deref()).await?;
    // An expired cookie removes its namesake.
    cookies.iter_mut().for_each(|cookie| cookie.expires = 1.0);
    turn.browser.connection.send("", "Storage.setCookies", json!({ "cookies": cookies })).await?;
    Ok(CookiesChanged { set: 0, cleared: cookies.len() })
}
