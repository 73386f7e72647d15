//! Grading a class, beside single runs of RARS.

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::Result;
use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use super::measure::{Cost, measure};
use super::{Arguments, asmlab, risc};

const CLASS_SIZES: [usize; 2] = [1000, 10_000];
const TESTS: u64 = 10;
const RARS_RUNS: usize = 20;

/// Reads n, and prints the sum of the squares from 1 to n.
const SOLUTION: &str = "
        li a7, 5
        ecall
        li t0, 0
next:   mul t1, a0, a0
        add t0, t0, t1
        addi a0, a0, -1
        bnez a0, next
        mv a0, t0
        li a7, 1
        ecall
        li a7, 10
        ecall
";

fn sum_of_squares(n: u64) -> u64 {
    n * (n + 1) * (2 * n + 1) / 6
}

/// Of each twenty students, three are wrong, one loops for ever and one does not assemble.
fn submission(student: usize) -> String {
    let source = match student % 20 {
        0..3 => SOLUTION.replace("mul", "add"),
        3 => SOLUTION.replace("-1", "0"),
        4 => SOLUTION.replace("bnez", "bnz"),
        _ => SOLUTION.to_owned(),
    };
    format!("# Student {student}{source}")
}

fn spec() -> String {
    let rows: Vec<_> =
        (1..=TESTS).map(|test| format!("[{}, {}]", 100 * test, sum_of_squares(100 * test))).collect();
    format!(
        "version = 1\nmachine = 'riscv32'\n[[test]]\nname = '{{n}}'\ninput = '{{n}}'\noutput = '{{sum}}'\n\
         max_steps = 1_000_000\ncolumns = ['n', 'sum']\nrows = [{}]\n",
        rows.join(", ")
    )
}

/// Writes a class as a file for each student.
fn loose_files(folder: &Path, size: usize) -> Result<PathBuf> {
    let class = folder.join(size.to_string());
    fs::create_dir(&class)?;
    (0..size).try_for_each(|student| fs::write(class.join(format!("{student}.s")), submission(student)))?;
    Ok(class)
}

/// Writes a class as Moodle's download, and as the folders that it unpacks to.
fn download(folder: &Path, size: usize) -> Result<[PathBuf; 2]> {
    let (folders, zip) = (folder.join("folders"), folder.join("download.zip"));
    let mut writer = ZipWriter::new(fs::File::create(&zip)?);
    for student in 0..size {
        let name = format!("Student {student}_{student}_assignsubmission_file");
        fs::create_dir_all(folders.join(&name))?;
        fs::write(folders.join(&name).join("squares.s"), submission(student))?;
        writer.start_file(name + "/squares.s", SimpleFileOptions::default())?;
        writer.write_all(submission(student).as_bytes())?;
    }
    writer.finish()?;
    Ok([folders, zip])
}

fn grade(folder: &Path, class: &Path, size: usize, rounds: u32) -> Result<Cost> {
    let mut command = asmlab("grade", &folder.join("squares.test.toml"));
    command.arg(class).arg("--output").arg(class.with_extension("grades"));
    let summary = format!(
        "{size} submissions: {} with every test passed, {} that could not",
        size / 20 * 15,
        size / 20
    );
    let mut once = || measure(&mut command, "", |output| output.starts_with(&summary));
    let cost = (1..rounds).try_fold(once()?, |best, _| once().map(|cost| best.best(cost)))?;
    println!(
        "grading {size} submissions: {:.2} s of CPU time, {:.0} MB",
        cost.seconds,
        cost.peak_bytes as f64 / 1e6
    );
    Ok(cost)
}

pub(super) fn compare(arguments: &Arguments) -> Result<()> {
    if !arguments.wants("grading", "grading") {
        return Ok(());
    }
    let scratch = tempfile::tempdir()?;
    let folder = scratch.path();
    fs::write(folder.join("squares.test.toml"), spec())?;
    println!();
    let [small, large] =
        CLASS_SIZES.map(|size| grade(folder, &loose_files(folder, size)?, size, arguments.rounds));
    let (small, large) = (small?, large?);
    println!("ten times the class: {:.1} times the time", large.seconds / small.seconds);
    let [folders, zip] = download(folder, CLASS_SIZES[0])?
        .map(|class| grade(folder, &class, CLASS_SIZES[0], arguments.rounds));
    println!("from a zip: {:.2} times the time from folders", zip?.seconds / folders?.seconds);

    let Some(jar) = &arguments.rars else { return Ok(()) };
    let (solution, expected) = (folder.join("solution.s"), sum_of_squares(500).to_string());
    fs::write(&solution, SOLUTION)?;
    let once = |_| {
        Ok(measure(&mut risc::rars(jar, &solution), "500\n", |output| output.trim() == expected)?.seconds)
    };
    let theirs: f64 = (0..RARS_RUNS).map(once).sum::<Result<_>>()?;
    println!(
        "{RARS_RUNS} runs of RARS: {theirs:.2} s, of which {} submissions take {:.2}",
        CLASS_SIZES[0],
        small.seconds / theirs
    );
    Ok(())
}
