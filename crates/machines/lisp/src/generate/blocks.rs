//! A function as basic blocks, and their layout with few jumps.

use asmlab_asm::builder::{Builder, Label, Linked};
use asmlab_core::Span;
use asmlab_lambdaman::gcc::{Instruction, Opcode};

use crate::scopes::Scope;

/// A jump costs two cycles, so blocks are copied to its place, up to this many instructions.
const MOST_COPIED: usize = 12;
/// The most jumps that are followed from one block. They may form a cycle.
const MOST_HOPS: usize = 200;

pub(super) type BlockId = usize;

/// An instruction whose addresses are not known yet.
#[derive(Clone, Copy)]
pub(super) struct Pending {
    opcode: Opcode,
    operands: Operands,
    span: Span,
    note: Option<usize>,
    scope: Scope,
}

#[derive(Clone, Copy)]
pub(super) enum Operands {
    Numbers([u32; 2]),
    /// An instruction with one operand takes the first.
    Labels([Label; 2]),
    /// A block of the same function.
    Block(BlockId),
}

pub(crate) struct Emitted {
    pub(crate) instruction: Instruction,
    pub(crate) span: Span,
    pub(crate) note: Option<usize>,
    pub(crate) scope: Scope,
}

#[derive(Clone, Copy)]
pub(super) enum Exit {
    /// The last instruction has returned, made a tail call or failed.
    Gone,
    Goto(BlockId),
    /// Pops an integer, and goes to the first unless it is 0.
    Branch(BlockId, BlockId),
}

#[derive(Clone)]
struct Block {
    code: Vec<Pending>,
    exit: Exit,
    exit_span: Span,
    exit_scope: Scope,
}

pub(super) struct Blocks {
    /// The function starts at the first.
    all: Vec<Block>,
    current: BlockId,
    /// The variables that the next instruction can see.
    pub(super) scope: Scope,
}

impl Pending {
    fn new(opcode: Opcode, operands: Operands, span: Span) -> Self {
        Self { opcode, operands, span, note: None, scope: Scope::default() }
    }

    pub(super) fn resolve(self, linked: &Linked<Self>) -> Emitted {
        let mut operands = match self.operands {
            Operands::Numbers(numbers) => numbers,
            Operands::Labels(labels) => labels.map(|label| linked.address(label) as u32),
            Operands::Block(_) => unreachable!("the layout gives each block a label"),
        };
        operands[self.opcode.operands().len()..].fill(0);
        let instruction = Instruction { opcode: self.opcode, operands };
        Emitted { instruction, span: self.span, note: self.note, scope: self.scope }
    }
}

impl Blocks {
    pub(super) fn new(span: Span) -> Self {
        let scope = Scope::default();
        let first = Block { code: Vec::new(), exit: Exit::Gone, exit_span: span, exit_scope: scope };
        Self { all: vec![first], current: 0, scope }
    }

    pub(super) fn reserve(&mut self) -> BlockId {
        let exit_span = self.all[0].exit_span;
        self.all.push(Block { code: Vec::new(), exit: Exit::Gone, exit_span, exit_scope: self.scope });
        self.all.len() - 1
    }

    /// Returns the block that was being filled.
    pub(super) fn switch_to(&mut self, block: BlockId) -> BlockId {
        std::mem::replace(&mut self.current, block)
    }

    /// Ends the current block. Whatever is added before the next [`Blocks::enter`] cannot be reached.
    pub(super) fn end(&mut self, exit: Exit, span: Span) {
        let block = &mut self.all[self.current];
        (block.exit, block.exit_span, block.exit_scope) = (exit, span, self.scope);
        self.current = self.reserve();
    }

    /// Goes on in another block.
    pub(super) fn enter(&mut self, next: BlockId, span: Span) {
        let block = &mut self.all[std::mem::replace(&mut self.current, next)];
        (block.exit, block.exit_span, block.exit_scope) = (Exit::Goto(next), span, self.scope);
    }

    pub(super) fn add(&mut self, opcode: Opcode, operands: Operands, span: Span, note: Option<usize>) {
        self.all[self.current].code.push(Pending { opcode, operands, span, note, scope: self.scope });
    }

    pub(super) fn plain(&mut self, opcode: Opcode, span: Span) {
        self.counted(opcode, 0, span);
    }

    pub(super) fn counted(&mut self, opcode: Opcode, operand: u32, span: Span) {
        self.add(opcode, Operands::Numbers([operand, 0]), span, None);
    }

    /// Where a jump to `block` leads, past any blocks that only jump on.
    fn destination(&self, mut block: BlockId) -> BlockId {
        for _ in 0..MOST_HOPS {
            match &self.all[block] {
                Block { code, exit: Exit::Goto(next), .. } if code.is_empty() => block = *next,
                _ => break,
            }
        }
        block
    }

    /// Emits the blocks that can be reached.
    pub(super) fn lay_out(&self, builder: &mut Builder<Pending>) {
        let mut layout = Layout { builder, labels: vec![None; self.all.len()], wanted: Vec::new() };
        let mut is_placed = vec![false; self.all.len()];
        layout.label(self.destination(0));
        while let Some(first) = layout.wanted.pop() {
            let mut next = Some(first).filter(|&first| !is_placed[first]);
            let mut copied = 0;
            while let Some(id) = next.take() {
                if !std::mem::replace(&mut is_placed[id], true) {
                    let label = layout.label(id);
                    layout.builder.place(label);
                    copied = 0;
                }
                let Block { code, exit, exit_span, exit_scope } = &self.all[id];
                let mut last = Pending::new(Opcode::Ldc, Operands::Numbers([0; 2]), *exit_span);
                last.scope = *exit_scope;
                code.iter().for_each(|&pending| layout.emit(pending));
                match *exit {
                    Exit::Gone => {}
                    Exit::Branch(yes, no) => layout.branch([yes, no].map(|it| self.destination(it)), last),
                    Exit::Goto(target) => {
                        let target = self.destination(target);
                        copied += self.all[target].code.len() + 1;
                        if !is_placed[target] || copied <= MOST_COPIED {
                            next = Some(target);
                        } else {
                            layout.emit(last);
                            layout.branch([target; 2], last);
                        }
                    }
                }
            }
        }
    }
}

struct Layout<'l> {
    builder: &'l mut Builder<Pending>,
    labels: Vec<Option<Label>>,
    /// The blocks that have labels, and so must be placed.
    wanted: Vec<BlockId>,
}

impl Layout<'_> {
    fn label(&mut self, block: BlockId) -> Label {
        *self.labels[block].get_or_insert_with(|| {
            self.wanted.push(block);
            self.builder.label()
        })
    }

    fn emit(&mut self, mut pending: Pending) {
        if let Operands::Block(block) = pending.operands {
            pending.operands = Operands::Labels([self.label(block); 2]);
        }
        self.builder.emit(pending);
    }

    /// It stands in the source where `like` does.
    fn branch(&mut self, [yes, no]: [BlockId; 2], like: Pending) {
        let [no, yes] = [no, yes].map(|block| self.label(block));
        self.emit(Pending { opcode: Opcode::Tsel, operands: Operands::Labels([yes, no]), ..like });
    }
}

/// The function that makes a cell: a pair of closures over the frame of its argument.
///
/// Neither takes arguments. The first returns the contents; the second pops new ones, and returns nothing.
pub(super) fn cell_maker(builder: &mut Builder<Pending>, span: Span) -> Label {
    let plain = |opcode| Pending::new(opcode, Operands::Numbers([0; 2]), span);
    builder.proc(|builder| {
        for opcode in [Opcode::Ld, Opcode::St] {
            let access = Pending::new(opcode, Operands::Numbers([1, 0]), span);
            let half = builder.proc(|builder| builder.extend([access, plain(Opcode::Rtn)]));
            builder.emit(Pending::new(Opcode::Ldf, Operands::Labels([half; 2]), span));
        }
        builder.extend([plain(Opcode::Cons), plain(Opcode::Rtn)]);
    })
}
