//! Which URLs `page open` takes. The rules read the URL's text only: no name is looked up, and
//! redirects and links aren't covered.

use core::net::{Ipv4Addr, Ipv6Addr};

use percent_encoding::percent_decode_str;

use crate::{Code, Error, Result, browser::address, command::shell::PageOpen, text};

/// No list can allow these, nor any scheme that starts with `chrome`.
const NEVER: &str = "about blob brave data devtools edge file filesystem isolated-app javascript \
    moz-extension opera safari vbscript view-source vivaldi";

pub(crate) fn check(call: &PageOpen) -> Result<()> {
    let url = address::cleaned(&call.url);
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
    let allowed = call.allowed_schemes.as_deref().unwrap_or("http,https");
    if !allowed.split(',').any(|it| it.trim().eq_ignore_ascii_case(&scheme)) {
        let why =
            format!("has a scheme that is not one of {}", text::quote(&text::clip(allowed, 100)));
        return refusal(Code::Blocked, &why, "CLI_ANYTHING_BROWSER_ALLOWED_SCHEMES sets the list.");
    }
    let Some(host) = host(&url[scheme.len()..]) else {
        return refusal(Code::InvalidInput, "has no host", example);
    };
    match call.block_private {
        // The browser maps many other characters to digits, dots and letters.
        Some(true) if !host.is_ascii() => {
            let hint = "While private hosts are blocked, write the host in its xn-- form.";
            refusal(
                Code::Blocked,
                "has a host that isn't ASCII, which could be a private one",
                hint,
            )
        }
        Some(true) if is_private(&host) => {
            let hint = "CLI_ANYTHING_BROWSER_BLOCK_PRIVATE or --block-private refuses it.";
            refusal(Code::Blocked, "names a loopback, private or link-local host", hint)
        }
        _ => Ok(()),
    }
}

/// The host, as a browser finds it in what follows a URL's scheme.
fn host(rest: &str) -> Option<String> {
    let authority = rest.strip_prefix("://")?.split(['/', '\\', '?', '#']).next()?;
    let place = authority.rsplit('@').next()?;
    let host = match place.strip_prefix('[') {
        Some(bracketed) => bracketed.split(']').next()?,
        None => place.split(':').next()?,
    };
    let host = percent_decode_str(host).decode_utf8_lossy().to_ascii_lowercase();
    Some(host.trim_end_matches('.').to_owned()).filter(|host| !host.is_empty())
}

fn is_private(host: &str) -> bool {
    let private = |ip: Ipv4Addr| {
        let [first, second, ..] = ip.octets();
        let carrier = first == 100 && second & 0xc0 == 64;
        first == 0 || carrier || ip.is_loopback() || ip.is_private() || ip.is_link_local()
    };
    match host.parse::<Ipv6Addr>() {
        // `::` and `::1` count as IPv4 addresses that start with 0.
        Ok(ip) => {
            ip.is_unique_local() || ip.is_unicast_link_local() || ip.to_ipv4().is_some_and(private)
        }
        Err(_) => host.rsplit('.').next() == Some("localhost") || ipv4(host).is_some_and(private),
    }
}

/// A browser reads one to four numbers, each decimal, octal or hexadecimal.
fn ipv4(host: &str) -> Option<Ipv4Addr> {
    let number = |part: &str| match part.strip_prefix("0x") {
        Some("") => Some(0),
        Some(digits) => u32::from_str_radix(digits, 16).ok(),
        None => u32::from_str_radix(part, if part.starts_with('0') { 8 } else { 10 }).ok(),
    };
    let numbers = host.split('.').map(number).collect::<Option<Vec<_>>>()?;
    let (last, leading) = numbers.split_last().filter(|(_, leading)| leading.len() < 4)?;
    let bits = leading.iter().zip([24, 16, 8]).fold(*last, |bits, (it, shift)| bits | it << shift);
    Some(bits.into())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn code(url: &str, schemes: Option<&str>, block_private: bool) -> Option<Code> {
        let (url, allowed_schemes) = (url.to_owned(), schemes.map(str::to_owned));
        let call =
            PageOpen { url, wait: None, allowed_schemes, block_private: Some(block_private) };
        check(&call).err().map(|error| error.code)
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
