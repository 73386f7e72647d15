//! Running the compiler in a fresh folder, under limits, and where the kernel can see to it with no other files.

use std::fs::File;
use std::io::{self, Read, Seek, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};
use std::{env, thread};

use tempfile::TempDir;

use crate::{Failure, Installed, Outcome};

/// Of the processor's time for each program that the compiler runs, so that a busy machine costs nobody a mark.
const MOST_SECONDS: u64 = 10;
/// For all the steps of one program together.
const LONGEST_WAIT: Duration = Duration::from_secs(120);
const MOST_MEMORY_MIB: u64 = 1024;
const LARGEST_FILE_MIB: u64 = 32;
const MOST_MESSAGES: u64 = 256 << 10;

/// A folder in which the compiler runs.
pub(super) struct Cell {
    installed: &'static Installed,
    /// It holds nothing but the folder, so that a path that climbs out of that finds nothing near.
    _parent: TempDir,
    path: PathBuf,
    started: Instant,
}

impl Cell {
    pub(super) fn new(installed: &'static Installed, started: Instant) -> io::Result<Self> {
        let parent = tempfile::tempdir()?;
        let path =
            if cfg!(unix) { parent.path().canonicalize()? } else { parent.path().to_owned() }.join("work");
        Ok(Self { installed, _parent: parent, path, started })
    }

    pub(super) fn path(&self) -> &Path {
        &self.path
    }

    /// Whether the kernel keeps the compiler from other files.
    pub(super) fn is_guarded(&self) -> bool {
        self.on_guarded_thread(|is_guarded| is_guarded)
    }

    /// The restriction holds for a thread and for what that starts, so the rest of asmlab stays free.
    fn on_guarded_thread<T: Send>(&self, act: impl FnOnce(bool) -> T + Send) -> T {
        let is_wanted = env::var_os("ASMLAB_LANDLOCK").is_none_or(|value| value != "off");
        let outcome = thread::scope(|scope| scope.spawn(|| act(is_wanted && self.restrict())).join());
        outcome.unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    }

    /// Gives whether the compiler has succeeded, and what it has said.
    pub(super) fn run(&self, arguments: &[String], input: Option<&[u8]>) -> Outcome<(bool, String)> {
        let (mut source, mut log) = (tempfile::tempfile()?, tempfile::tempfile()?);
        source.write_all(input.unwrap_or_default()).and_then(|()| source.rewind())?;
        let mut command = self.limited_command();
        // A line of source in a message could be from any file that `#line` names.
        let plain =
            if self.installed.is_clang { "-fno-caret-diagnostics" } else { "-fno-diagnostics-show-caret" };
        command.args(arguments).args([plain, "-fno-show-column", "-fdiagnostics-color=never"]);
        command.arg(format!("-fdebug-prefix-map={}=.", self.path.display())).current_dir(&self.path);
        let kept = ["PATH", "SystemRoot"].into_iter().filter_map(|name| Some((name, env::var_os(name)?)));
        command
            .env_clear()
            .envs(kept)
            .env("LC_ALL", "C")
            .envs(["TMPDIR", "TMP"].map(|name| (name, &self.path)));
        command.stdin(source).stdout(Stdio::null()).stderr(log.try_clone()?);
        let mut child = self.on_guarded_thread(|_| command.spawn())?;
        let status = loop {
            if let Some(status) = child.try_wait()? {
                break status;
            } else if self.started.elapsed() > LONGEST_WAIT {
                stop(&mut child)?;
                return Err(too_much("time", format!("{} s", LONGEST_WAIT.as_secs())));
            }
            thread::sleep(Duration::from_millis(1).max(self.started.elapsed() / 100));
        };
        let messages = text_of(&mut log)?;
        // Of a longer list, the part that matters may be missing.
        if messages.len() as u64 > MOST_MESSAGES {
            return Err(Failure::Refused(format!(
                "the compiler has more than {} KiB to say",
                MOST_MESSAGES >> 10
            )));
        }
        let says = |signs: &[&str]| !status.success() && signs.iter().any(|sign| messages.contains(sign));
        if says(&["CPU time limit exceeded", "Cputime limit exceeded"]) {
            Err(too_much("time", format!("{MOST_SECONDS} s")))
        } else if says(&["File size limit exceeded", "Filesize limit exceeded", "File too large"]) {
            Err(too_much("room for its output", format!("{LARGEST_FILE_MIB} MiB")))
        } else if says(&["out of memory", "memory exhausted", "Cannot allocate memory"]) {
            Err(too_much("memory", format!("{MOST_MEMORY_MIB} MiB")))
        } else if status.code().is_none() {
            Err(Failure::Refused("the compiler was stopped at a limit of time, memory or output".to_owned()))
        } else if matches!(status.code(), Some(126 | 127))
            || says(&["cannot execute '"]) && messages.lines().count() < 3
        {
            let advice = "if it needs files outside its own folders, set ASMLAB_LANDLOCK=off";
            Err(io::Error::other(format!("{}; {advice}", messages.trim())).into())
        } else {
            Ok((status.success(), messages.replace(&format!("{}/", self.path.display()), "")))
        }
    }

    /// A shell sets the limits, for the compiler and for all that it starts.
    #[cfg(unix)]
    fn limited_command(&self) -> Command {
        use std::os::unix::process::CommandExt;
        let (memory, blocks) = (MOST_MEMORY_MIB << 10, LARGEST_FILE_MIB << 11);
        let limits =
            format!("ulimit -c 0; ulimit -S -t {MOST_SECONDS}; ulimit -f {blocks}; ulimit -v {memory}");
        let mut command = Command::new("/bin/sh");
        command
            .args(["-c", &format!("{{ {limits}; }} 2>/dev/null; exec \"$@\""), "sh"])
            .arg(&self.installed.path);
        command.process_group(0);
        command
    }

    #[cfg(not(unix))]
    fn limited_command(&self) -> Command {
        Command::new(&self.installed.path)
    }

    /// Leaves this thread the folder, and for reading the compiler and the system's programs and libraries.
    #[cfg(target_os = "linux")]
    fn restrict(&self) -> bool {
        use landlock::{
            ABI, Access, AccessFs, Ruleset, RulesetAttr, RulesetCreatedAttr, RulesetStatus,
            path_beneath_rules,
        };

        let system = "/bin /lib /lib64 /usr/bin /usr/lib /usr/lib64 /usr/libexec /etc/ld.so.cache /nix/store /gnu/store";
        let (program, headers) =
            (self.installed.path.canonicalize(), Path::new(&self.installed.headers).canonicalize());
        let beside_program = program.iter().filter_map(|path| path.parent()?.parent());
        let above_headers = headers.iter().flat_map(|path| path.ancestors()).find(|it| it.ends_with("lib"));
        let roots = beside_program.chain(above_headers.and_then(Path::parent));
        let is_compilers = |path: &PathBuf| {
            let name = path.file_name().unwrap_or_default().to_string_lossy();
            matches!(&*name, "bin" | "lib" | "lib64" | "libexec")
                || name.starts_with("riscv") && path.join("bin/as").exists()
        };
        let own =
            roots.flat_map(Path::read_dir).flatten().flatten().map(|entry| entry.path()).filter(is_compilers);
        let readable =
            system.split(' ').map(PathBuf::from).chain(own).chain(program.iter().chain(&headers).cloned());
        let (all, reading) = (AccessFs::from_all(ABI::V3), AccessFs::from_read(ABI::V3));
        let restricted = || {
            let rules = Ruleset::default().handle_access(all)?.create()?;
            let rules = rules.add_rules(path_beneath_rules(readable, reading))?;
            rules.add_rules(path_beneath_rules([&self.path, Path::new("/dev/null")], all))?.restrict_self()
        };
        restricted().is_ok_and(|status| status.ruleset != RulesetStatus::NotEnforced)
    }

    #[cfg(not(target_os = "linux"))]
    fn restrict(&self) -> bool {
        false
    }
}

fn too_much(what: &str, limit: String) -> Failure {
    Failure::Refused(format!("the compiler needs more {what} than its limit of {limit}"))
}

fn text_of(log: &mut File) -> io::Result<String> {
    let mut bytes = Vec::new();
    log.rewind().and_then(|()| log.take(MOST_MESSAGES + 1).read_to_end(&mut bytes))?;
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}

/// Ends the compiler, and what it has started.
fn stop(child: &mut Child) -> io::Result<()> {
    #[cfg(unix)]
    rustix::process::kill_process_group(
        rustix::process::Pid::from_child(child),
        rustix::process::Signal::KILL,
    )?;
    child.kill().and_then(|()| child.wait()).map(drop)
}
