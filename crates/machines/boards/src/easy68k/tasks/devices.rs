//! Time, held keys, the mouse, and the hardware panel.

use std::time::Duration;

use asmlab_core::{Host, Machine, Stop};
use asmlab_m68k::cpu::SP;

use super::{Outcome, System};

const MILLIS_IN_A_DAY: u64 = 86_400_000;
/// EASy68K 5.16.01.
const VERSION: u32 = 0x0005_1001;
const SEVEN_SEGMENTS: u32 = 0x00e0_0000;
const LEDS: u32 = 0x00e0_0010;
const SWITCHES: u32 = 0x00e0_0012;
const PUSH_BUTTONS: u32 = 0x00e0_0014;

impl System {
    pub(super) fn device_task(&mut self, task: u8, host: &mut dyn Host) -> Outcome {
        match task {
            8 => self.set_long(1, (host.calendar_time(self.now()) % MILLIS_IN_A_DAY / 10) as u32),
            19 => self.read_held_keys(host),
            23 => return self.delay(host),
            30 => self.cycles_cleared = self.cpu.cycles,
            31 => {
                // Games pace themselves by it.
                host.note_clock_use();
                self.set_long(1, (self.cpu.cycles - self.cycles_cleared).try_into().unwrap_or(0));
            }
            32 => self.hardware_task(),
            60 | 62 => self.choose_interrupts(task, host),
            61 => self.read_mouse(host),
            // Task 24 frees the simulator's shortcut keys, and there are none.
            _ => {}
        }
        Ok(())
    }

    fn delay(&mut self, host: &dyn Host) -> Outcome {
        let length = Duration::from_millis(10 * u64::from(self.long(1)));
        match self.timers.wait((self.cpu.pc, self.long(SP)), length, self.now()) {
            Some(end) => Err(Stop::Sleep(self.next_wakening(host).map_or(end, |time| time.min(end)))),
            None => Ok(()),
        }
    }

    /// Events that interrupt are left for the run loop, which takes them one by one.
    fn catch_up(&mut self, host: &mut dyn Host) {
        let now = self.now();
        while self.controls.levels().next().is_none()
            && let Some(event) = host.take_event(now)
        {
            self.controls.apply(event, now);
        }
    }

    fn read_held_keys(&mut self, host: &mut dyn Host) {
        self.catch_up(host);
        self.typing.keep_last_key(host, &mut self.window.characters);
        let controls = &self.controls;
        let answer = match self.long(1) {
            0 => [0, controls.last_up, 0, controls.last_down],
            codes => codes.to_be_bytes().map(|code| if controls.is_held(code) { 0xff } else { 0 }),
        };
        self.set_long(1, u32::from_be_bytes(answer));
    }

    /// There is nothing to point at without a screen.
    fn take_mouse(&mut self, host: &mut dyn Host) {
        host.note_mouse_use();
        self.window.canvas();
    }

    fn read_mouse(&mut self, host: &mut dyn Host) {
        self.take_mouse(host);
        self.catch_up(host);
        let mouse = match self.byte(1) {
            0 => self.controls.mouse(),
            1 => self.controls.last_release,
            2 => self.controls.last_press,
            _ => return self.set_long(0, 0),
        };
        self.set_long(0, mouse.flags.into());
        self.set_long(1, u32::from(mouse.y.cast_unsigned()) << 16 | u32::from(mouse.x.cast_unsigned()));
    }

    fn choose_interrupts(&mut self, task: u8, host: &mut dyn Host) {
        let [level @ 0..=7, kinds] = self.word(1).to_be_bytes() else { return };
        if task == 60 {
            self.take_mouse(host);
        }
        self.catch_up(host);
        let controls = &mut self.controls;
        let levels = if task == 60 { &mut controls.mouse_levels[..] } else { &mut controls.key_levels };
        (0..).zip(levels).filter(|(bit, _)| kinds >> bit & 1 != 0).for_each(|(_, chosen)| *chosen = level);
        // A program that asks for interrupts counts on EASy68K's menu option for exceptions being on.
        self.cpu.options.takes_exceptions |= level != 0;
    }

    fn hardware_task(&mut self) {
        match (self.byte(1), if self.byte(1) == 6 { self.byte(2) } else { 0 }) {
            (0, _) => {
                let message = || "the hardware panel is not shown".to_owned();
                self.warn_once(
                    "panel",
                    message,
                    "its displays and switches are plain memory from $E00000 on",
                );
            }
            (1, _) => self.set_long(1, SEVEN_SEGMENTS),
            (2, _) => self.set_long(1, LEDS),
            (3, _) => self.set_long(1, SWITCHES),
            (4, _) => self.set_long(1, VERSION),
            (5, _) => self.cpu.options.takes_exceptions = true,
            (6, level @ 0..=7) => self.timers.stop(level),
            (6, choice @ 0x81..=0x87) => {
                self.timers.start(choice & 7, Duration::from_millis(self.long(3).into()), self.now());
                self.cpu.options.takes_exceptions = true;
            }
            (7, _) => self.set_long(1, PUSH_BUTTONS),
            _ => {}
        }
    }
}
