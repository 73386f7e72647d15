//! Which variable lies in which slot at each instruction, for a debugger.

use asmlab_core::Span;

/// An index into [`Scopes`], which stands for a binding and all those before it.
#[derive(Clone, Copy, Default)]
pub(crate) struct Scope(usize);

#[derive(Clone, Copy, Default)]
struct Entry {
    before: Scope,
    /// The number of frames from the outermost to the running one.
    level: u32,
    /// The slot of that frame which is bound here, and the name if the user is to see it.
    binding: Option<(u32, Option<Span>)>,
}

/// The first is empty.
pub(crate) struct Scopes(Vec<Entry>);

impl Scopes {
    pub(crate) fn new() -> Self {
        Self(vec![Entry::default()])
    }

    pub(crate) fn in_new_frame(&mut self, before: Scope) -> Scope {
        self.add(Entry { before, level: self.0[before.0].level + 1, binding: None })
    }

    pub(crate) fn with(&mut self, before: Scope, slot: u32, name: Option<Span>) -> Scope {
        self.add(Entry { before, level: self.0[before.0].level, binding: Some((slot, name)) })
    }

    fn add(&mut self, entry: Entry) -> Scope {
        self.0.push(entry);
        Scope(self.0.len() - 1)
    }

    /// The name of what `LD up slot` loads. A slot is used again, so its latest binding counts.
    pub(crate) fn name(&self, scope: Scope, up: u32, slot: u32) -> Option<Span> {
        let level = self.0[scope.0].level.checked_sub(up)?;
        let chain = std::iter::successors(Some(scope), |it| (it.0 > 0).then(|| self.0[it.0].before));
        let mut bindings =
            chain.map(|it| self.0[it.0]).filter(|it| it.level == level).filter_map(|it| it.binding);
        bindings.find(|&(own, _)| own == slot)?.1
    }
}
