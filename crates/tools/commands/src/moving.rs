//! The commands that move through time.

use std::time::Duration;

use asmlab_core::text::{counted, parse_number, quoted};
use asmlab_debug::{Direction, Motion, Request};

use crate::{Client, Outcome, Reply, say};

/// A count that may be left out.
pub(crate) fn count(text: &str) -> Result<Option<u64>, String> {
    if text.is_empty() {
        return Ok(None);
    }
    let number = parse_number(&text.replace(['_', ','], ""));
    number.map(Some).ok_or_else(|| format!("expected a count, not {}", quoted(text)))
}

/// As `250ms` or `1.5s`.
fn duration(text: &str) -> Option<Duration> {
    let (number, unit) =
        text.strip_suffix("ms").map(|it| (it, 1e-3)).or(text.strip_suffix('s').map(|it| (it, 1.0)))?;
    Duration::try_from_secs_f64(number.trim().parse::<f64>().ok()? * unit).ok()
}

impl Client<'_> {
    pub(crate) fn begin(&mut self, request: Request) -> Outcome {
        self.start(request).map(|()| Reply::Moving)
    }

    pub(crate) fn go(&mut self, motion: Motion, direction: Direction, times: &str) -> Outcome {
        match count(times)? {
            Some(0) => self.begin(Request::GoTo(self.moments()[1])),
            times => self.begin(Request::Move(motion, direction, times.unwrap_or(1))),
        }
    }

    pub(crate) fn go_on(&mut self, direction: Direction, rest: &str) -> Outcome {
        if !rest.is_empty() {
            return Err(
                "it takes nothing more: `until` runs to a place, and `ignore` lets a point pass".into()
            );
        }
        self.begin(Request::Move(Motion::Continue, direction, 1))
    }

    pub(crate) fn go_to_place(&mut self, direction: Direction, place: &str) -> Outcome {
        let (_, addresses) = self.locate(self.place(place)?)?;
        self.begin(Request::Move(Motion::To(addresses), direction, 1))
    }

    pub(crate) fn who(&mut self, what: &str) -> Outcome {
        let (subject, name) = self.watchable(what)?;
        self.begin(Request::Who(subject, name))
    }

    pub(crate) fn go_to(&mut self, when: &str) -> Outcome {
        let ([earliest, now, latest], time) = (self.moments(), self.machine().now());
        let amount = when.trim_start_matches(['+', '-']);
        let request = match (when.chars().next(), duration(amount), count(amount).ok().flatten()) {
            _ if let Some(&moment) = self.marks().get(when) => Request::GoTo(moment),
            _ if when == "start" => Request::GoTo(earliest),
            _ if when == "end" => Request::GoTo(latest),
            (Some('-'), Some(span), _) => Request::GoToTime(time.saturating_sub(span)),
            (Some('+'), Some(span), _) => Request::GoToTime(time.saturating_add(span)),
            (_, Some(time), _) => Request::GoToTime(time),
            (Some('-'), _, Some(steps)) => Request::GoTo(now.saturating_sub(steps)),
            (Some('+'), _, Some(steps)) => Request::GoTo(now.saturating_add(steps)),
            (_, _, Some(moment)) => Request::GoTo(moment),
            _ => return Err(format!("{} is no step, time or mark: `until` runs to a label", quoted(when))),
        };
        self.begin(request)
    }

    pub(crate) fn set_mark(&mut self, name: &str) -> Outcome {
        self.mark(name);
        say(format!("`goto {name}` comes back to step {}", self.moments()[1]))
    }

    pub(crate) fn run_again(&mut self, rest: &str) -> Outcome {
        if !rest.is_empty() {
            return Err("it takes nothing more: the program's arguments are given at the start".to_owned());
        }
        self.restart();
        Ok(Reply::Moving)
    }

    pub(crate) fn forget(&mut self, _: &str) -> Outcome {
        let [_, now, latest] = self.moments();
        self.forget_future();
        say(format!("dropped {}", counted(latest - now, "later step")))
    }
}
