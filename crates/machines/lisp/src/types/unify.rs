//! Unification, generalisation and instantiation, with a bound on their work.

use rustc_hash::FxHashMap;

use super::{Comparable, GENERIC, Head, Node, Type, Types};

// A few definitions can make a type of exponential size.
const DEEPEST_TYPE: usize = 200;
const MOST_VISITS_AT_ONCE: usize = 20_000;
const MOST_VISITS: usize = 20_000_000;
const MOST_NODES: usize = 2_000_000;

type Chosen = FxHashMap<Type, Type>;

#[derive(Default)]
pub(super) struct Effort {
    visits: usize,
    visits_before: usize,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Mismatch {
    Different,
    /// A type would have to contain itself.
    Infinite,
    /// This type cannot be compared in this way.
    Incomparable(Type, Comparable),
}

impl Types {
    /// Counts a visit to a node. False if the walk must stop.
    fn may_visit(&mut self, depth: usize) -> bool {
        let Effort { visits, visits_before } = &mut self.effort;
        if depth == 0 {
            *visits_before = *visits;
        }
        *visits += 1;
        self.has_overflowed |= depth > DEEPEST_TYPE
            || *visits > MOST_VISITS.min(*visits_before + MOST_VISITS_AT_ONCE)
            || self.nodes.len() > MOST_NODES;
        !self.has_overflowed
    }

    /// Makes two types equal, or else leaves both as they were.
    pub(crate) fn unify(&mut self, a: Type, b: Type) -> Result<(), Mismatch> {
        self.trail.clear();
        self.unify_at(a, b, 0).inspect_err(|_| {
            while let Some((place, node)) = self.trail.pop() {
                self.nodes[place.0 as usize] = node;
            }
        })
    }

    fn overwrite(&mut self, place: Type, node: Node) {
        self.trail.push((place, std::mem::replace(&mut self.nodes[place.0 as usize], node)));
    }

    fn unify_at(&mut self, a: Type, b: Type, depth: usize) -> Result<(), Mismatch> {
        let (a, b) = (self.resolve(a), self.resolve(b));
        if a == b || !self.may_visit(depth) {
            return Ok(());
        }
        // Linking the newer to the older keeps chains short.
        let (newer, older) = (a.max(b), a.min(b));
        match (self.node(newer).clone(), self.node(older).clone()) {
            (Node::Variable { .. }, _) => self.bind(newer, older, depth),
            (_, Node::Variable { .. }) => self.bind(older, newer, depth),
            (Node::Applied(head, parts), Node::Applied(other_head, others))
                if head == other_head && parts.len() == others.len() =>
            {
                parts.into_iter().zip(others).try_for_each(|(a, b)| self.unify_at(a, b, depth + 1))
            }
            _ => Err(Mismatch::Different),
        }
    }

    fn bind(&mut self, variable: Type, to: Type, depth: usize) -> Result<(), Mismatch> {
        let Node::Variable { level, comparable } = *self.node(variable) else {
            unreachable!("only a variable is bound")
        };
        self.require(to, comparable, &mut Vec::new(), depth + 1)
            .map_err(|()| Mismatch::Incomparable(to, comparable))?;
        self.lower_levels(to, level, variable, depth + 1)?;
        self.overwrite(variable, Node::Link(to));
        Ok(())
    }

    /// `met` are the definitions whose fields have been looked at.
    fn require(
        &mut self,
        of: Type,
        wanted: Comparable,
        met: &mut Vec<usize>,
        depth: usize,
    ) -> Result<(), ()> {
        let of = self.resolve(of);
        match self.node(of).clone() {
            _ if wanted == Comparable::No || !self.may_visit(depth) => {}
            Node::Variable { level: GENERIC, .. } | Node::Applied(Head::Int, _) => {}
            Node::Variable { level, comparable } => {
                self.overwrite(of, Node::Variable { level, comparable: comparable.max(wanted) })
            }
            Node::Applied(Head::Data(data), _) if wanted == Comparable::AsInteger => {
                return self.data[data].is_enumeration().then_some(()).ok_or(());
            }
            Node::Applied(Head::Data(data), mut parts) => {
                if !met.contains(&data) {
                    met.push(data);
                    parts.extend(self.data[data].variants.iter().flat_map(|variant| &variant.fields));
                }
                parts.into_iter().try_for_each(|part| self.require(part, wanted, met, depth + 1))?;
            }
            _ => return Err(()),
        }
        Ok(())
    }

    /// Whatever can see `variable` will see the variables in `of`, which must not include it.
    fn lower_levels(&mut self, of: Type, most: u32, variable: Type, depth: usize) -> Result<(), Mismatch> {
        let of = self.resolve(of);
        if of == variable || !self.may_visit(depth) {
            return Err(Mismatch::Infinite);
        }
        match self.node(of).clone() {
            Node::Variable { level, comparable } if level > most => {
                self.overwrite(of, Node::Variable { level: most, comparable });
                Ok(())
            }
            Node::Applied(_, parts) => {
                parts.into_iter().try_for_each(|part| self.lower_levels(part, most, variable, depth + 1))
            }
            _ => Ok(()),
        }
    }

    /// Makes generic the variables that nothing at `outer_level` can see.
    pub(crate) fn generalise(&mut self, of: Type, outer_level: u32) {
        self.generalise_at(of, outer_level, 0);
    }

    fn generalise_at(&mut self, of: Type, outer_level: u32, depth: usize) {
        let of = self.resolve(of);
        if !self.may_visit(depth) {
            return;
        }
        match &mut self.nodes[of.0 as usize] {
            Node::Variable { level, .. } if *level > outer_level => *level = GENERIC,
            Node::Applied(_, parts) => {
                parts.clone().into_iter().for_each(|part| self.generalise_at(part, outer_level, depth + 1));
            }
            _ => {}
        }
    }

    /// A copy with each generic variable replaced as `chosen` says, or else by a new one that joins `chosen`.
    pub(crate) fn instantiate(&mut self, of: Type, level: u32, chosen: &mut Chosen) -> Type {
        self.instantiate_at(of, level, chosen, 0)
    }

    fn instantiate_at(&mut self, of: Type, level: u32, chosen: &mut Chosen, depth: usize) -> Type {
        let of = self.resolve(of);
        if !self.may_visit(depth) {
            return of;
        }
        match self.node(of).clone() {
            Node::Variable { level: GENERIC, comparable } => {
                *chosen.entry(of).or_insert_with(|| self.add(Node::Variable { level, comparable }))
            }
            Node::Applied(head, parts) => {
                let copies: Vec<Type> =
                    parts.iter().map(|&part| self.instantiate_at(part, level, chosen, depth + 1)).collect();
                let is_same = copies.iter().zip(parts).all(|(&copy, part)| copy == self.resolve(part));
                if is_same { of } else { self.apply(head, copies) }
            }
            _ => of,
        }
    }
}
