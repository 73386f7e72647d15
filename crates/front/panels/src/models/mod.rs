//! The debugger's view of the models, in the page's types.

mod figures;
mod pipeline;

use asmlab_core::{Address, Line};
use asmlab_debug::Debugger;
use asmlab_debug::hardware::{CacheView, LineView, PredictorView};

pub use self::figures::figures;
use crate::protocol::{
    Access, BitField, Cache, CacheLine, Encoding, Hardware, Instruction, Prediction, Predictor,
    PredictorEntry, SourceLine,
};

/// Their keys and their titles.
pub const MODELS: [(&str, &str); 5] = [
    ("pipeline", "Pipeline"),
    ("predictor", "Branch predictor"),
    ("dcache", "Data cache"),
    ("icache", "Code cache"),
    ("l2cache", "Second-level cache"),
];
/// Of a line that is a macro.
const MOST_ENCODINGS: usize = 8;

pub fn hardware(debugger: &mut Debugger) -> Option<Hardware> {
    let view = debugger.hardware()?;
    Some(Hardware {
        pipeline: view.pipeline.map(|it| pipeline::pipeline(debugger, &it)),
        caches: view.caches.iter().map(|it| cache(debugger, it)).collect(),
        predictor: view.predictor.map(|it| predictor(debugger, it)),
        has_fields: debugger.target().abilities().anatomy.is_some(),
    })
}

/// The instructions of the line with the cursor, and then those in the stages, or else the next one.
pub fn encodings(debugger: &mut Debugger, cursor: Option<SourceLine>) -> Vec<Encoding> {
    let line = cursor.and_then(|it| debugger.line_in(Some(&it.file), it.line).ok());
    let made = line.map(|line| debugger.made_by(line)).unwrap_or_default();
    let mut shown = Vec::from_iter(made.iter().take(MOST_ENCODINGS).map(|it| ("Cursor", it.address)));
    match debugger.hardware().and_then(|it| it.pipeline).filter(|it| it.counts.cycles > 0) {
        Some(view) => shown.extend(
            view.stages.iter().filter_map(|it| Some((it.stage.name(), it.instruction.as_ref()?.address))),
        ),
        None => shown.push(("Next", debugger.machine().pc())),
    }
    let encoding = |(title, address)| {
        let asmlab_debug::hardware::Fields { instruction, fields } = debugger.fields(address)?;
        let fields = fields.into_iter().map(|it| BitField {
            name: it.name,
            bits: binary(it.value, it.bits.end() + 1 - it.bits.start()),
            lowest: *it.bits.start(),
            meaning: it.meaning,
        });
        let (encoding, text) = (instruction.encoding, instruction.text);
        let instruction = Instruction { address: literal(debugger, address), encoding, text };
        Some(Encoding { title, instruction, fields: fields.collect() })
    };
    shown.into_iter().filter_map(encoding).collect()
}

fn cache(debugger: &Debugger, view: &CacheView) -> Cache {
    let line = |it: &LineView| CacheLine {
        tag: format!("{:#x}", it.tag),
        address: literal(debugger, it.address),
        is_dirty: it.is_dirty,
    };
    let access = view.access.as_ref().map(|it| {
        let [tag, set, offset] = view.widths.unwrap_or_default();
        let parts = [
            ("tag", it.tag, tag, set + offset, format!("{:#x}", it.tag)),
            ("set", it.set, set, offset, it.set.to_string()),
            ("offset", it.offset, offset, 0, it.offset.to_string()),
        ];
        let parts = parts.map(|(name, value, width, lowest, meaning)| BitField {
            name: name.to_owned(),
            bits: binary(value, width),
            lowest,
            meaning,
        });
        Access {
            address: literal(debugger, it.address),
            label: it.label.clone(),
            is_write: it.is_write,
            parts: parts.into(),
            set: it.set,
            way: it.way,
            miss: it.miss.map(|miss| miss.name()),
            victim: it.victim.as_ref().map(line),
        }
    });
    Cache {
        tally: figures::of_cache(view.name, view.choice, view.counts),
        set_count: view.choice.sets,
        way_count: view.choice.ways,
        first_set: view.first_set,
        first_way: view.first_way,
        sets: view.sets.iter().map(|set| set.iter().map(|way| way.as_ref().map(line)).collect()).collect(),
        access,
        is_lit: view.is_lit,
    }
}

fn predictor(debugger: &Debugger, view: PredictorView) -> Predictor {
    let last = view.last.map(|it| Prediction {
        line: source_line(debugger, it.line),
        address: literal(debugger, it.address),
        text: debugger.disassemble(it.address, 1).pop().map(|it| it.text).unwrap_or_default(),
        entry: it.entry,
        was_guessed_taken: it.was_guessed_taken,
        is_taken: it.is_taken,
    });
    let entries = view.entries.into_iter();
    Predictor {
        tally: figures::of_predictor(view.choice, view.counts),
        history: view.history,
        last,
        is_lit: view.is_lit,
        entry_count: view.choice.table_size(),
        entries: entries
            .map(|it| PredictorEntry { index: it.index, says_taken: it.says_taken, state: it.state })
            .collect(),
    }
}

fn title(key: &str) -> &'static str {
    MODELS.into_iter().find(|&(own, _)| own == key).map_or("", |(_, title)| title)
}

fn binary(value: u32, width: u32) -> String {
    (0..width.min(u32::BITS)).rev().map(|bit| if value >> bit & 1 == 0 { '0' } else { '1' }).collect()
}

fn literal(debugger: &Debugger, address: Address) -> String {
    debugger.program().space.literal(address)
}

fn source_line(debugger: &Debugger, line: Option<Line>) -> Option<SourceLine> {
    line.map(|it| SourceLine { file: debugger.program().sources.file(it.file).name.clone(), line: it.number })
}
