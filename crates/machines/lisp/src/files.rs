//! Reads a program's files, and those that they include.

use asmlab_core::text::quoted;
use asmlab_core::{Loader, RawFile, Sources};

use crate::reader::{Datum, Form, read};
use crate::report::Report;

const MOST_FILES: usize = 500;
const MOST_BYTES: usize = 4 << 20;
const MOST_FORMS: usize = 250_000;

/// The forms of all the files, with each `include` replaced. `None` if some of them cannot be read.
pub(crate) fn read_all(
    files: &[RawFile],
    loader: &dyn Loader,
    sources: &mut Sources,
    report: &mut Report,
) -> Option<Vec<Form>> {
    let mut reading = Reading { sources, report, pending: Vec::new(), bytes: 0, is_whole: true };
    let (mut forms, mut size) = (Vec::new(), 0);
    for file in files {
        reading.open(file);
        while let Some(form) = reading.pending.pop() {
            size += form.size();
            if size > MOST_FORMS {
                reading.report.error(form.span, format!("the program has more than {MOST_FORMS} forms"), "");
                return None;
            }
            match form.items() {
                Some([head, operands @ ..]) if reading.sources.text(head.span) == "include" => {
                    reading.include(&form, operands, loader);
                }
                _ => forms.push(form),
            }
        }
    }
    reading.is_whole.then_some(forms)
}

struct Reading<'r> {
    sources: &'r mut Sources,
    report: &'r mut Report,
    /// The forms still to go through, with the next one last.
    pending: Vec<Form>,
    bytes: usize,
    is_whole: bool,
}

impl Reading<'_> {
    fn open(&mut self, file: &RawFile) {
        let name = file.name.trim_start_matches("./");
        if self.sources.files().any(|(_, known)| known.name.trim_start_matches("./") == name) {
            return;
        }
        self.bytes += file.bytes.len();
        let forms = if self.bytes > MOST_BYTES {
            let message = format!("{} takes the program past {} MiB", quoted(&file.name), MOST_BYTES >> 20);
            Err(asmlab_core::Diagnostic::unplaced(message))
        } else {
            let id = self.sources.add(file);
            read(id, &self.sources.file(id).text, self.report)
        };
        match forms {
            Ok(forms) => self.pending.extend(forms.into_iter().rev()),
            Err(error) => {
                self.report.add(error);
                self.is_whole = false;
            }
        }
    }

    fn include(&mut self, form: &Form, operands: &[Form], loader: &dyn Loader) {
        let (message, help) = match operands {
            _ if self.sources.files().count() >= MOST_FILES || self.bytes > MOST_BYTES => {
                ("the program includes too much".to_owned(), "")
            }
            [Form { datum: Datum::Text(name), .. }] => {
                match loader.load(&self.sources.file(form.span.file).name, name) {
                    Ok(file) => return self.open(&file),
                    Err(cause) => (
                        format!("cannot include {}: {cause}", quoted(name)),
                        if name.contains('.') { "" } else { "the library needs no `include`" },
                    ),
                }
            }
            _ => ("`include` needs a file's name".to_owned(), "write `(include \"file.lisp\")`"),
        };
        self.report.error(form.span, message, help);
        self.is_whole = false;
    }
}
