//! Running the command in a folder of its own.

use std::fs;
use std::io::{Cursor, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use serde_json::Value;
use tempfile::TempDir;

pub const ASMLAB: &str = env!("CARGO_BIN_EXE_asmlab");
pub const EXIT: &str = "\nli a7, 10\necall\n";

pub fn in_repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

/// Says that a test was skipped, past the harness's capturing of output.
pub fn skip(reason: &str) {
    std::io::stderr().write_all(format!("skipped: {reason}\n").as_bytes()).unwrap();
}

pub struct Folder(TempDir);

#[derive(Debug)]
pub struct Ran {
    pub status: i32,
    pub bytes: Vec<u8>,
    pub stdout: String,
    pub stderr: String,
}

impl Folder {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    /// A folder with `source` in `p.s`.
    pub fn with(source: impl AsRef<[u8]>) -> Self {
        let folder = Self::new();
        folder.write("p.s", source);
        folder
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), contents).unwrap();
    }

    pub fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap()
    }

    pub fn json(&self, name: &str) -> Value {
        serde_json::from_slice(&self.read(name)).unwrap()
    }

    pub fn command(&self, program: &str, arguments: &str) -> Command {
        let mut command = Command::new(program);
        command.current_dir(&self.0).args(arguments.split_whitespace()).env_remove("CLICOLOR_FORCE");
        command
    }

    pub fn asmlab(&self, arguments: &str) -> Ran {
        self.asmlab_with_input(arguments, b"")
    }

    pub fn asmlab_with_input(&self, arguments: &str, input: &[u8]) -> Ran {
        finish(&mut self.command(ASMLAB, arguments), input)
    }

    /// Runs another program, which must succeed.
    pub fn tool(&self, program: &str, arguments: &str) -> Ran {
        finish(&mut self.command(program, arguments), b"").succeeded()
    }

    /// The width of a PNG, and its pixels as `0xRRGGBB`.
    pub fn picture(&self, name: &str) -> (usize, Vec<u32>) {
        let mut reader = png::Decoder::new(Cursor::new(self.read(name))).read_info().unwrap();
        let mut bytes = vec![0; reader.output_buffer_size().unwrap()];
        let width = reader.next_frame(&mut bytes).unwrap().width;
        (
            width as usize,
            bytes.chunks(3).map(|pixel| u32::from_be_bytes([0, pixel[0], pixel[1], pixel[2]])).collect(),
        )
    }
}

pub fn finish(command: &mut Command, input: &[u8]) -> Ran {
    let mut child =
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    // The program may have ended without reading.
    let _ = child.stdin.take().unwrap().write_all(input);
    let output = child.wait_with_output().unwrap();
    let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
    Ran {
        status: output.status.code().unwrap(),
        stdout: text(&output.stdout),
        stderr: text(&output.stderr),
        bytes: output.stdout,
    }
}

impl Ran {
    #[track_caller]
    pub fn succeeded(self) -> Self {
        self.ended(0, "")
    }

    /// Checks the status, and that standard error holds `message`.
    #[track_caller]
    pub fn ended(self, status: i32, message: &str) -> Self {
        let has_windows_paths = || cfg!(windows) && self.stderr.replace('\\', "/").contains(message);
        assert!(
            self.status == status && (self.stderr.contains(message) || has_windows_paths()),
            "status {}\n{}",
            self.status,
            self.stderr
        );
        self
    }
}
