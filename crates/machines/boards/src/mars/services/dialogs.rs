//! The calls that open a window in the original tools. Here they use the console.

use asmlab_mars_dialect::java::parse_float;

use super::{Call, Outcome, Service};

const YES: i32 = 0;
const NO: i32 = 1;
const CANCEL: i32 = 2;

const GOOD: i32 = 0;
const MALFORMED: i32 = -1;
const CANCELLED: i32 = -2;
const EMPTY: i32 = -3;
const CUT_SHORT: i32 = -4;

impl Call<'_, '_> {
    /// Prints a message and its value on a line.
    pub(super) fn tell(&mut self, service: Service) -> Outcome {
        self.print_value(Service::PrintString, 0)?;
        self.print_value(service, 1)?;
        self.print(b"\n");
        Ok(())
    }

    /// Prints a question on a line, and reads the answer. The end of the input is the Cancel button.
    pub(super) fn ask(&mut self, service: Service, asked: &mut bool) -> Outcome {
        // The call is made again after waiting for input, but must ask only once.
        if !std::mem::replace(asked, true) {
            self.print_value(Service::PrintString, 0)?;
            self.print(if service == Service::Confirm { b" [y/n/c]\n" } else { b"\n" });
        }
        let line = self.line()?;
        *asked = false;

        let text = String::from_utf8_lossy(line.as_deref().unwrap_or_default()).into_owned();
        let well_formed = match service {
            Service::Confirm => {
                let answer = match text.trim().to_lowercase().as_str() {
                    "y" | "yes" | "0" => YES,
                    "n" | "no" | "1" => NO,
                    _ => CANCEL,
                };
                self.registers.set_argument(0, answer);
                return Ok(());
            }
            Service::AskInt => {
                deliver(text.trim().parse().ok(), |value| self.registers.set_argument(0, value))
            }
            Service::AskFloat => {
                deliver(parse_float(&text), |value| {
                    self.registers.set_float(value);
                    // RARS leaves this one result where MARS does too, and programs written there look for it.
                    let first = self.registers.roles.first_float;
                    self.registers.set_float_at(first, value);
                })
            }
            Service::AskDouble => deliver(parse_float(&text), |value| self.registers.set_double(value)),
            _ => true,
        };
        let status = match line {
            None => CANCELLED,
            Some(line) if line.is_empty() => EMPTY,
            Some(line) if service == Service::AskString => {
                let fits = (line.len() as i64) < self.registers.argument(2).into();
                self.store_line(line, 1)?;
                if fits { GOOD } else { CUT_SHORT }
            }
            Some(_) if well_formed => GOOD,
            Some(_) => MALFORMED,
        };
        self.registers.set_argument(1, status);
        Ok(())
    }
}

/// Hands on a value, or zero if there is none, and returns whether there was one.
fn deliver<T: Default>(value: Option<T>, set: impl FnOnce(T)) -> bool {
    let found = value.is_some();
    set(value.unwrap_or_default());
    found
}
