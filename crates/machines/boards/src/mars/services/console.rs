//! The calls that print and read.

use asmlab_core::text::quoted;
use asmlab_core::{Input, Key, Wanted};
use asmlab_mars_dialect::java::{double_text, float_text, parse_float};
use asmlab_risc::{Interruption, Tool, Trap};

use super::{Call, Outcome, Service};

const ONE_TO_A_LINE: &str = "each read takes one whole line of input, which must hold that value alone";

impl Call<'_, '_> {
    /// Prints the value that `service` is about; an integer or a string comes from this argument register.
    pub(super) fn print_value(&mut self, service: Service, argument: usize) -> Outcome {
        let integer = || self.registers.argument(argument);
        let text = match service {
            Service::PrintInt | Service::MessageInt => integer().to_string().into_bytes(),
            Service::PrintFloat | Service::MessageFloat => float_text(
                self.registers.float((self.tool == Tool::Rars && service == Service::MessageFloat).into()),
            )
            .into_bytes(),
            Service::PrintDouble | Service::MessageDouble => {
                double_text(self.registers.double()).into_bytes()
            }
            Service::PrintString | Service::MessageString => self.string_at(argument)?,
            Service::PrintChar => vec![integer() as u8],
            Service::PrintHex => format!("{:#010x}", integer()).into_bytes(),
            Service::PrintBinary => format!("{:032b}", integer()).into_bytes(),
            Service::PrintUnsigned => (integer() as u32).to_string().into_bytes(),
            _ => Vec::new(),
        };
        // The tools print UTF-8, and take each byte for a character unless it is in a string of RARS's.
        let is_narrow =
            self.bus.acts_as_original && (self.tool == Tool::Mars || service == Service::PrintChar);
        let text = if is_narrow { String::from_iter(text.into_iter().map(char::from)).into() } else { text };
        self.print(&text);
        Ok(())
    }

    /// The next line, or `None` at the end of the input.
    pub(super) fn line(&mut self) -> Outcome<Option<Vec<u8>>> {
        match self.host.read_line() {
            Input::Data(line) => Ok(Some(line)),
            Input::Pending => Err(Interruption::NeedsInput(Wanted::Line)),
            Input::End if self.bus.acts_as_original && self.tool == Tool::Mars => {
                self.bus.post_mortem.trap = Some(Trap::EndOfInput);
                Err(Interruption::Failed("the input has ended".into(), ONE_TO_A_LINE))
            }
            Input::End => Ok(None),
        }
    }

    fn read_value<T>(&mut self, what: &str, parse: impl FnOnce(&str) -> Option<T>) -> Outcome<T> {
        let ended =
            || Interruption::Failed(format!("cannot read {what}: the input has ended"), ONE_TO_A_LINE);
        let line = self.line()?.ok_or_else(ended)?;
        let line = String::from_utf8_lossy(&line);
        parse(line.trim_start_matches('\u{feff}')).ok_or_else(|| {
            let found = if line.is_empty() { "an empty line".to_owned() } else { quoted(&line) };
            Interruption::Failed(format!("cannot read {what} from {found}"), ONE_TO_A_LINE)
        })
    }

    pub(super) fn read_int(&mut self) -> Outcome {
        let value = self.read_value("a 32-bit integer", |line| line.trim().parse().ok())?;
        self.registers.set_result(value);
        Ok(())
    }

    pub(super) fn read_float(&mut self) -> Outcome {
        let value = self.read_value("a float", parse_float)?;
        self.registers.set_float(value);
        Ok(())
    }

    pub(super) fn read_double(&mut self) -> Outcome {
        let value = self.read_value("a double", parse_float)?;
        self.registers.set_double(value);
        Ok(())
    }

    /// Takes one key where there is a keyboard, as in a RARS window, and else a line, as on its command line.
    pub(super) fn read_char(&mut self) -> Outcome {
        let typed = if self.host.expects_keys() {
            let Some(typed) = self.host.take_key().and_then(Key::typed) else {
                return Err(Interruption::NeedsInput(Wanted::Character));
            };
            typed
        } else {
            self.read_value("a character", |line| line.chars().next())?
        };
        self.registers.set_result(typed as i32);
        Ok(())
    }

    pub(super) fn read_string(&mut self) -> Outcome {
        let mut line = self.line()?.unwrap_or_default();
        if self.bus.acts_as_original && self.tool == Tool::Mars {
            line = String::from_utf8_lossy(&line).encode_utf16().map(|unit| unit as u8).collect();
        }
        self.store_line(line, 0)
    }

    /// Stores as much of a line and its line feed as fits, and a zero byte. The buffer's size follows its address.
    pub(super) fn store_line(&mut self, mut line: Vec<u8>, argument: usize) -> Outcome {
        let Ok(room) = usize::try_from(i64::from(self.registers.argument(argument + 1)) - 1) else {
            return Ok(());
        };
        line.push(b'\n');
        line.truncate(room);
        line.push(0);
        self.store_at(argument, &line)
    }
}
