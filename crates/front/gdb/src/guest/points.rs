//! Breakpoints and watchpoints. None of them changes the guest's memory, and there may be any number.

use asmlab_core::{Address, Subject};
use asmlab_debug::{Place, Touch, Trigger};
use gdbstub::target::TargetResult;
use gdbstub::target::ext::breakpoints::{
    Breakpoints, HwBreakpoint, HwBreakpointOps, HwWatchpoint, HwWatchpointOps, SwBreakpoint, SwBreakpointOps,
    WatchKind,
};

use super::{Guest, Stop};

/// A point as gdb names it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Inserted {
    Software(u64),
    Hardware(u64),
    Watch { address: u64, size: u64, kind: WatchKind },
}

impl Inserted {
    pub(super) fn breaks_at(self, pc: Address) -> bool {
        matches!(self, Self::Software(address) | Self::Hardware(address) if address == u64::from(pc))
    }

    /// How gdb hears that it was met.
    pub(super) fn stop(self) -> Stop {
        match self {
            Self::Software(_) => Stop::SwBreak(()),
            Self::Hardware(_) => Stop::HwBreak(()),
            Self::Watch { address, kind, .. } => Stop::Watch { tid: (), kind, addr: address },
        }
    }

    fn trigger(self) -> Option<Trigger> {
        Some(match self {
            Self::Software(address) | Self::Hardware(address) => {
                Trigger::Break(Place::Address(address.try_into().ok()?))
            }
            Self::Watch { address, size, kind } => {
                let subject =
                    Subject::Memory { address: address.try_into().ok()?, size: size.try_into().ok()? };
                let touch = match kind {
                    // gdb would pass over a write that changes nothing.
                    WatchKind::Write => Touch::Change,
                    WatchKind::Read => Touch::Read,
                    WatchKind::ReadWrite => Touch::Any,
                };
                Trigger::Watch(subject, String::new(), touch)
            }
        })
    }
}

impl Guest<'_> {
    /// Whether it is now there. The protocol asks that a repeated request change nothing.
    fn insert(&mut self, point: Inserted) -> bool {
        if self.points.iter().any(|&(known, _)| known == point) {
            return true;
        }
        let number = point.trigger().and_then(|trigger| self.debugger.add_point(trigger, None).ok());
        self.points.extend(number.map(|number| (point, number)));
        number.is_some()
    }

    fn remove(&mut self, point: Inserted) -> bool {
        self.remove_points(|known| known == point);
        true
    }

    pub(super) fn remove_points(&mut self, goes: impl Fn(Inserted) -> bool) {
        for (_, number) in self.points.extract_if(.., |(point, _)| goes(*point)) {
            self.debugger.remove_points(|point| point.number == number);
        }
    }
}

impl Breakpoints for Guest<'_> {
    fn support_sw_breakpoint(&mut self) -> Option<SwBreakpointOps<'_, Self>> {
        Some(self)
    }

    fn support_hw_breakpoint(&mut self) -> Option<HwBreakpointOps<'_, Self>> {
        Some(self)
    }

    fn support_hw_watchpoint(&mut self) -> Option<HwWatchpointOps<'_, Self>> {
        Some(self)
    }
}

impl SwBreakpoint for Guest<'_> {
    fn add_sw_breakpoint(&mut self, address: u64, _: usize) -> TargetResult<bool, Self> {
        Ok(self.insert(Inserted::Software(address)))
    }

    fn remove_sw_breakpoint(&mut self, address: u64, _: usize) -> TargetResult<bool, Self> {
        Ok(self.remove(Inserted::Software(address)))
    }
}

impl HwBreakpoint for Guest<'_> {
    fn add_hw_breakpoint(&mut self, address: u64, _: usize) -> TargetResult<bool, Self> {
        Ok(self.insert(Inserted::Hardware(address)))
    }

    fn remove_hw_breakpoint(&mut self, address: u64, _: usize) -> TargetResult<bool, Self> {
        Ok(self.remove(Inserted::Hardware(address)))
    }
}

impl HwWatchpoint for Guest<'_> {
    fn add_hw_watchpoint(&mut self, address: u64, size: u64, kind: WatchKind) -> TargetResult<bool, Self> {
        Ok(self.insert(Inserted::Watch { address, size, kind }))
    }

    fn remove_hw_watchpoint(&mut self, address: u64, size: u64, kind: WatchKind) -> TargetResult<bool, Self> {
        Ok(self.remove(Inserted::Watch { address, size, kind }))
    }
}
