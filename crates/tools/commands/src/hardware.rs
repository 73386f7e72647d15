//! The commands for the pipeline, the caches and the predictor.

use asmlab_core::text::quoted;
use asmlab_debug::hardware::{CacheView, Choice, PipelineView};
use asmlab_debug::{Direction, Request};

use crate::moving::count;
use crate::pictures::{self, Room, text};
use crate::{Client, Outcome, say};

const ROOM: Room = Room { columns: 80, rows: 22 };

impl Client<'_> {
    /// Why a model is not there.
    fn lack_of(&self, key: &str) -> String {
        let mut choice = self.models();
        let outcome = choice.set(key, "on").and_then(|()| choice.check(self.target()));
        outcome.err().unwrap_or_else(|| format!("there is no {key}: `model {key}` adds one"))
    }

    pub(crate) fn go_by_cycles(&mut self, direction: Direction, times: &str) -> Outcome {
        self.cycle().ok_or_else(|| self.lack_of("pipeline"))?;
        self.begin(Request::Cycles(direction, count(times)?.unwrap_or(1)))
    }

    pub(crate) fn set_model(&mut self, rest: &str) -> Outcome {
        let mut choice = self.models();
        let (key, value) = rest.split_once([' ', '\t', '=']).unwrap_or((rest, "on"));
        match key {
            "" => return say(describe(&choice)),
            "off" => choice = Choice::default(),
            _ if Choice::MODELS.contains(&key) => choice.set(key, value.trim_start_matches([' ', '=']))?,
            _ => return Err(format!("{} is no model: there are {}", quoted(key), Choice::MODELS.join(", "))),
        }
        self.begin(Request::SetModels(Box::new(choice)))
    }

    fn pipeline(&mut self) -> Result<PipelineView, String> {
        self.hardware().and_then(|it| it.pipeline).ok_or_else(|| self.lack_of("pipeline"))
    }

    /// For the report of a stop.
    pub(crate) fn stage_lines(&mut self) -> Option<String> {
        self.cycle().filter(|&cycle| cycle > 0)?;
        Some(text(&pictures::stages(&self.pipeline().ok()?)))
    }

    pub(crate) fn show_pipeline(&mut self, _: &str) -> Outcome {
        let view = self.pipeline()?;
        say(format!("{}\n{}", view.summary(), text(&pictures::datapath(&view, ROOM.columns))))
    }

    pub(crate) fn show_diagram(&mut self, _: &str) -> Outcome {
        let rows = pictures::diagram(&self.pipeline()?, ROOM);
        say(if rows.is_empty() { "nothing has been fetched yet".to_owned() } else { text(&rows) })
    }

    pub(crate) fn show_caches(&mut self, name: &str) -> Outcome {
        let key = Choice::MODELS[1..4].iter().find(|key| key.starts_with(name));
        let key =
            key.ok_or_else(|| format!("{} is no cache: there are dcache, icache and l2cache", quoted(name)))?;
        let mut caches = self.hardware().map(|it| it.caches).unwrap_or_default();
        caches.retain(|cache| cache.name.starts_with(name));
        if caches.is_empty() {
            return Err(self.lack_of(key));
        }
        let picture = |view: &CacheView| {
            let rows = pictures::cache(view, self.program().space, ROOM);
            format!("{} ({}): {}\n{}", view.name, view.choice, view.summary(), text(&rows))
        };
        say(Vec::from_iter(caches.iter().map(picture)).join("\n\n"))
    }

    pub(crate) fn show_predictor(&mut self, _: &str) -> Outcome {
        let view = self.hardware().and_then(|it| it.predictor).ok_or_else(|| self.lack_of("predictor"))?;
        let rows = pictures::predictor(&view, self.program().space, Room { rows: 17, ..ROOM });
        say(format!("predictor ({}): {}\n{}", view.choice, view.summary(), text(&rows)))
    }

    pub(crate) fn show_fields(&mut self, place: &str) -> Outcome {
        if self.target().abilities().anatomy.is_none() {
            return Err(format!("`fields` is for RISC-V and MIPS, not for {}", self.target().name()));
        }
        let address =
            if place.is_empty() { self.machine().pc() } else { self.locate(self.place(place)?)?.1[0] };
        let place = self.program().space.literal(address);
        let fields = self.fields(address).ok_or_else(|| format!("there is no instruction at {place}"))?;
        say(format!(
            "{}\n{}",
            self.instruction_line(&fields.instruction).trim_start(),
            text(&pictures::fields(&fields))
        ))
    }

    pub(crate) fn show_figures(&mut self, _: &str) -> Outcome {
        say(self.figures().ok_or("there is no model: `model` lists them")?.text().trim_end())
    }
}

fn describe(choice: &Choice) -> String {
    let [dcache, icache, l2cache] =
        [choice.dcache, choice.icache, choice.l2cache].map(|cache| cache.map(|it| it.to_string()));
    let (pipeline, predictor) =
        (choice.pipeline.map(|it| it.to_string()), choice.predictor.map(|it| it.to_string()));
    let all = Choice::MODELS.iter().zip([pipeline, dcache, icache, l2cache, predictor]);
    Vec::from_iter(all.map(|(key, words)| format!("{key:10} {}", words.as_deref().unwrap_or("off"))))
        .join("\n")
}
