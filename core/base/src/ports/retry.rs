//! When an HTTP request is worth sending again, and after how long.

use std::time::Duration;

use super::{Clock, HttpFailure, HttpResponse};

/// Whether, and when, to try again.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Retry {
    /// It would fail in the same way.
    Never,
    /// After a pause that grows with each attempt.
    Backoff,
    /// After the pause that the server asked for.
    After(Duration),
}

impl Retry {
    /// The pause after failed attempt number `attempt`, from 0, or `None` if there should be no
    /// other: also if the server asks for more than `patience`.
    #[doc(hidden)]
    pub fn pause(self, attempt: u32, patience: Duration, clock: &dyn Clock) -> Option<Duration> {
        match self {
            Self::Never => None,
            Self::After(pause) => Some(pause).filter(|&pause| pause <= patience),
            Self::Backoff => {
                // Up to a quarter less, so that clients which failed together come back apart.
                let jitter = clock.unix_time().subsec_micros() % 251;
                Some(Duration::from_millis(500 << attempt.min(4)) * (1000 - jitter) / 1000)
            }
        }
    }
}

impl HttpFailure {
    #[doc(hidden)]
    pub fn retry(&self) -> Retry {
        if matches!(self, Self::Invalid(_)) { Retry::Never } else { Retry::Backoff }
    }
}

impl HttpResponse {
    /// What the status and the `x-should-retry`, `retry-after-ms` and `retry-after` headers say.
    #[doc(hidden)]
    pub fn retry(&self, clock: &dyn Clock) -> Retry {
        let again = match self.header("x-should-retry") {
            Some("true") => true,
            Some("false") => false,
            _ => matches!(self.status, 408 | 409 | 429 | 500..),
        };
        if !again {
            return Retry::Never;
        }
        let span = |name, unit: f64| {
            let count = self.header(name)?.parse::<f64>().ok().filter(|count| *count >= 0.0)?;
            Some(Duration::try_from_secs_f64(count * unit).unwrap_or(Duration::MAX))
        };
        let until = || Some(date(self.header("retry-after")?)?.saturating_sub(clock.unix_time()));
        let asked = span("retry-after-ms", 0.001).or(span("retry-after", 1.0)).or_else(until);
        asked.map_or(Retry::Backoff, Retry::After)
    }
}

/// A date such as `Sun, 06 Nov 1994 08:49:37 GMT`, as time since 1970.
fn date(text: &str) -> Option<Duration> {
    httpdate::parse_http_date(text).ok()?.duration_since(std::time::UNIX_EPOCH).ok()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ports::BoxFuture;

    /// Ten seconds before `Sun, 06 Nov 1994 08:49:37 GMT`.
    struct Stopped;

    impl Clock for Stopped {
        fn now(&self) -> Duration {
            Duration::ZERO
        }

        fn unix_time(&self) -> Duration {
            Duration::from_secs(784_111_767)
        }

        fn sleep(&self, _: Duration) -> BoxFuture<'static, ()> {
            Box::pin(std::future::pending())
        }
    }

    #[test]
    fn the_status_and_the_headers_decide() {
        let after = |ms| Retry::After(Duration::from_millis(ms));
        let cases: [(u16, &[_], Retry); 10] = [
            (400, &[], Retry::Never),
            (400, &[("x-should-retry", "true")], Retry::Backoff),
            (503, &[("X-Should-Retry", "false")], Retry::Never),
            (429, &[("retry-after", "2"), ("retry-after-ms", "250")], after(250)),
            (429, &[("Retry-After", "1.5")], after(1500)),
            (503, &[("retry-after", "Sun, 06 Nov 1994 08:49:37 GMT")], after(10_000)),
            (503, &[("retry-after", "Tue, 29 Feb 1972 00:00:00 GMT")], after(0)),
            (429, &[("retry-after", "1e99")], Retry::After(Duration::MAX)),
            (408, &[("retry-after", "-1")], Retry::Backoff),
            (409, &[("retry-after", "NaN")], Retry::Backoff),
        ];
        for (status, headers, retry) in cases {
            let headers = headers.iter().map(|&(name, value)| (name.into(), value.into()));
            let response = HttpResponse { status, headers: headers.collect(), body: Vec::new() };
            assert_eq!(response.retry(&Stopped), retry, "{response:?}");
        }
        assert_eq!(date("Tue, 29 Feb 2028 00:00:00 GMT").unwrap().as_secs(), 1_835_395_200);
    }

    #[test]
    fn pauses_double_up_to_eight_seconds_and_a_long_one_is_refused() {
        let patience = Duration::from_secs(30);
        let pause = |attempt| Retry::Backoff.pause(attempt, patience, &Stopped).unwrap();
        assert_eq!(
            [0, 1, 4, 99].map(|attempt| pause(attempt).as_millis()),
            [500, 1000, 8000, 8000]
        );
        assert_eq!(Retry::After(patience * 2).pause(0, patience, &Stopped), None);
    }
}
