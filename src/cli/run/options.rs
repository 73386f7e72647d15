//! The flags of a run.

use std::io::IsTerminal;
use std::path::PathBuf;

use asmlab_core::text::parse_number;
use asmlab_core::{BootOptions, Engine, KeyPress, parse_key_script};
use asmlab_session::{QueueHost, Session};
use asmlab_system::clock_seed;
use asmlab_system::guest_files::{GuestFiles, RefusalReport};
use asmlab_terminal::run::Showing;

use crate::cli::first_given;

/// Named, so that clap takes a script as one value.
type KeyScript = Vec<KeyPress>;

/// The flags of every subcommand that runs a guest.
#[derive(Clone, clap::Args)]
#[command(next_help_heading = "Running")]
pub struct SessionOptions {
    /// Stop after this many instructions, with exit status 124
    #[arg(long, value_name = "N", value_parser = number)]
    pub(super) max_steps: Option<u64>,

    /// Fix the random numbers and the clock, so that the run can be repeated [default: the time]
    #[arg(long, value_name = "N", value_parser = number)]
    pub(super) seed: Option<u64>,

    /// Press keys at these virtual milliseconds, as in 's@250,a@600'; 'left@0+500' holds one, and 'click:X:Y@900' clicks
    #[arg(long, value_name = "KEY@MS,...", value_parser = parse_key_script, allow_hyphen_values = true)]
    pub(super) keys: Option<KeyScript>,

    /// The clock in MHz, which a terminal then keeps to [default: 10 for RISC-V and MIPS, 20 for m68k, 4 for the Z80 and 8080]
    #[arg(long = "mhz", value_name = "N", value_parser = hertz)]
    pub hertz: Option<u64>,

    /// Save how the run ended, its steps and the registers as JSON
    #[arg(long, value_name = "FILE.json")]
    pub(super) report: Option<PathBuf>,

    /// Show each instruction and the registers it changes, on standard error
    #[arg(long)]
    pub(super) trace: bool,

    /// Warn of beginners' mistakes: unset registers and memory, broken calling conventions, stray accesses
    #[arg(long)]
    pub(super) check: bool,

    /// Show the steps or cycles of each subroutine and line at the end, on standard error
    #[arg(long)]
    pub(super) profile: bool,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Running")]
pub struct RunOptions {
    #[command(flatten)]
    pub(super) session: SessionOptions,

    /// Go on after each halt while input remains, on a machine that can
    #[arg(long)]
    pub(super) resume: bool,

    /// Let the guest use the files under this folder, besides those under the current one
    #[arg(long = "dir", value_name = "DIR")]
    pub(super) directories: Vec<PathBuf>,

    /// Let the guest read and write its code, and run its data
    #[arg(long)]
    self_modifying: bool,

    /// How RISC-V and MIPS code is run
    #[arg(long, value_enum, default_value = "auto")]
    engine: EngineName,

    /// Interrupt a Z80 or an 8080 this often in a virtual second
    #[arg(long, value_name = "HZ", value_parser = clap::value_parser!(u64).range(1..))]
    pub(super) interrupts: Option<u64>,

    /// Save the final screen as a PNG
    #[arg(long, value_name = "FILE.png", value_parser = asmlab_system::output::picture_path("png"))]
    pub(super) screenshot: Option<PathBuf>,

    /// Save the screen through the run as an animated GIF
    #[arg(long, value_name = "FILE.gif", value_parser = asmlab_system::output::picture_path("gif"))]
    pub(super) record: Option<PathBuf>,

    /// The guest's arguments
    #[arg(last = true, value_name = "GUEST ARGS")]
    arguments: Vec<String>,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum EngineName {
    /// Translate what is hot to native code, where that can be done
    Auto,
    /// Interpret everything
    Interpreter,
    /// Translate nearly everything, to test the translator
    #[value(hide = true)]
    Eager,
}

impl RunOptions {
    /// A flag that was given and says how to set the machine up.
    pub(super) fn flag_for_setting_up(&self) -> Option<&'static str> {
        first_given([
            (self.resume, "--resume"),
            (!self.directories.is_empty(), "--dir"),
            (self.self_modifying, "--self-modifying"),
            (self.interrupts.is_some(), "--interrupts"),
            (!self.arguments.is_empty(), "`--`"),
        ])
    }

    /// A flag that was given and needs the run to go straight through.
    pub fn flag_for_whole_runs(&self) -> Option<&'static str> {
        first_given([
            (self.session.trace, "--trace"),
            (self.session.profile, "--profile"),
            (self.record.is_some(), "--record"),
        ])
    }

    pub fn showing(&self) -> Showing {
        Showing {
            screenshot: self.screenshot.clone(),
            recording: self.record.clone(),
            ..self.session.showing()
        }
    }

    pub(super) fn takes_pictures(&self) -> bool {
        self.screenshot.is_some() || self.record.is_some()
    }

    /// Any of these flags that was given.
    pub fn any_flag(&self) -> Option<&'static str> {
        let SessionOptions { max_steps, seed, keys, hertz, report, check, .. } = &self.session;
        let own = first_given([
            (max_steps.is_some(), "--max-steps"),
            (seed.is_some(), "--seed"),
            (keys.is_some(), "--keys"),
            (hertz.is_some(), "--mhz"),
            (report.is_some(), "--report"),
            (*check, "--check"),
            (self.screenshot.is_some(), "--screenshot"),
        ]);
        own.or(self.flag_for_whole_runs()).or(self.flag_for_setting_up())
    }

    pub(super) fn boot(&self) -> BootOptions {
        let boot = self.session.boot(&self.arguments);
        let engine = match self.engine {
            EngineName::Auto => Engine::Auto,
            EngineName::Interpreter => Engine::Interpreter,
            EngineName::Eager => Engine::Eager,
        };
        BootOptions { self_modifying: self.self_modifying, engine, interrupt_hertz: self.interrupts, ..boot }
    }
}

impl SessionOptions {
    pub fn boot(&self, arguments: &[String]) -> BootOptions {
        let (arguments, on_terminal) = (arguments.to_vec(), std::io::stdout().is_terminal());
        BootOptions { arguments, hertz: self.hertz, on_terminal, ..BootOptions::default() }
    }

    pub fn showing(&self) -> Showing {
        let Self { trace, check, profile, .. } = *self;
        Showing {
            has_set_clock: self.hertz.is_some(),
            trace,
            check,
            profile,
            report: self.report.clone(),
            ..Showing::default()
        }
    }

    /// A host whose guest may use the files under `directories`. `flag` is the one that adds to those.
    pub fn host(
        &self,
        directories: &[PathBuf],
        flag: &'static str,
    ) -> anyhow::Result<(QueueHost, RefusalReport)> {
        let files = GuestFiles::new(directories)?;
        let refusals = files.refusal_report(flag);
        Ok((QueueHost::new(self.seed(), Box::new(files)), refusals))
    }

    /// Gives a run the keys and the step limit that the user has named.
    pub fn direct(&self, session: &mut Session) {
        self.keys.iter().filter(|keys| !keys.is_empty()).for_each(|keys| session.keys.clone_from(keys));
        if self.max_steps.is_some() {
            (session.limits.steps, session.limits.steps_are_planned) = (self.max_steps, false);
        }
    }

    pub(super) fn seed(&self) -> u64 {
        self.seed.unwrap_or_else(clock_seed)
    }
}

pub fn number(text: &str) -> Result<u64, &'static str> {
    parse_number(&text.replace('_', "")).ok_or("give a whole number from 0 up, in decimal or with 0x")
}

fn hertz(megahertz: &str) -> Result<u64, &'static str> {
    let megahertz = megahertz.parse().ok().filter(|megahertz| (0.000_001..=100_000.0).contains(megahertz));
    megahertz
        .map(|megahertz: f64| (megahertz * 1e6).round() as u64)
        .ok_or("give a number from 0.000001 to 100000")
}
