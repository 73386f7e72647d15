//! Programs that compare a processor's results with checksums taken on real chips.

use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, ensure};

use crate::{build_release, output_of, release_binary};

pub struct Exerciser {
    /// The names that it goes by.
    files: &'static [&'static str],
    cpu: &'static str,
    groups: usize,
}

pub const ZEXDOC: Exerciser = Exerciser { files: &["zexdoc.com"], cpu: "z80", groups: 67 };
const ZEXALL: Exerciser = Exerciser { files: &["zexall.com"], ..ZEXDOC };
const INTEL: Exerciser = Exerciser { files: &["8080exm.com", "8080ex1.com"], cpu: "8080", groups: 25 };

impl Exerciser {
    pub fn passes(&self, output: &str) -> bool {
        let passed = output.lines().filter(|line| line.trim_end().ends_with("OK") || line.contains("PASS!"));
        passed.count() == self.groups && output.contains("Tests complete")
    }
}

pub fn run_all(folder: &Path) -> Result<()> {
    let entries = folder.read_dir().with_context(|| format!("cannot read {}", folder.display()))?;
    let names: Vec<_> = entries.flatten().map(|entry| entry.file_name()).collect();
    build_release()?;
    for exerciser in [ZEXDOC, ZEXALL, INTEL] {
        let name =
            (names.iter().find(|name| exerciser.files.iter().any(|file| name.eq_ignore_ascii_case(file))))
                .with_context(|| format!("{} has no {}", folder.display(), exerciser.files.join(" or ")))?;
        let mut asmlab = Command::new(release_binary());
        let output = output_of(asmlab.current_dir(folder).args(["cpm", "--cpu", exerciser.cpu]).arg(name))
            .unwrap_or_default();
        ensure!(exerciser.passes(&output), "{} failed:\n{output}", name.display());
        println!("{}: all {} groups pass", name.display(), exerciser.groups);
    }
    Ok(())
}
