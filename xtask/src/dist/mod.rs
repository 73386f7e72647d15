//! The files of a release for this system: an archive, a Python wheel and an npm package.

mod notices;
mod npm;
#[cfg(test)]
mod tests;
mod wheel;

use std::fs;
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, ensure};

use crate::{build_release, builds, cargo, output_of, release_binary, root, run, web};

const VERSION: &str = env!("CARGO_PKG_VERSION");
const LICENCE: &str = env!("CARGO_PKG_LICENSE");
const SUMMARY: &str = "Assemble, run, debug, test and publish programs for small machines";
/// What a package's page says. The README's links would lead nowhere there.
const DESCRIPTION: &str = "# asmlab\n\nThis package installs the command `asmlab`, which assembles, runs, debugs and tests programs for \
    RISC-V, MIPS, the 68000, the Z80 and other small machines. Try `asmlab example snake`, `asmlab playground` or `asmlab help`.\n";
const BINARY: &str = if cfg!(windows) { "asmlab.exe" } else { "asmlab" };
/// The files of the archive that must go wherever the binary does.
const LICENCES: [&str; 3] = ["LICENSE-APACHE", "LICENSE-MIT", "THIRD-PARTY.txt"];
const COMPLETIONS: [(&str, &str); 4] =
    [("bash", "asmlab.bash"), ("zsh", "_asmlab"), ("fish", "asmlab.fish"), ("powershell", "asmlab.ps1")];

pub fn main() -> Result<()> {
    web::build().and_then(|()| build())?;
    let host =
        output_of(Command::new("rustc").args(["--print", "host-tuple"])).context("rustc names no host")?;
    let (name, dist) = (format!("asmlab-{VERSION}-{host}"), builds().join("dist"));
    let folder = dist.join(&name);
    if folder.exists() {
        fs::remove_dir_all(&folder)?;
    }
    fill(&folder)?;
    let extension = format!("asmlab-{VERSION}.vsix");
    web::npm_in(web::EXTENSION, &["package", "--", "--out", &dist.join(&extension).to_string_lossy()])?;
    fs::copy(dist.join(&extension), folder.join(extension))?;
    // The tar of Windows writes zip files too.
    let archive = format!("{name}.{}", if cfg!(windows) { "zip" } else { "tar.gz" });
    run(Command::new("tar").current_dir(&dist).args(["-a", "-c", "-f", &archive, &name]))?;
    for file in [dist.join(archive), wheel::write(&folder, &dist)?, npm::write(&folder, &dist)?] {
        println!("{}", file.display());
    }
    Ok(())
}

/// On Linux the binary is static, so that it runs on any image whatever its C library.
fn build() -> Result<()> {
    if !cfg!(target_os = "linux") {
        return build_release();
    }
    let mut command = cargo();
    command.args(["rustc", "--release", "--locked", "--quiet", "--bin", "asmlab"]);
    run(command.args(["--", "-C", "target-feature=+crt-static", "-C", "relocation-model=static"]))?;
    let libraries = Command::new("ldd").arg(release_binary()).output().context("cannot start ldd")?.stdout;
    ensure!(!String::from_utf8_lossy(&libraries).contains(".so"), "the binary is not static");
    Ok(())
}

fn fill(folder: &Path) -> Result<()> {
    let asmlab = || Command::new(release_binary());
    fs::create_dir_all(folder.join("completions"))?;
    for page in ["README.md", "CHANGELOG.md"] {
        fs::write(folder.join(page), relinked(&fs::read_to_string(root().join(page))?))?;
    }
    for file in
        ["LICENSE-APACHE", "LICENSE-MIT"].map(|name| root().join(name)).into_iter().chain([release_binary()])
    {
        fs::copy(&file, folder.join(file.file_name().context("a file has a name")?))?;
    }
    for (shell, name) in COMPLETIONS {
        run(asmlab()
            .args(["completions", shell])
            .stdout(fs::File::create(folder.join("completions").join(name))?))?;
    }
    run(asmlab().args(["man", "--output"]).arg(folder.join("man/man1")))?;
    run(asmlab()
        .args(["book", "build"])
        .arg(root().join("docs"))
        .arg("--output")
        .arg(folder.join("manual")))?;
    Ok(fs::write(folder.join("THIRD-PARTY.txt"), notices::all()?)?)
}

/// Markdown with its links leading to where the archive has things.
fn relinked(text: &str) -> String {
    let relink = |piece: &str| {
        let (link, rest) = piece.split_once(')').unwrap_or((piece, ""));
        let link = match link.strip_prefix("docs/") {
            Some(page) => format!("manual/{}", page.replace(".md", ".html")),
            None if notices::EMBEDDED.iter().any(|(_, folder)| link.starts_with(folder)) => {
                "THIRD-PARTY.txt".to_owned()
            }
            None => link.to_owned(),
        };
        format!("]({link}){rest}")
    };
    let mut pieces = text.split("](");
    pieces.next().unwrap_or_default().to_owned() + &pieces.map(relink).collect::<String>()
}
