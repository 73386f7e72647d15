//! The settings of a project, whose names are the same in flags, specs, fences and `asmlab.toml`.

use asmlab_core::text::{did_you_mean, parse_number, parse_signed, quoted};
use asmlab_core::{AssembleOptions, Encoding, Hardware, LinkAddress, Program, Target, encoding, has_tools};
use asmlab_models::Choice;

use crate::{compiler_flags, dialect};

/// How to build a program. Each field is explained by its entry in [`KEYS`].
#[derive(Clone, Default)]
pub struct Settings {
    pub machine: Option<&'static dyn Target>,
    pub dialect: Option<String>,
    pub layout: Option<String>,
    pub encoding: Option<&'static Encoding>,
    pub strict: bool,
    pub delay_slots: bool,
    pub screen: Option<String>,
    pub start: Option<String>,
    pub include_dirs: Vec<String>,
    pub defines: Vec<(String, i64)>,
    /// The defines that are no numbers.
    pub texts: Vec<(String, String)>,
    pub link_addresses: Vec<LinkAddress>,
    pub hardware: Hardware,
    /// The models that watch a run. They have no part in the building.
    pub models: Choice,
    /// The compiler's flag for it.
    pub optimize: Option<String>,
    pub cflags: Vec<String>,
    /// A project file's dialect, which yields to a comment in the source.
    pub usual_dialect: Option<String>,
    /// Its screen, likewise.
    pub usual_screen: Option<String>,
    /// All that [`Settings::set`] was given, in order.
    pub given: Vec<(&'static Key, String)>,
}

/// A setting, as users name it.
pub struct Key {
    pub name: &'static str,
    /// Its flag, without the dashes.
    pub flag: &'static str,
    pub letter: Option<char>,
    /// What help calls its value. A switch has none.
    pub value: Option<&'static str>,
    /// Whether it takes any number of values.
    pub is_list: bool,
    pub help: &'static str,
}

const fn key(name: &'static str, value: &'static str, help: &'static str) -> Key {
    Key { name, flag: name, letter: None, value: Some(value), is_list: false, help }
}

#[rustfmt::skip]
pub static KEYS: [Key; 21] = [
    Key { letter: Some('m'), ..key("machine", "MACHINE",
        "The machine: riscv32, riscv64, mips, m68k, z80, 8080, cpm, cardiac, gcc or ghc [default: what the files look like]") },
    key("dialect", "DIALECT",
        "Whose meaning to follow where tools differ: rars, gnu, venus, ripes, qtrvsim, fpgrars or virt; mars or spim; easy68k; maz, pasmo, sjasmplus, tasm, z88dk, m80 or dri; listing, deck \
         or assembly; gcc or lisp; ghc [default: the comment `@dialect NAME`, or what each file shows]"),
    key("layout", "LAYOUT", "On RISC-V and MIPS, the memory map: Default, CompactDataAtZero or CompactTextAtZero"),
    key("encoding", "NAME",
        "The encoding of the sources, such as utf-8, windows-1251 or gbk [default: what each file looks like]"),
    Key { value: None, ..key("strict", "", "Refuse whatever the machine's original assembler refuses") },
    Key { value: None, flag: "delay-slots", ..key("delay_slots", "",
        "On MIPS, run the instruction after a branch before the branch takes effect") },
    key("screen", "SETTINGS",
        "Switch the bitmap display on, as in 'unit=8 width=512 height=256 base=0x10010000' or 'default'"),
    key("start", "LABEL", "Start at this label or address, not at the first instruction"),
    Key { letter: Some('I'), flag: "include-dir", is_list: true, ..key("include_dirs", "DIR",
        "Look for included files in this folder too") },
    Key { letter: Some('D'), flag: "define", is_list: true, ..key("defines", "NAME[=N]",
        "Give every file a constant, which is 1 unless a number follows; on the Z80 and the 8080, any text may") },
    Key { flag: "link-at", is_list: true, ..key("link_at", "FILE=CODE[,DATA]", "On the Z80 and the 8080, link a relocatable file at this address, and its data at that one") },
    key("serial", "CHIP", "On the Z80's bare board, add a serial port: 6850 or sio, and words such as 'port=0x80' or 'control=2 data=0'"),
    key("rom", "SIZE", "On that board, keep memory from being changed: a size such as 8k, or addresses such as 0xe000-0xffff"),
    Key { letter: Some('O'), ..key("optimize", "LEVEL", "Have the C compiler optimise: 0, 1, 2, 3, s, g or z [default: 0]") },
    Key { is_list: true, ..key("cflags", "FLAGS", "Give the C compiler more flags, as in '-Wall -std=c99'") },
    key("pipeline", "SETTINGS",
        "Count the cycles of five stages: default, textbook, ripes or qtrvsim, and words such as 'forwarding=off branch=id mul=3'"),
    key("dcache", "SETTINGS",
        "Model a data cache: default, rars, ripes or qtrvsim, and words such as 'sets=8 ways=2 line=16 penalty=10'"),
    key("icache", "SETTINGS", "Model a cache of code, with the same settings"),
    key("l2cache", "SETTINGS", "Model a second level behind those two"),
    key("predictor", "SETTINGS",
        "Model a branch predictor: default, rars or qtrvsim, and words such as 'kind=gshare entries=64 history=4'"),
    key("diagram", "STRETCH", "Draw these instructions in the pipeline, as in '1..20', 'loop+12' or 'loop@3'"),
];

impl Key {
    /// The setting that has this name or this flag.
    pub fn named(name: &str) -> Option<&'static Self> {
        KEYS.iter().find(|key| key.name == name || key.flag == name)
    }

    /// The message for a key that is none of the `known` ones, with a suggestion if there is one.
    pub fn unknown<'k>(name: &str, known: impl Iterator<Item = &'k str> + Clone) -> String {
        let all = || format!("there are {}", known.clone().collect::<Vec<_>>().join(", "));
        format!("unknown key {}: {}", quoted(name), did_you_mean(name, known.clone()).unwrap_or_else(all))
    }
}

impl Settings {
    /// The settings for files that can only be meant for one machine.
    pub fn for_machine(machine: &'static dyn Target) -> Self {
        Self { machine: Some(machine), ..Self::default() }
    }

    /// Changes a setting, or adds to a list. A switch takes `true` or `false`. The error is a cause, for a message.
    pub fn set(&mut self, key: &'static Key, value: &str) -> Result<(), String> {
        // Each definition is compared with all the others, and each folder is searched for every include.
        const MOST_VALUES: usize = 5000;
        if self.given.len() >= MOST_VALUES {
            return Err(format!("the settings have more than {MOST_VALUES} values"));
        }
        let text = || Some(value.to_owned());
        let switch =
            || value.parse().map_err(|_| format!("`{}` is true or false, not {}", key.name, quoted(value)));
        match key.name {
            "machine" => self.machine = Some(asmlab_registry::named(value)?),
            "dialect" => self.dialect = text(),
            "layout" => self.layout = text(),
            "encoding" => self.encoding = Some(encoding::named(value)?),
            "strict" => self.strict = switch()?,
            "delay_slots" => self.delay_slots = switch()?,
            "screen" => self.screen = text(),
            "start" => self.start = text(),
            "include_dirs" => self.include_dirs.push(value.to_owned()),
            "defines" => {
                let (name, text) = define(value)?;
                self.defines.retain(|(old, _)| old != name);
                self.texts.retain(|(old, _)| old != name);
                match parse_signed(text) {
                    Some(number) => self.defines.push((name.to_owned(), number.cast_signed())),
                    None => self.texts.push((name.to_owned(), text.to_owned())),
                }
            }
            "link_at" | "serial" | "rom" if !has_tools() => {
                return Err(format!("this page has not loaded what `{}` needs", key.name));
            }
            "link_at" => self.link_addresses.push(link_address(value)?),
            "serial" => self.hardware.set_serial(value)?,
            "rom" => self.hardware.set_rom(value)?,
            name if Choice::KEYS.contains(&name) => self.models.set(name, value)?,
            "optimize" => self.optimize = Some(compiler_flags::level(value)?),
            "cflags" => self.cflags.extend(compiler_flags::split(value)?),
            name => unreachable!("`{name}` is among the keys, and nothing takes it"),
        }
        self.given.push((key, value.to_owned()));
        Ok(())
    }

    /// These settings, with whatever `other` was given in their place. Its folders are searched first.
    pub fn overruled_by(&self, other: &Self) -> Self {
        let mut both = Self { include_dirs: Vec::new(), ..self.clone() };
        // They were all taken once.
        other.given.iter().for_each(|(key, value)| _ = both.set(key, value));
        both.include_dirs.extend_from_slice(&self.include_dirs);
        both
    }

    /// What a compiler is given after its usual flags.
    pub fn compiler_flags(&self) -> impl Iterator<Item = String> {
        self.cflags.iter().chain(&self.optimize).cloned()
    }

    /// The flags that say what was given.
    pub fn flags(&self) -> impl Iterator<Item = String> {
        self.given
            .iter()
            .flat_map(|(key, value)| [Some(format!("--{}", key.flag)), key.value.map(|_| value.clone())])
            .flatten()
    }

    /// Adds them to `options`, unless the machine lacks one. The error is a cause, for a message.
    pub fn options_for(
        &self,
        target: &dyn Target,
        options: AssembleOptions,
    ) -> Result<AssembleOptions, String> {
        let (machine, facts) = (target.name(), target.facts());
        self.dialect
            .iter()
            .chain(&self.usual_dialect)
            .take(1)
            .try_for_each(|name| dialect::check(target, name))?;
        self.models.check(target)?;
        if self.delay_slots && !facts.has_delay_slots {
            return Err(format!("{machine} has no delay slots"));
        }
        if let Some((key, _)) = self
            .given
            .iter()
            .find(|(key, _)| ["link_at", "serial", "rom"].contains(&key.name) && !facts.is_z80_like)
        {
            return Err(format!("`{}` is for the Z80 and the 8080, not for {machine}", key.flag));
        }
        if let Some((name, text)) = self.texts.first().filter(|_| !facts.is_z80_like) {
            return Err(format!("`{name}` must be defined as a whole number, not {}", quoted(text)));
        }
        let layout = |name: &String| {
            facts.layouts.iter().position(|known| known.eq_ignore_ascii_case(name)).ok_or_else(|| match facts
                .layouts
            {
                [] => format!("{machine} has only one memory map, so it takes no layout"),
                all => format!("{machine} has no layout {}: choose from {}", quoted(name), all.join(", ")),
            })
        };
        Ok(AssembleOptions {
            strict: self.strict,
            delay_slots: self.delay_slots,
            start_is_given: options.start_is_given || self.start.is_some(),
            dialect: self.dialect.clone(),
            layout: self.layout.as_ref().map_or(Ok(0), layout)?,
            machine_is_guessed: self.machine.is_none(),
            defines: self.defines.clone(),
            texts: self.texts.clone(),
            link_addresses: self.link_addresses.clone(),
            ..options
        })
    }

    /// Gives an assembled program its screen, its hardware and its start. The error is a cause, for a message.
    pub fn set_up(&self, program: &mut Program) -> Result<(), String> {
        if let Some(screen) =
            self.screen.as_ref().or(self.usual_screen.as_ref().filter(|_| program.screen.is_none()))
        {
            program.configure_screen(screen).map_err(|cause| format!("in the screen's settings, {cause}"))?;
        }
        if has_tools() && (self.hardware != Hardware::default() || !self.link_addresses.is_empty()) {
            program.own.set(self.hardware.clone());
        }
        if let Some(start) = &self.start {
            let missing = || format!("the program has no label {} to start at", quoted(start));
            (program.entry, program.start_note) = (program.address(start).ok_or_else(missing)?, None);
        }
        Ok(())
    }
}

/// Reads `NAME=VALUE`, or `NAME` for 1.
fn define(text: &str) -> Result<(&str, &str), String> {
    let (name, value) = text.split_once('=').unwrap_or((text, "1"));
    let (name, is_in_a_name) = (name.trim(), |c: char| c.is_ascii_alphanumeric() || c == '_');
    if name.is_empty() || name.starts_with(|c: char| c.is_ascii_digit()) || !name.chars().all(is_in_a_name) {
        return Err(format!("{} cannot be defined: a name has letters, digits and `_`", quoted(name)));
    }
    Ok((name, value.trim()))
}

/// Reads `FILE=CODE` or `FILE=CODE,DATA`.
fn link_address(text: &str) -> Result<LinkAddress, String> {
    let address = |text: &str| u16::try_from(parse_number(text.trim())?).ok();
    let read = |(file, addresses): (&str, &str)| {
        let (code, data) =
            addresses.split_once(',').map_or((addresses, None), |(code, data)| (code, Some(data)));
        Some(LinkAddress {
            file: file.to_owned(),
            code: address(code)?,
            data: data.map_or(Some(None), |it| address(it).map(Some))?,
        })
    };
    text.rsplit_once('=')
        .and_then(read)
        .ok_or_else(|| format!("{} is not a file and an address, as in `bios.mac=0xe000`", quoted(text)))
}
