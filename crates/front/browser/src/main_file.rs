//! Guessing which of the files that a user has opened is the program.

use asmlab_project::{ProjectFile, detect, is_image};

use crate::protocol::{Choice, Project, SourceFile};

/// Each costs an assembly or several.
const MOST_CANDIDATES: usize = 30;
const STARTS: [&str; 4] = ["main", "_start", "__start", "start"];

/// The program is the source that no other needs, and failing that the one that looks most like a start.
pub(crate) fn choose(files: Vec<SourceFile>) -> Choice {
    let mut project = Project { machine: String::new(), files, models: None, settings: None };
    let own = project.file(ProjectFile::NAME).and_then(|file| ProjectFile::read(&file.raw()).ok());
    let listed =
        own.as_ref().and_then(|own| project.files.iter().position(|file| file.name == own.program[0]));
    let indices = |wanted: &dyn Fn(&SourceFile) -> bool| {
        Vec::from_iter((0..project.files.len()).filter(|&at| wanted(&project.files[at])))
    };
    let [sources, images] = [indices(&SourceFile::is_source), indices(&|file| is_image(&file.raw()))];
    let all = Vec::from_iter(sources.iter().map(|&index| project.files[index].raw()));
    let machine_of = |file: &SourceFile| detect(&[file.raw()], None).or_else(|_| detect(&all, None)).ok();
    let (mut traits, mut needed) = (Vec::new(), Vec::new());
    for &index in sources.iter().take(if sources.len() > 1 && listed.is_none() { MOST_CANDIDATES } else { 0 })
    {
        let Some(target) = machine_of(&project.files[index]) else { continue };
        project.machine = target.name().to_owned();
        project.files.swap(0, index);
        let (build, name) = (project.trial(), project.files[0].name.clone());
        let has_label = |label| {
            let is_its = |line: &str| {
                line.split([':', ' ', '\t'])
                    .find(|word| !word.is_empty())
                    .is_some_and(|it| it.eq_ignore_ascii_case(label))
            };
            project.files[0].text.lines().any(is_its)
        };
        let used = build.iter().flat_map(|it| it.program.sources.files()).map(|(_, file)| file.name.clone());
        let used = Vec::from_iter(used.filter(|other| *other != name));
        let has_code = build.is_some_and(|it| it.has_errors() || !it.program.placed.is_empty());
        traits.push((
            index,
            (has_code, STARTS.into_iter().any(has_label), name.to_lowercase().contains("main"), used.len()),
        ));
        needed.extend(used);
        project.files.swap(0, index);
    }
    let best = traits
        .iter()
        .rev()
        .max_by_key(|(index, own)| (own.0, !needed.contains(&project.files[*index].name), own));
    let first = listed.or(best.map(|it| it.0)).or(sources.first().or(images.first()).copied()).unwrap_or(0);
    let machine = own.and_then(|own| own.settings.machine).or_else(|| machine_of(project.files.get(first)?));
    Choice { first, machine: machine.map(|target| target.name()) }
}
