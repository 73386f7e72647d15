//! `asmlab grade`.

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::panic::{self, AssertUnwindSafe};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use asmlab_core::text::quoted;
use asmlab_grade::UniqueNames;
use asmlab_grade::class::{self, Marks};
use asmlab_grade::report::Format;
use rayon::prelude::*;

use super::folder::is_clutter;
use super::load::file_name;
use super::output::OutputFolder;
use super::test::{self, Plan, add_commands};
use super::{SUCCESS, Status, messages, workers};

#[derive(clap::Args)]
pub struct Arguments {
    /// The test spec
    spec: PathBuf,

    /// A file or a folder for each student, or one folder that holds them all
    #[arg(required = true, value_name = "SUBMISSION")]
    submissions: Vec<PathBuf>,

    /// The folder for the gradebook, the feedback and the overview
    #[arg(long, short, alias = "out", value_name = "DIR", default_value = "grades")]
    output: PathBuf,

    /// Also write each student's whole results in this format, hidden tests included, under DIR/reports
    #[arg(long, value_parser = test::format())]
    format: Option<Format>,

    #[command(flatten)]
    judging: test::Judging,
}

pub fn main(arguments: &Arguments) -> Result<Status> {
    workers::start(arguments.judging.jobs)?;
    let plan = Plan::read(&arguments.spec)?;
    let students = students(arguments.paths(&plan)?);
    let folder = OutputFolder::open(&arguments.output, "grades")?;
    let reference = plan.test_reference(&arguments.judging.choices());
    if let Some(failed) = reference
        .iter()
        .flat_map(|suite| &suite.tests)
        .find(|test| test.status != asmlab_grade::Status::Passed)
    {
        messages::warning(
            &format!("the reference solution fails the test {}", quoted(&failed.name)),
            "see why with `asmlab test`, before handing back any marks",
        );
    }
    let bar = workers::progress_bar("grading", students.len())?;
    let grade = |(student, path): &(String, PathBuf)| {
        let marks = arguments.grade(&plan, student, path, &folder);
        bar.inc(1);
        marks
    };
    let marks: Vec<Marks> = students.par_iter().with_max_len(1).map(grade).collect();
    bar.finish_and_clear();

    let overview = arguments.output.join("index.html");
    folder.add("gradebook.csv", class::gradebook(&plan.spec, &marks)?);
    folder.add("index.html", class::overview(&plan.spec, &marks));
    folder.commit()?;
    writeln!(io::stdout(), "{}\nThe overview is {}", class::summary(&marks), overview.display())?;
    Ok(SUCCESS)
}

impl Arguments {
    /// The submissions. A lone folder is a class's, unless it holds just the program.
    fn paths(&self, plan: &Plan) -> Result<Vec<PathBuf>> {
        for path in &self.submissions {
            path.symlink_metadata().with_context(|| format!("cannot read {}", path.display()))?;
        }
        let real = |path: &Path| path.canonicalize().ok();
        let ours = [real(&self.output), real(&self.spec)];
        let mut paths = self.submissions.clone();
        if let [class] = &self.submissions[..]
            && class.is_dir()
        {
            let entries = class.read_dir().with_context(|| format!("cannot read {}", class.display()))?;
            let entries =
                entries.flatten().map(|entry| entry.path()).filter(|path| !is_clutter(&file_name(path)));
            ensure!(
                real(class) != ours[0],
                "the results need a folder of their own, apart from the submissions"
            );
            if plan.is_one_students(class) {
                let (class, all) = (class.display(), class.join("*"));
                messages::plain(&format!(
                    "note: {class} is one student's; for a class, write {}",
                    all.display()
                ));
            } else {
                paths = entries.collect();
            }
        }
        paths.retain(|path| path.is_symlink() || !ours.contains(&real(path)));
        ensure!(!paths.is_empty(), "there is no submission in {}", self.submissions[0].display());
        paths.sort();
        paths.dedup();
        Ok(paths)
    }

    fn grade(&self, plan: &Plan, student: &str, path: &Path, folder: &OutputFolder) -> Marks {
        let choices = self.judging.choices();
        // Even a defect of ours that one program meets must not cost the class its results.
        let mut suite = panic::catch_unwind(AssertUnwindSafe(|| plan.test_submission(path, &choices)))
            .unwrap_or_else(|_| plan.spec.refuse("asmlab itself failed on this program", &choices));
        if let Some(format) = self.format {
            let mut whole = suite.clone();
            add_commands(
                &mut whole,
                &self.judging.words(self.spec.display().to_string(), Some(path.display().to_string())),
            );
            folder.add(&format!("reports/{student}.{}", format.extension()), format.write(&[whole]));
        }
        let own = if path.is_dir() { ".".to_owned() } else { file_name(path) };
        add_commands(&mut suite, &self.judging.words(file_name(&self.spec), Some(own)));
        let feedback = Format::Text.write(&[suite.without_secrets()]);
        folder.add(&format!("feedback/{student}.txt"), feedback);
        Marks::new(student, &suite)
    }
}

/// Names each submission after its folder or file. Files that are all called the same go by their folders.
fn students(paths: Vec<PathBuf>) -> Vec<(String, PathBuf)> {
    let are_alike = paths.len() > 1
        && paths.iter().all(|path| file_name(path).eq_ignore_ascii_case(&file_name(&paths[0])));
    let (mut names, mut stems) = (UniqueNames::default(), BTreeMap::new());
    let key = |path: &Path| path.file_stem().unwrap_or_default().to_ascii_lowercase();
    paths.iter().for_each(|path| *stems.entry(key(path)).or_insert(0) += 1);
    let student = |path: PathBuf| {
        let whole = std::path::absolute(&path).unwrap_or_else(|_| path.clone());
        let name = match whole.parent() {
            Some(folder) if are_alike => folder.file_name(),
            _ if path.is_dir() || stems[&key(&path)] > 1 => whole.file_name(),
            _ => whole.file_stem(),
        };
        // There must be room for a number and an extension within the longest name of a file.
        let name = name.map_or("submission".into(), |name| name.to_string_lossy());
        (names.unique(&name[..name.floor_char_boundary(200)]), path)
    };
    paths.into_iter().map(student).collect()
}
