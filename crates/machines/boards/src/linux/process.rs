//! The calls about the process itself, and about time.

use std::time::Duration;

use asmlab_core::{Address, Random as Generator};
use asmlab_risc::{Call, Interruption, Tool};

use super::numbers::Service::{self, *};
use super::{Answer, Linux};

/// The number of the process, of its one thread and of its user.
const OWN_NUMBER: i64 = 1000;
/// What a shell adds to a signal's number, for the status of a process that it has ended.
const SIGNALLED: i32 = 128;
/// The clocks that give the calendar's time. All others count from the start.
const CALENDARS: [i32; 2] = [0, 5];
const MOST_RANDOM_BYTES: i64 = 1 << 16;

impl Linux {
    pub(super) fn ask_of_process(&mut self, service: Service, call: &mut Call) -> Answer {
        let words = self.words(call);
        let seconds_size = if matches!(service, WideClock | SleepByWideClock) { 8 } else { words.size };
        match service {
            Exit => return Err(Interruption::Exit(call.registers.argument(0)).into()),
            Kill | KillThread => match call.registers.argument(if service == Kill { 1 } else { 2 }) {
                0 => {}
                signal => return Err(Interruption::Exit(SIGNALLED.wrapping_add(signal)).into()),
            },
            Identity | StartThread => {
                self.has_threads |= service == StartThread;
                return Ok(OWN_NUMBER);
            }
            SetThreadPointer => call.registers.set_thread_pointer(call.registers.argument(0) as Address),
            Random => {
                let count = call.registers.wide_argument(1).clamp(0, MOST_RANDOM_BYTES);
                let seed =
                    call.host.seed().wrapping_add(self.random_bytes).wrapping_mul(0x9e37_79b9_7f4a_7c15);
                let mut generator = Generator::new(seed.rotate_left(32));
                call.store_at(0, &Vec::from_iter((0..count).map(|_| generator.below(256) as u8)))?;
                self.random_bytes += count as u64;
                return Ok(count);
            }
            Names => {
                let machine = if self.tool == Tool::Mars {
                    "mips".to_owned()
                } else {
                    format!("riscv{}", 8 * words.size)
                };
                let names =
                    ["Linux", "asmlab", "6.1.0", "1", &machine, ""].map(|name| format!("{name:\0<65}"));
                call.store_at(0, names.concat().as_bytes())?;
            }
            Resources => {
                // `struct sysinfo`, with all of the memory and the free part in units of one byte.
                let (word, memory) = (words.size, call.bus.layout.data.end - call.bus.layout.data.start);
                let fields = [(4 * word, word, memory), (5 * word, word, memory), (13 * word, 4, 1)];
                call.store_at(0, &words.structure(14 * word, &fields))?;
            }
            Clock | WideClock => {
                let time = now(CALENDARS.contains(&call.registers.argument(0)), call);
                let parts = [time.as_secs(), time.subsec_nanos().into()];
                call.store_at(1, &parts.map(|part| words.bytes(part, seconds_size)).concat())?;
            }
            TimeOfDay if call.registers.argument(0) != 0 => {
                let (time, size) = (now(true, call), if self.tool == Tool::Rars { 8 } else { 4 });
                call.store_at(
                    0,
                    &[
                        words.bytes(time.as_secs(), size),
                        words.bytes(time.subsec_micros().into(), words.size),
                    ]
                    .concat(),
                )?;
            }
            Usage => {
                let (time, word) = (now(false, call), words.size);
                let fields = [(0, word, time.as_secs()), (word, word, time.subsec_micros().into())];
                call.store_at(1, &words.structure(18 * word, &fields))?;
            }
            Seconds | Times => {
                let count = if service == Times {
                    now(false, call).as_millis() as u64 / 10
                } else {
                    now(true, call).as_secs()
                };
                if call.registers.argument(0) != 0 {
                    let size = if service == Times { 4 * words.size } else { words.size };
                    call.store_at(0, &words.structure(size, &[(0, words.size, count)]))?;
                }
                return Ok(count as i64);
            }
            Sleep | SleepByClock | SleepByWideClock => {
                let bytes =
                    call.bytes_at(if service == Sleep { 0 } else { 2 }, 2 * seconds_size as Address, None)?;
                let [seconds, nanoseconds] =
                    [&bytes[..seconds_size], &bytes[seconds_size..]].map(|it| words.number(it));
                let mut time = Duration::from_secs((seconds as u32).into())
                    + Duration::from_nanos((nanoseconds as u32).into());
                if service != Sleep && call.registers.argument(1) & 1 != 0 {
                    time = time.saturating_sub(now(CALENDARS.contains(&call.registers.argument(0)), call));
                }
                return Err(Interruption::Sleep(time).into());
            }
            _ => {}
        }
        Ok(0)
    }
}

/// The time since 1970, or else since the start.
fn now(by_calendar: bool, call: &mut Call) -> Duration {
    let (since_start, calendar) =
        (call.bus.clock.time_at(call.steps), Duration::from_millis(call.calendar_time()));
    if by_calendar {
        calendar + Duration::from_nanos((since_start.subsec_nanos() % 1_000_000).into())
    } else {
        since_start
    }
}
