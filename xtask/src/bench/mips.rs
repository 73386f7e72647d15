//! MIPS beside MARS, and beside our own RISC-V on the same algorithms.

use anyhow::Result;

use super::measure::measure;
use super::riscv::{benchmarks_of, rars};
use super::{Arguments, Table, asmlab};
use crate::root;

pub(super) fn compare(arguments: &Arguments) -> Result<()> {
    let (mut benchmarks, twins) = (benchmarks_of("mips")?, benchmarks_of("riscv")?);
    benchmarks.retain(|name, _| arguments.wants("mips", name));
    if benchmarks.is_empty() {
        return Ok(());
    }
    let mut table = Table::new("MIPS: millions of instructions a second");
    for (name, benchmark) in &benchmarks {
        let [source, twin] =
            ["mips", "riscv"].map(|machine| root().join(format!("bench/{machine}/{name}.s")));
        let (mut ours, mut riscv) = (0.0, 0.0);
        for _ in 0..arguments.rounds {
            ours = benchmark.large.speed(&mut asmlab("run", &source), 0.0)?.max(ours);
            riscv = twins[name].large.speed(&mut asmlab("run", &twin), 0.0)?.max(riscv);
        }
        let mut speeds = vec![("asmlab", ours), ("asmlab's RISC-V", riscv)];
        if let Some(jar) = &arguments.mars {
            // The word `a` makes MARS stop after assembling.
            let start_up = measure(rars(jar, &source).arg("a"), "", str::is_empty)?.seconds;
            speeds.push(("MARS", benchmark.small.speed(&mut rars(jar, &source), start_up)?));
        }
        table.add(name, speeds.into_iter());
    }
    table.finish();
    Ok(())
}
