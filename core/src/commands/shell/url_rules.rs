//! Which URLs `page open` takes. The rules read the URL's text only: no name is looked up, and
//! redirects and links aren't covered.

use core::net::Ipv4Addr;

use tabhand_base::{Code, Error, Result, text};
use url::{Host, ParseError, Url};

use crate::address;

/// No list can allow these, nor any scheme that starts with `chrome`.
const NEVER: &str = "about blob brave data devtools edge file filesystem isolated-app javascript \
    moz-extension opera safari vbscript view-source vivaldi";

pub(crate) fn check(url: &str, allowed_schemes: Option<&str>, block_private: bool) -> Result<()> {
    let url = address::cleaned(url);
    let refusal = |code, why: &str, hint: &str| {
        let shown = text::quote(&text::clip(&url, 200));
        Err(Error::new(code, format!("{shown} {why}")).with_hint(hint))
    };
    let example = "Give an address such as https://example.com.";
    let Some(scheme) = address::scheme(&url) else {
        return refusal(Code::InvalidInput, "has no scheme", example);
    };
    if scheme.starts_with("chrome") || NEVER.split(' ').any(|never| never == scheme) {
        let why =
            format!("has the scheme {}, which `page open` never opens", text::clip(&scheme, 40));
        return refusal(Code::Blocked, &why, example);
    }
    let allowed = allowed_schemes.unwrap_or("http,https");
    if !allowed.split(',').any(|it| it.trim().eq_ignore_ascii_case(&scheme)) {
        let why =
            format!("has a scheme that is not one of {}", text::quote(&text::clip(allowed, 100)));
        return refusal(Code::Blocked, &why, "CLI_ANYTHING_BROWSER_ALLOWED_SCHEMES sets the list.");
    }
    // A browser would also find a host in `http:a` and `http:///a`, which are more likely typos.
    let place =
        url[scheme.len()..].strip_prefix("://").filter(|rest| !rest.starts_with(['/', '\\']));
    // Read as http, since only a web address has the numbers of its host worked out.
    let parsed = place.map(|place| Url::parse(&format!("http://{place}")));
    let (why, hint) = match parsed.as_ref().map(|parsed| parsed.as_ref().map(Url::host)) {
        Some(Ok(Some(host))) if is_private(&host.to_owned()) => (
            "names a loopback, private or link-local host",
            "CLI_ANYTHING_BROWSER_BLOCK_PRIVATE or --block-private refuses it.",
        ),
        Some(Ok(Some(_))) => return Ok(()),
        // The browser maps many other characters to digits, dots and letters.
        Some(Err(ParseError::IdnaError)) => (
            "has a host that isn't ASCII, which could be a private one",
            "While private hosts are blocked, write the host in its xn-- form.",
        ),
        _ => return refusal(Code::InvalidInput, "has no host", example),
    };
    if block_private { refusal(Code::Blocked, why, hint) } else { Ok(()) }
}

fn is_private(host: &Host) -> bool {
    let private = |ip: Ipv4Addr| {
        let [first, second, ..] = ip.octets();
        let carrier = first == 100 && second & 0xc0 == 64;
        first == 0 || carrier || ip.is_loopback() || ip.is_private() || ip.is_link_local()
    };
    match host {
        Host::Domain(name) => name.trim_end_matches('.').rsplit('.').next() == Some("localhost"),
        Host::Ipv4(ip) => private(*ip),
        // `::` and `::1` count as IPv4 addresses that start with 0.
        Host::Ipv6(ip) => {
            ip.is_unique_local() || ip.is_unicast_link_local() || ip.to_ipv4().is_some_and(private)
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn code(url: &str, schemes: Option<&str>, block_private: bool) -> Option<Code> {
        check(url, schemes, block_private).err().map(|error| error.code)
    }

    #[test]
    fn a_url_needs_an_allowed_scheme_and_a_host() {
        for url in
            ["", "example.com", "localhost:3000/a", "http://", "http:///a", "http:a", "http://u@:1"]
        {
            assert_eq!(code(url, None, false), Some(Code::InvalidInput), "{url}");
        }
        assert_eq!(code(" HTTP://localhost:3000", None, false), None);
        assert_eq!(code("ftp://a.test", None, false), Some(Code::Blocked));
        assert_eq!(code("ftp://a.test", Some("https, FTP"), false), None);
        assert_eq!(code("http://a.test", Some("https"), false), Some(Code::Blocked));
    }

    #[test]
    fn no_list_allows_a_local_or_internal_scheme() {
        let all = "file,javascript,data,about,chrome,chrome-extension,view-source";
        for scheme in all.split(',').chain(["FI\tLE"]) {
            assert_eq!(code(&format!("{scheme}://a/b"), Some(all), false), Some(Code::Blocked));
        }
    }

    #[test]
    fn a_private_host_is_known_however_it_is_spelled() {
        let private = "localhost LOCALHOST.:80 a.localhost 127.0.0.1 127.1 2130706433 0x7f.1 0177.0.0.1 0 \
            %31%32%37.0.0.1 a.test@10.0.0.1 10.0.0.1\\@a.test 172.31.0.1 192.168.1.1 169.254.1.1 \
            [::1]:80 [::] [fd00::1] [fe80::1] [::ffff:10.0.0.1] １２７。0。0。1";
        for host in private.split(' ') {
            assert_eq!(code(&format!("http://{host}/"), None, true), Some(Code::Blocked), "{host}");
            assert_eq!(code(&format!("http://{host}/"), None, false), None, "{host}");
        }
        for host in
            "fdn.test 10.a.test localhost.test localhost@a.test 172.32.0.1 [2001:db8::1]".split(' ')
        {
            assert_eq!(code(&format!("http://{host}/"), None, true), None, "{host}");
        }
    }
}
