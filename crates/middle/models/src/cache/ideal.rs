//! A fully associative LRU cache of the real cache's size. A miss of the real cache that hits here is a conflict miss.

use asmlab_core::Address;
use rustc_hash::FxHashMap;

use super::Miss;

/// Its lines form a ring, from the most recent to the least.
#[derive(Clone)]
pub(super) struct FullyAssociative {
    /// Each line that has ever been in it, with its node.
    places: FxHashMap<Address, u32>,
    /// The first only holds the ring together.
    nodes: Vec<Node>,
    /// How many more lines it has room for.
    room: usize,
    /// How often it has come to hold other lines.
    pub(super) changes: u64,
}

#[derive(Clone, Copy, Default)]
struct Node {
    newer: u32,
    older: u32,
    is_held: bool,
}

impl FullyAssociative {
    pub(super) fn new(capacity: usize) -> Self {
        Self { places: FxHashMap::default(), nodes: vec![Node::default()], room: capacity, changes: 0 }
    }

    pub(super) fn empty(&mut self, capacity: usize) {
        *self = Self { changes: self.changes + 1, ..Self::new(capacity) };
    }

    pub(super) fn size(&self) -> usize {
        24 * self.nodes.len()
    }

    /// Gives the kind of a miss of the real cache, and the line's node if it is to be brought in.
    #[inline]
    pub(super) fn touch(&mut self, line: Address, fills: bool) -> (Miss, u32) {
        let (miss, node) = match self.places.get(&line) {
            Some(&node) if self.nodes[node as usize].is_held => (Miss::Conflict, node),
            Some(&node) => (Miss::Capacity, node),
            None if !fills => return (Miss::Compulsory, 0),
            None => {
                let node = self.nodes.len() as u32;
                self.nodes.push(Node::default());
                self.places.insert(line, node);
                (Miss::Compulsory, node)
            }
        };
        self.renew(node, fills);
        (miss, node)
    }

    /// Makes a line the most recent, unless it is absent and not to be brought in.
    #[inline(always)]
    pub(super) fn renew(&mut self, node: u32, fills: bool) {
        if self.nodes[0].older == node {
            return;
        } else if self.nodes[node as usize].is_held {
            self.unlink(node);
        } else if !fills {
            return;
        } else if self.room > 0 {
            (self.room, self.changes) = (self.room - 1, self.changes + 1);
        } else {
            self.changes += 1;
            let oldest = self.nodes[0].newer;
            self.unlink(oldest);
            self.nodes[oldest as usize].is_held = false;
        }
        let older = std::mem::replace(&mut self.nodes[0].older, node);
        self.nodes[node as usize] = Node { newer: 0, older, is_held: true };
        self.nodes[older as usize].newer = node;
    }

    #[inline]
    fn unlink(&mut self, node: u32) {
        let Node { newer, older, .. } = self.nodes[node as usize];
        self.nodes[newer as usize].older = older;
        self.nodes[older as usize].newer = newer;
    }
}
