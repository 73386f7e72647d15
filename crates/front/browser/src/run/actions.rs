//! What the page asks of the debugger.

use asmlab_debug::Direction::{Backward, Forward};
use asmlab_debug::{Change, Motion, Place, Request, Touch, Trigger};
use asmlab_watchers::Checker;

use super::Run;
use crate::protocol::{Action, Move, PointKind, PointSpec, Reply, ReplyKind, Slice, SourceLine};

impl Run {
    /// Carries out an action, and the first slice of any motion that it begins.
    pub(crate) fn debug(&mut self, action: Action) -> Slice {
        let [.., latest] = self.debugger.moments();
        self.debugger.end_search();
        let (kind, text) = self.act(action).unwrap_or_else(|cause| (ReplyKind::Error, cause));
        let has_forgotten = self.debugger.moments()[2] < latest;
        if has_forgotten {
            self.player.forget_line();
            self.pile.forget_after(self.debugger.moments()[2]);
            self.shown = self.shown.filter(|&shown| shown <= self.debugger.console().1);
        }
        if matches!(kind, ReplyKind::Moving) {
            // A game that is continued must keep its pace.
            self.player.set_out(&self.debugger, !self.debugger.is_running_on());
        }
        Slice { reply: Some(Reply { kind, text }), has_forgotten, ..self.work() }
    }

    fn act(&mut self, action: Action) -> Result<(ReplyKind, String), String> {
        let done = || Ok((ReplyKind::Text, String::new()));
        let request = match action {
            Action::Command(line) => {
                use asmlab_commands::Reply::*;
                return Ok(match asmlab_commands::execute(&mut self.debugger, &line)? {
                    Text(text) | Shown(text, _) => (ReplyKind::Text, text),
                    Screenshot(file) => (ReplyKind::Screenshot, file),
                    Quit => (ReplyKind::Quit, String::new()),
                    Moving => (ReplyKind::Moving, String::new()),
                });
            }
            Action::Move(Move::Continue) => {
                return self.debugger.run_on().map(|()| (ReplyKind::Moving, String::new()));
            }
            Action::Checks(is_on) if !Checker::differs(self.debugger.session(), is_on) => return done(),
            Action::Checks(is_on) => {
                self.debugger.change_watchers(|session| Checker::switch(session, is_on));
                return Ok((ReplyKind::Moving, String::new()));
            }
            Action::Display(expression) => return self.debugger.add_display(&expression).and(done()),
            Action::RestorePoint(old, spec) => {
                let number = self.add_point(spec)?;
                return self.debugger.change_point(number, Change::Number(old)).and(done());
            }
            Action::Move(way) => {
                let (motion, direction) = match way {
                    Move::RunBack => (Motion::Continue, Backward),
                    Move::BackOver => (Motion::OverLine, Backward),
                    Move::Back => (Motion::Line, Backward),
                    Move::Into => (Motion::Line, Forward),
                    Move::Over => (Motion::OverLine, Forward),
                    Move::Out => (Motion::Out, Forward),
                    Move::Continue => (Motion::Continue, Forward),
                };
                Request::Move(motion, direction, 1)
            }
            Action::Cycles(count) => {
                Request::Cycles(if count < 0 { Backward } else { Forward }, count.unsigned_abs().into())
            }
            Action::Until(line) => {
                Request::Move(Motion::To(self.debugger.locate(self.place(&line)?)?.1), Forward, 1)
            }
            Action::GoTo(moment) => Request::GoTo(moment),
            Action::Who(what) => {
                self.debugger.watchable(&what).map(|(subject, name)| Request::Who(subject, name))?
            }
            Action::AddPoint(spec) => return self.add_point(spec).and(done()),
            Action::RemovePoint(number) => {
                self.debugger.remove_points(|point| point.number == number);
                return done();
            }
        };
        self.debugger.start(request).map(|()| (ReplyKind::Moving, String::new()))
    }

    fn place(&self, line: &SourceLine) -> Result<Place, String> {
        self.debugger.line_in(Some(&line.file), line.line).map(Place::Line)
    }

    fn add_point(&mut self, spec: PointSpec) -> Result<u32, String> {
        let place = || match (&spec.line, spec.address) {
            (Some(line), _) => self.place(line),
            (None, address) => Ok(Place::Address(address.ok_or("the point has no place")?)),
        };
        let watch = |touch| {
            self.debugger.watchable(&spec.name).map(|(subject, name)| Trigger::Watch(subject, name, touch))
        };
        let trigger = match spec.kind {
            PointKind::Break | PointKind::Tbreak => Trigger::Break(place()?),
            PointKind::Assertion => Trigger::Assertion(place()?),
            PointKind::Log => Trigger::Log(place()?, spec.text),
            PointKind::Watch => watch(Touch::Change)?,
            PointKind::Rwatch => watch(Touch::Read)?,
            PointKind::Awatch => watch(Touch::Any)?,
        };
        let number = self.debugger.add_point(trigger, spec.condition.as_deref())?;
        let once = matches!(spec.kind, PointKind::Tbreak).then_some(Change::Once);
        once.into_iter()
            .chain([Change::Enable(spec.is_enabled)])
            .try_for_each(|it| self.debugger.change_point(number, it))
            .map(|()| number)
    }
}
