//! The same programs as blocks of a book in Chromium, beside the native interpreter.

use std::fs;
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result};

use super::measure::measure;
use super::{Arguments, Table, asmlab, risc};
use crate::{output_of, release_binary, root, run};

/// A machine, a source under `bench`, its input and its output.
type Benchmark = (&'static str, String, String, String);

pub(super) fn compare(arguments: &Arguments, chromium: &Path) -> Result<()> {
    let mut benchmarks: Vec<Benchmark> = Vec::new();
    let mut mips = risc::benchmarks_of("mips")?;
    mips.retain(|name, _| arguments.wants("risc", name));
    for (machine, folder, all) in [("riscv32", "riscv", risc::benchmarks(arguments)?), ("mips", "mips", mips)]
    {
        for (name, risc::Benchmark { large, .. }) in all {
            benchmarks.push((
                machine,
                format!("{folder}/{name}.s"),
                format!("{}\n", large.n),
                large.output.to_string(),
            ));
        }
    }
    for name in ["sieve", "crc"].into_iter().filter(|name| arguments.wants("z80", name)) {
        let output = fs::read_to_string(root().join(format!("bench/z80/{name}.out")))?;
        benchmarks.push(("z80", format!("z80/{name}.z80"), String::new(), output.trim_end().to_owned()));
    }
    let mut page = String::new();
    for (machine, path, input, output) in &benchmarks {
        let source = fs::read_to_string(root().join("bench").join(path))?;
        page += &format!(
            "```{machine} standalone steps=9000000000 input={input:?} expect={output:?}\n{source}\n```\n\n"
        );
    }
    let scratch = tempfile::tempdir()?;
    fs::write(scratch.path().join("page.md"), page)?;
    run(Command::new(release_binary()).current_dir(&scratch).args(["book", "build", "page.md", "-o", "."]))?;
    let mut node = Command::new("node");
    node.arg(root().join("web/time-blocks.mjs")).arg(chromium).arg(scratch.path().join("index.html"));
    let times =
        output_of(node.arg(arguments.rounds.to_string())).context("the page could not be run in Chromium")?;

    let mut table = Table::new("In the browser: runs a minute");
    for ((_, path, input, output), seconds) in benchmarks.iter().zip(times.lines()) {
        let mut native = f64::INFINITY;
        for _ in 0..arguments.rounds {
            let mut command = asmlab("run", &root().join("bench").join(path));
            command.args(["--engine", "interpreter"]);
            native =
                measure(&mut command, input, |printed| printed.trim_end() == output)?.seconds.min(native);
        }
        table.add(path, [("browser", 60.0 / seconds.parse::<f64>()?), ("native", 60.0 / native)].into_iter());
    }
    table.finish();
    Ok(())
}
