//! Footnotes as GitHub has them: at the foot of the page, numbered as they are first used, each with a way back.

use std::collections::BTreeMap;

use pulldown_cmark::{Event, Tag, TagEnd};

pub(super) fn at_the_foot(events: Vec<Event<'_>>) -> Vec<Event<'_>> {
    let (mut body, mut notes, mut open) = (Vec::new(), BTreeMap::new(), Vec::new());
    for event in events {
        match event {
            Event::Start(Tag::FootnoteDefinition(name)) => open.push((name.to_lowercase(), Vec::new())),
            Event::End(TagEnd::FootnoteDefinition) => notes.extend(open.pop()),
            event => open.last_mut().map_or(&mut body, |(_, note)| note).push(event),
        }
    }
    let mut used = Used::default();
    let mut all = used.numbering(body);
    let mut number = 0;
    // A note may use a later one.
    while let Some(name) = used.names.get(number) {
        number += 1;
        let mut note = used.numbering(notes.remove(name).unwrap_or_default());
        let back = format!(" <a href=\"#use-of-note-{number}\" title=\"Back to the text\">↩</a>");
        note.insert(
            note.len() - usize::from(note.last() == Some(&Event::End(TagEnd::Paragraph))),
            Event::Html(back.into()),
        );
        let opening = if number == 1 { "<section class=\"footnotes\"><ol>" } else { "</li>" };
        all.push(Event::Html(format!("{opening}<li id=\"note-{number}\">").into()));
        all.extend(note);
    }
    all.extend((number > 0).then(|| Event::Html("</li></ol></section>".into())));
    all
}

#[derive(Default)]
struct Used {
    names: Vec<String>,
    numbers: BTreeMap<String, usize>,
}

impl Used {
    fn numbering<'e>(&mut self, events: Vec<Event<'e>>) -> Vec<Event<'e>> {
        let numbered = |event| {
            let Event::FootnoteReference(name) = event else { return event };
            let (name, fresh) = (name.to_lowercase(), self.names.len() + 1);
            let number = *self.numbers.entry(name.clone()).or_insert(fresh);
            self.names.extend((number == fresh).then_some(name));
            let id = if number == fresh { format!(" id=\"use-of-note-{number}\"") } else { String::new() };
            Event::Html(format!("<sup><a href=\"#note-{number}\"{id}>{number}</a></sup>").into())
        };
        events.into_iter().map(numbered).collect()
    }
}
