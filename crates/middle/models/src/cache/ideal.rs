//! The cache that tells the kinds of misses apart.

use asmlab_core::Address;
use rustc_hash::FxHashMap;

use super::Miss;

/// Its lines form a ring, from the most recent to the least.
#[derive(Clone)]
pub(super) struct FullyAssociative {
    /// Each line that has ever been in it, with its node or else [`Self::OUT`].
    places: FxHashMap<Address, u32>,
    /// The first only holds the ring together.
    nodes: Vec<Node>,
    capacity: usize,
}

#[derive(Clone, Copy, Default)]
struct Node {
    line: Address,
    newer: u32,
    older: u32,
}

impl FullyAssociative {
    const OUT: u32 = 0;

    pub(super) fn new(capacity: usize) -> Self {
        Self { places: FxHashMap::default(), nodes: vec![Node::default()], capacity }
    }

    pub(super) fn size(&self) -> usize {
        16 * (self.nodes.len() + self.places.len())
    }

    #[inline]
    pub(super) fn touch(&mut self, line: Address, fills: bool) -> Option<Miss> {
        let newest = self.nodes[0].older;
        if newest != 0 && self.nodes[newest as usize].line == line {
            None
        } else {
            self.touch_another(line, fills)
        }
    }

    fn touch_another(&mut self, line: Address, fills: bool) -> Option<Miss> {
        let (node, miss) = match self.places.get(&line) {
            None => (Self::OUT, Some(Miss::Compulsory)),
            Some(&node) => (node, (node == Self::OUT).then_some(Miss::Capacity)),
        };
        let node = match miss {
            None => self.unlink(node),
            Some(_) if !fills => return miss,
            Some(_) => {
                let node = self.free_node();
                self.places.insert(line, node);
                node
            }
        };
        let older = std::mem::replace(&mut self.nodes[0].older, node);
        self.nodes[node as usize] = Node { line, newer: 0, older };
        self.nodes[older as usize].newer = node;
        miss
    }

    fn free_node(&mut self) -> u32 {
        if self.nodes.len() <= self.capacity {
            self.nodes.push(Node::default());
            return self.nodes.len() as u32 - 1;
        }
        let oldest = self.nodes[0].newer;
        self.places.insert(self.nodes[oldest as usize].line, Self::OUT);
        self.unlink(oldest)
    }

    fn unlink(&mut self, node: u32) -> u32 {
        let Node { newer, older, .. } = self.nodes[node as usize];
        self.nodes[newer as usize].older = older;
        self.nodes[older as usize].newer = newer;
        node
    }
}
