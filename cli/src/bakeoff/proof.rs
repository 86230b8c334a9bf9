//! The two proofs that a task was done: the page's log, and a snapshot.

use super::site::Input;

/// A proof, or why it doesn't hold.
pub type Proof = Result<(), String>;

/// An event that the page's log must hold.
#[derive(Debug, Clone, Copy)]
pub struct Expected {
    pub kind: &'static str,
    target: &'static str,
    detail: Detail,
}

#[derive(Debug, Clone, Copy)]
enum Detail {
    Any,
    Key(&'static str),
    Offset(f64, f64),
    /// At the point that the call gave.
    Point,
}

/// A change in what a snapshot holds.
#[derive(Debug, Clone, Copy)]
pub enum Effect {
    Shows(&'static str),
    Hides(&'static str),
}

impl Expected {
    pub fn on(kind: &'static str, target: &'static str) -> Self {
        Self { kind, target, detail: Detail::Any }
    }

    pub fn with_key(self, key: &'static str) -> Self {
        Self { detail: Detail::Key(key), ..self }
    }

    pub fn at_offset(self, x: f64, y: f64) -> Self {
        Self { detail: Detail::Offset(x, y), ..self }
    }

    pub fn at_point(self) -> Self {
        Self { detail: Detail::Point, ..self }
    }

    fn matches(&self, event: &Input, point: Option<(f64, f64)>) -> bool {
        // Browsers round some events' coordinates and not others'.
        let near = |given: Option<(f64, f64)>, (x, y): (f64, f64)| {
            given.is_some_and(|given| (given.0 - x).abs() < 1.0 && (given.1 - y).abs() < 1.0)
        };
        let detail = match self.detail {
            Detail::Any => true,
            Detail::Key(key) => event.key.as_deref() == Some(key),
            Detail::Offset(x, y) => near(event.offset, (x, y)),
            Detail::Point => point.is_some_and(|point| near(event.position, point)),
        };
        detail && event.kind == self.kind && event.target == self.target
    }
}

/// Proves that `log` holds the expected events in order, and no untrusted event at all.
pub fn trusted_input(log: &[Input], expected: &[Expected], point: Option<(f64, f64)>) -> Proof {
    if let Some(event) = log.iter().find(|event| !event.is_trusted) {
        return Err(format!("{} on {} was not trusted", event.kind, event.target));
    }
    let mut rest = log.iter();
    let Some(missing) = expected.iter().find(|want| !rest.any(|event| want.matches(event, point)))
    else {
        return Ok(());
    };
    let detail = match missing.detail {
        Detail::Any => String::new(),
        Detail::Key(key) => format!(" of {key}"),
        Detail::Offset(x, y) => format!(" at {x},{y}"),
        Detail::Point => " at the given point".to_owned(),
    };
    Err(format!("no {}{detail} reached {}", missing.kind, missing.target))
}

impl Effect {
    /// Proves that the effect came about between two snapshots.
    pub fn visible(self, before: &str, after: &str) -> Proof {
        let (text, wanted, verb) = match self {
            Self::Shows(text) => (text, true, "appear in"),
            Self::Hides(text) => (text, false, "leave"),
        };
        if before.contains(text) != wanted && after.contains(text) == wanted {
            return Ok(());
        }
        Err(format!("{text} didn't {verb} the snapshot"))
    }

    /// Whether an action's own response told of the effect.
    pub fn told_by(self, response: &str) -> bool {
        let (text, marks): (_, &[char]) = match self {
            Self::Shows(text) => (text, &['+', '~']),
            Self::Hides(text) => (text, &['-']),
        };
        response.lines().any(|line| line.starts_with(marks) && line.contains(text))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn event(kind: &str, target: &str) -> Input {
        Input {
            kind: kind.to_owned(),
            target: target.to_owned(),
            is_trusted: true,
            position: Some((8.0, 8.0)),
            offset: Some((101.0, 60.0)),
            key: Some("a".to_owned()),
        }
    }

    #[test]
    fn the_log_must_hold_the_right_events_in_order() {
        let log = [event("down", "a"), event("move", "page"), event("up", "a")];
        let (down, up) = (Expected::on("down", "a"), Expected::on("up", "a"));
        let check = |expected: &[Expected]| trusted_input(&log, expected, Some((8.0, 8.0)));
        assert_eq!(check(&[down.at_offset(101.0, 60.0), up.at_point()]), Ok(()));
        for (expected, why) in [
            (vec![up, down], "no down reached a"),
            (vec![down, down], "no down reached a"),
            (vec![Expected::on("up", "b")], "no up reached b"),
            (vec![down.at_offset(100.0, 60.0)], "no down at 100,60 reached a"),
            (vec![down.with_key("A")], "no down of A reached a"),
        ] {
            assert_eq!(check(&expected), Err(why.to_owned()));
        }
        assert!(trusted_input(&log, &[up.at_point()], Some((8.0, 9.0))).is_err());
    }

    #[test]
    fn one_untrusted_event_spoils_the_log() {
        let log = [event("click", "a"), Input { is_trusted: false, ..event("input", "b") }];
        let proof = trusted_input(&log, &[Expected::on("click", "a")], None);
        assert_eq!(proof, Err("input on b was not trusted".to_owned()));
    }

    #[test]
    fn an_effect_that_was_already_there_proves_nothing() {
        assert!(Effect::Shows("x").visible("", "x").is_ok());
        assert!(Effect::Shows("x").visible("x", "x").is_err());
        assert!(Effect::Hides("x").visible("x", "").is_ok());
        assert!(Effect::Hides("x").visible("", "").is_err());
    }

    #[test]
    fn a_response_must_tell_the_change_the_right_way_round() {
        assert!(Effect::Shows("x").told_by("- w\n+ x") && Effect::Hides("w").told_by("- w\n+ x"));
        assert!(!Effect::Shows("w").told_by("- w\n+ x") && !Effect::Hides("x").told_by("+ x"));
    }
}
