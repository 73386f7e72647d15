//! A Python wheel whose one script is the binary, by the Python Packaging Authority's "Binary distribution format".

use std::env::consts::{ARCH, OS};
use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use base64::prelude::{BASE64_URL_SAFE_NO_PAD, Engine};
use sha2::{Digest, Sha256};
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use super::{BINARY, DESCRIPTION, LICENCE, LICENCES, SUMMARY, VERSION};

/// Packs the binary and the licences in `folder`, and returns the path of the wheel.
pub(super) fn write(folder: &Path, output: &Path) -> Result<PathBuf> {
    let (stem, platforms) = (format!("asmlab-{VERSION}"), platforms()?);
    let tags = String::from_iter(platforms.iter().map(|platform| format!("Tag: py3-none-{platform}\n")));
    let licences = LICENCES.map(|name| format!("License-File: {name}\n")).concat();
    let metadata = format!(
        "Metadata-Version: 2.4\nName: asmlab\nVersion: {VERSION}\nSummary: {SUMMARY}\nLicense-Expression: {LICENCE}\n\
         {licences}Description-Content-Type: text/markdown\n\n{DESCRIPTION}"
    );
    let mut files = vec![
        (format!("{stem}.data/scripts/{BINARY}"), fs::read(folder.join(BINARY))?),
        (format!("{stem}.dist-info/METADATA"), metadata.into()),
        (
            format!("{stem}.dist-info/WHEEL"),
            format!("Wheel-Version: 1.0\nGenerator: xtask\nRoot-Is-Purelib: false\n{tags}").into(),
        ),
    ];
    for name in LICENCES {
        files.push((format!("{stem}.dist-info/licenses/{name}"), fs::read(folder.join(name))?));
    }
    let row = |(name, bytes): &(String, Vec<u8>)| {
        format!("{name},sha256={},{}\n", BASE64_URL_SAFE_NO_PAD.encode(Sha256::digest(bytes)), bytes.len())
    };
    let record = format!("{stem}.dist-info/RECORD");
    let rows = format!("{}{record},,\n", String::from_iter(files.iter().map(row)));
    files.push((record, rows.into()));

    let path = output.join(format!("{stem}-py3-none-{}.whl", platforms.join(".")));
    let mut wheel = ZipWriter::new(File::create(&path)?);
    for (name, bytes) in files {
        let mode = if name.contains("/scripts/") { 0o755 } else { 0o644 };
        wheel.start_file(name, SimpleFileOptions::default().unix_permissions(mode))?;
        wheel.write_all(&bytes)?;
    }
    wheel.finish()?;
    Ok(path)
}

fn platforms() -> Result<Vec<String>> {
    Ok(match (OS, ARCH) {
        // A static binary suits either C library.
        ("linux", "x86_64" | "aarch64") => ["manylinux2014", "manylinux_2_17", "musllinux_1_1"]
            .map(|system| format!("{system}_{ARCH}"))
            .into(),
        // These are the oldest systems that Rust builds for.
        ("macos", "x86_64") => vec!["macosx_10_12_x86_64".into()],
        ("macos", "aarch64") => vec!["macosx_11_0_arm64".into()],
        ("windows", "x86_64") => vec!["win_amd64".into()],
        ("windows", "aarch64") => vec!["win_arm64".into()],
        _ => bail!("no wheel tag is known for {OS} on {ARCH}"),
    })
}
