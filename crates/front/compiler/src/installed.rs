//! Finding a compiler, and the flags that it needs.

use std::env;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::OnceLock;

use asmlab_project::Job;

use crate::words;

const VARIABLE: &str = "ASMLAB_CC";
/// Each of these makes code for both widths.
const NAMES: [&str; 9] = [
    "riscv64-unknown-elf-gcc",
    "riscv32-unknown-elf-gcc",
    "riscv64-elf-gcc",
    "riscv32-elf-gcc",
    "riscv-none-elf-gcc",
    "riscv64-linux-gnu-gcc",
    "riscv64-unknown-linux-gnu-gcc",
    "riscv32-unknown-linux-gnu-gcc",
    "clang",
];
const MISSING: &str = "no compiler for RISC-V is installed: on Debian and Ubuntu, install the package \
    `gcc-riscv64-unknown-elf`; with Homebrew, `riscv64-elf-gcc`; or name one in ASMLAB_CC";

pub(crate) struct Installed {
    pub(crate) path: PathBuf,
    pub(crate) is_clang: bool,
    /// The folder with its own `stdarg.h` and the like.
    pub(crate) headers: String,
}

impl Installed {
    /// The error is a cause, for a message.
    pub(crate) fn get() -> Result<&'static Self, String> {
        static FOUND: OnceLock<Result<Installed, String>> = OnceLock::new();
        let find = || match env::var_os(VARIABLE).filter(|name| !name.is_empty()) {
            Some(name) => Self::named(name.as_ref()).ok_or_else(|| {
                format!(
                    "{VARIABLE} names {}, which is no GCC for RISC-V, nor a Clang with LLD",
                    name.display()
                )
            }),
            None => {
                NAMES.iter().find_map(|name| Self::named(name.as_ref())).ok_or_else(|| MISSING.to_owned())
            }
        };
        FOUND.get_or_init(find).as_ref().map_err(String::clone)
    }

    fn named(name: &Path) -> Option<Self> {
        let path = program(name)?;
        let answer = |flag| {
            let output = Command::new(&path).arg(flag).stdin(Stdio::null()).output().ok()?;
            output.status.success().then(|| String::from_utf8_lossy(&output.stdout).trim().to_owned())
        };
        let is_clang = path.file_name()?.to_string_lossy().contains("clang");
        let suits = match is_clang {
            true => {
                answer("-print-targets")?.contains("riscv32")
                    && program(answer("-print-prog-name=ld.lld")?.as_ref()).is_some()
            }
            false => answer("-dumpmachine")?.starts_with("riscv"),
        };
        let headers = answer("-print-file-name=include").filter(|_| suits)?;
        Some(Self { path, is_clang, headers })
    }

    /// The flags for a processor, such as `rv32g`, and a calling convention, such as `ilp32d`.
    pub(crate) fn flags_for(&self, processor: &str, convention: &str) -> Vec<String> {
        let clang = format!("--target=riscv{}-unknown-elf -Qunused-arguments", &processor[2..4]);
        words(&format!("{} -march={processor} -mabi={convention}", if self.is_clang { &clang } else { "" }))
    }

    /// The flags for a job's sources, given the folder with the library's headers.
    pub(crate) fn source_flags(&self, job: &Job, library: &str) -> Vec<String> {
        let mut flags = match job.target.name() {
            // Only this model reaches a bare board's memory.
            "riscv64" => [self.flags_for("rv64g", "lp64d"), words("-mcmodel=medany")].concat(),
            _ => self.flags_for("rv32g", "ilp32d"),
        };
        flags.extend(words("-g -O0 -fno-pie -fno-stack-protector -fno-asynchronous-unwind-tables -nostdinc"));
        flags.extend(["-isystem", library, "-isystem", &self.headers].map(str::to_owned));
        flags.extend(job.settings.defines.iter().map(|(name, number)| format!("-D{name}={number}")));
        flags.extend(job.settings.compiler_flags());
        flags
    }
}

/// Where a program lies. A bare name is not looked for in the current folder, which may be a stranger's.
fn program(name: &Path) -> Option<PathBuf> {
    let folders = match name.components().count() {
        1 => env::split_paths(&env::var_os("PATH")?).filter(|folder| folder.is_absolute()).collect(),
        _ => vec![env::current_dir().ok()?],
    };
    let paths = folders.into_iter().map(|folder| folder.join(name));
    paths
        .flat_map(|path| [path.with_added_extension(env::consts::EXE_EXTENSION), path])
        .find(|path| path.is_file())
}
