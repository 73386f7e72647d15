//! Projects, and answers about their text.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{CardMachine, SourceLine};

crossing! {
    (Deserialize, Serialize)

    /// The first file is assembled with those that it needs, unless an `asmlab.toml` lists others. All can be included, and are the guest's files.
    pub(crate) struct Project {
        pub machine: String,
        pub files: Vec<SourceFile>,
        /// The settings of the models by their keys. They overrule those in the files, as flags do.
        #[serde(skip_serializing_if = "Option::is_none")]
        #[cfg_attr(test, ts(optional))]
        pub models: Option<BTreeMap<String, String>>,
        /// The other settings, likewise. A list has spaces between its items.
        #[serde(skip_serializing_if = "Option::is_none")]
        #[cfg_attr(test, ts(optional))]
        pub settings: Option<BTreeMap<String, String>>,
    }

    #[derive(Clone, Default)]
    pub(crate) struct SourceFile {
        pub name: String,
        pub text: String,
        /// The one that it was opened in, unless that is UTF-8. Its strings and its download have it too.
        #[serde(skip_serializing_if = "Option::is_none")]
        #[cfg_attr(test, ts(optional))]
        pub encoding: Option<String>,
        /// The contents in Base64, of a file that is no text. Its `text` is empty.
        #[serde(skip_serializing_if = "Option::is_none")]
        #[cfg_attr(test, ts(optional))]
        pub bytes: Option<String>,
        /// Its lines end with CR LF outside the editor.
        #[serde(skip_serializing_if = "Option::is_none")]
        #[cfg_attr(test, ts(optional))]
        pub crlf: Option<bool>,
        /// It is linked even if nothing needs it.
        #[serde(skip_serializing_if = "Option::is_none")]
        #[cfg_attr(test, ts(optional))]
        pub linked: Option<bool>,
    }

    /// A case of a test in a spec, counted from 1.
    pub(crate) struct TestCase {
        pub spec: String,
        pub name: String,
        pub number: usize,
    }
}

crossing! {
    (Serialize)

    pub(crate) struct MachineInfo {
        pub name: &'static str,
        /// Of a new source file, without the dot.
        pub extension: &'static str,
        /// With nothing loaded, if it has cards in place of a console.
        pub card_machine: Option<CardMachine>,
        pub can_have_models: bool,
    }

    /// A model that the project's machine can have.
    pub(crate) struct ModelOffer {
        pub key: &'static str,
        pub title: &'static str,
        /// Its setting, and what that would be by `asmlab.toml` or a book's fence alone.
        pub text: String,
        pub inherited: Option<String>,
        pub error: Option<String>,
        pub presets: Vec<&'static str>,
        /// None while it is off, or its text cannot be read.
        pub words: Vec<ModelWord>,
    }

    pub(crate) struct ModelWord {
        pub key: &'static str,
        pub label: &'static str,
        pub value: String,
        /// A number has none.
        pub choices: Vec<&'static str>,
    }

    pub(crate) struct Example {
        pub name: &'static str,
        pub summary: String,
        pub machine: &'static str,
        pub files: Vec<SourceFile>,
    }

    pub(crate) struct Opened {
        pub text: String,
        pub encoding: &'static str,
        pub is_text: bool,
    }

    /// Which of some files is the program, and the machine that it is for.
    pub(crate) struct Choice {
        pub first: usize,
        pub machine: Option<&'static str>,
    }

    /// A setting that the project's machine can have.
    pub(crate) struct SettingOffer {
        pub key: &'static str,
        pub label: &'static str,
        pub example: &'static str,
        /// A text has none, and a switch only `true`.
        pub choices: Vec<&'static str>,
    }

    pub(crate) struct SettingOffers {
        pub offers: Vec<SettingOffer>,
        /// Why the settings cannot be used as they are.
        pub error: Option<String>,
        /// The files that are linked, in order.
        pub linked: Vec<String>,
    }

    pub(crate) struct Completions {
        /// Where the word starts that a choice replaces.
        pub from: usize,
        /// Each with a few words about it.
        pub items: Vec<(String, String)>,
    }

    pub(crate) struct TestResults {
        /// Why no test could be run.
        pub problem: Option<String>,
        pub tests: Vec<TestResult>,
    }

    pub(crate) struct TestResult {
        /// The first that failed, or else the first.
        pub case: TestCase,
        pub has_passed: bool,
        pub message: String,
        pub details: String,
        pub line: Option<SourceLine>,
    }

    pub(crate) struct Highlight {
        pub from: usize,
        pub to: usize,
        /// Styled as `.tok-KIND`.
        pub kind: &'static str,
    }

    /// An instruction, or a form or function of a compiled language. Its offsets are into its line.
    pub(crate) struct ExplainedWord {
        pub from: usize,
        pub to: usize,
        /// Each way to write it, and what that does.
        pub forms: Vec<(String, String)>,
    }

    pub(crate) struct Diagnostic {
        pub severity: Severity,
        /// The problem, with its notes and help on further lines.
        pub message: String,
        /// With its source lines, as the command line shows it, colours included.
        pub rendered: String,
        pub place: Option<Place>,
        /// The other places that bear on it, each with what it is.
        pub related: Vec<(String, Place)>,
    }

    pub(crate) enum Severity {
        Error,
        Warning,
    }

    pub(crate) struct Place {
        pub file: String,
        pub from: usize,
        pub to: usize,
    }

    /// What lies on a card machine's table before a run.
    pub(crate) struct Table {
        /// Null stands for a blank one.
        pub cells: Vec<Option<String>>,
        /// One on each line.
        pub cards: String,
    }

    pub(crate) struct Listing {
        pub block: usize,
        /// The block's lines with their addresses and bytes, as the page first had them.
        pub html: String,
        /// Their places are offsets into the block's text.
        pub diagnostics: Vec<Diagnostic>,
    }
}
