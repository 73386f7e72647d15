//! Dependency groups, by Tarjan's algorithm. It has its own stack, as a chain of definitions can be long.

use asmlab_core::Sorting;

/// The groups of items that depend on each other, in the order of `roots` but each after those it uses.
pub(super) fn groups(uses: &[Vec<usize>], roots: &[usize]) -> Vec<Vec<usize>> {
    const UNSEEN: usize = 0;
    const DONE: usize = usize::MAX;
    // The lowest place in `open`, counted from 1, that each item is known to reach.
    let mut lowest = vec![UNSEEN; uses.len()];
    let (mut groups, mut open) = (Vec::new(), Vec::new());
    for &root in roots {
        let mut path = Vec::new();
        let mut next = Some(root).filter(|&root| lowest[root] == UNSEEN);
        loop {
            if let Some(item) = next.take() {
                open.push(item);
                lowest[item] = open.len();
                path.push((item, open.len(), 0));
            }
            let Some((item, place, edge)) = path.last_mut() else { break };
            match uses[*item].get(*edge) {
                Some(&used) if lowest[used] == UNSEEN => next = Some(used),
                Some(&used) => {
                    lowest[*item] = lowest[*item].min(lowest[used]);
                    *edge += 1;
                }
                None => {
                    if lowest[*item] == *place {
                        let mut group = open.split_off(*place - 1);
                        group.iter().for_each(|&member| lowest[member] = DONE);
                        group.order();
                        groups.push(group);
                    }
                    path.pop();
                }
            }
        }
    }
    groups
}
