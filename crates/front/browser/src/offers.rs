//! The models that a project can have, each as a form whose controls stand for the words of its setting.

use asmlab_core::Target;
use asmlab_models::{CacheChoice, Choice, PipelineChoice, PredictorChoice, PredictorKind, Replacement};
use asmlab_panels::MODELS;
use asmlab_project::{Key, Settings};

use crate::protocol::{ModelOffer, ModelWord, Project};

/// The keys and the titles of the models that a machine can have.
pub(crate) fn possible(target: &dyn Target) -> impl Iterator<Item = (&'static str, &'static str)> {
    MODELS.into_iter().filter(|&(key, _)| {
        let mut choice = Choice::default();
        // The second level is possible wherever a first is.
        let key = if key == "l2cache" { "dcache" } else { key };
        choice.set(key, "default").and_then(|()| choice.check(target)).is_ok()
    })
}

impl Project {
    /// Adds its models to some settings, as flags would. Those that were chosen for another machine lie idle.
    pub(crate) fn set_models(&self, settings: &mut Settings) -> Result<(), String> {
        for (key, _) in settings.machine.into_iter().flat_map(possible) {
            if let Some((key, text)) = Key::named(key).zip(self.model(key)) {
                settings.set(key, text)?;
            }
        }
        // A diagram would keep the pipeline on.
        settings.models.diagram.take_if(|_| self.model("pipeline").is_some());
        Ok(())
    }

    fn model(&self, key: &str) -> Option<&String> {
        self.models.as_ref()?.get(key)
    }

    pub(crate) fn offers(&self) -> Result<Vec<ModelOffer>, String> {
        let target = asmlab_registry::named(&self.machine)?;
        let given = self.inherited().map(|(_, settings)| settings.given).unwrap_or_default();
        let given = |key| given.iter().rfind(|(own, _)| own.name == key).map(|(_, text)| text.clone());
        let mut all = Choice::default();
        let offers = possible(target).map(|(key, title)| {
            let inherited = given(key)
                .or_else(|| given("diagram").filter(|_| key == "pipeline").map(|_| "default".to_owned()));
            let text = self.model(key).or(inherited.as_ref()).map_or("off", String::as_str).to_owned();
            let error = all.set(key, &text).and_then(|()| all.check(target)).err();
            let (presets, words) = form(key, &all);
            ModelOffer { key, title, text, inherited, error, presets, words }
        });
        Ok(offers.collect())
    }
}

/// A model's presets, and its words if it is on.
fn form(key: &str, all: &Choice) -> (Vec<&'static str>, Vec<ModelWord>) {
    let cache = |it: Option<CacheChoice>| (names(&CacheChoice::PRESETS), it.map(cache_words));
    let (presets, words) = match key {
        "pipeline" => (names(&PipelineChoice::PRESETS), all.pipeline.map(pipeline_words)),
        "predictor" => (names(&PredictorChoice::PRESETS), all.predictor.map(predictor_words)),
        "dcache" => cache(all.dcache),
        "icache" => cache(all.icache),
        _ => cache(all.l2cache),
    };
    (presets, words.unwrap_or_default())
}

fn names<T>(named: &[(&'static str, T)]) -> Vec<&'static str> {
    named.iter().map(|&(name, _)| name).collect()
}

fn number(key: &'static str, label: &'static str, value: u32) -> ModelWord {
    ModelWord { key, label, value: value.to_string(), choices: Vec::new() }
}

fn choice<T: PartialEq>(
    key: &'static str,
    label: &'static str,
    value: T,
    choices: &[(&'static str, T)],
) -> ModelWord {
    let value = choices.iter().find(|(_, it)| *it == value).map_or("", |&(name, _)| name);
    ModelWord { key, label, value: value.to_owned(), choices: names(choices) }
}

const SWITCH: [(&str, bool); 2] = [("on", true), ("off", false)];

fn pipeline_words(it: PipelineChoice) -> Vec<ModelWord> {
    vec![
        choice("forwarding", "Forwarding", it.forwards, &SWITCH),
        choice("branch", "Branches in", it.decides_in, &PipelineChoice::BRANCH_STAGES),
        number("mul", "Multiply, cycles", it.multiply),
        number("div", "Divide, cycles", it.divide),
        number("float", "Floats, cycles", it.float),
        number("fdiv", "Float divide, cycles", it.float_divide),
    ]
}

fn predictor_words(it: PredictorChoice) -> Vec<ModelWord> {
    let mut words = vec![choice("kind", "Kind", it.kind, &PredictorKind::NAMES)];
    if it.kind.has_table() {
        words.extend([
            number("entries", "Entries", it.entries),
            number("history", "History, bits", it.history),
            choice("start", "At first", it.starts_taken, &[("not-taken", false), ("taken", true)]),
        ]);
    }
    words.push(number("buffer", "Target buffer", it.buffer));
    words
}

fn cache_words(it: CacheChoice) -> Vec<ModelWord> {
    vec![
        number("sets", "Sets", it.sets),
        number("ways", "Ways", it.ways),
        number("line", "Line, bytes", it.line),
        choice("replace", "Replace", it.replacement, &Replacement::NAMES),
        choice("write", "Write", it.writes_through, &CacheChoice::WRITE_POLICIES),
        choice("allocate", "Allocate", it.allocates, &SWITCH),
        number("penalty", "Penalty, cycles", it.penalty),
    ]
}
