//! The flags that are a project's settings.

use asmlab_project::{Choice, KEYS, Key, Settings};
use clap::parser::ValueSource;
use clap::{Arg, ArgAction, ArgMatches, Args, Command, FromArgMatches};

pub struct SettingFlags(pub Settings);

impl SettingFlags {
    /// Refuses the flags of models, for a command that runs nothing.
    pub fn refuse_models(&self) -> anyhow::Result<()> {
        match self.0.given.iter().find(|(key, _)| Choice::KEYS.contains(&key.name)) {
            Some((key, _)) => anyhow::bail!("--{} watches a run, so give it to `asmlab run`", key.flag),
            None => Ok(()),
        }
    }

    /// The first flag that was given, apart from those of these names.
    pub fn any_but(&self, names: &[&str]) -> Option<String> {
        self.0
            .given
            .iter()
            .find(|(key, _)| !names.contains(&key.name))
            .map(|(key, _)| format!("--{}", key.flag))
    }
}

fn flag(key: &'static Key) -> Arg {
    let flag = Arg::new(key.name)
        .long(key.flag)
        .short(key.letter)
        .allow_hyphen_values(key.name == "cflags")
        .help(key.help)
        .help_heading(if Choice::KEYS.contains(&key.name) {
            "Models of the hardware"
        } else {
            "Building the program"
        });
    let flag =
        flag.value_parser(move |value: &str| Settings::default().set(key, value).map(|()| value.to_owned()));
    match key.value {
        Some(name) => {
            flag.value_name(name).action(if key.is_list { ArgAction::Append } else { ArgAction::Set })
        }
        None => flag.num_args(0).default_missing_value("true"),
    }
}

impl Args for SettingFlags {
    fn augment_args(command: Command) -> Command {
        command.args(KEYS.iter().map(flag))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl FromArgMatches for SettingFlags {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let mut flags = Self(Settings::default());
        flags.update_from_arg_matches(matches).map(|()| flags)
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        let is_given = |key: &&Key| matches.value_source(key.name) == Some(ValueSource::CommandLine);
        let mut given = KEYS.iter().filter(is_given).flat_map(|key| {
            matches.get_many::<String>(key.name).into_iter().flatten().map(move |value| (key, value))
        });
        given
            .try_for_each(|(key, value)| self.0.set(key, value))
            .map_err(|cause| clap::Error::raw(clap::error::ErrorKind::InvalidValue, cause))
    }
}
