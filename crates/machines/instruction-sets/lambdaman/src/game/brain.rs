//! Calling Lambda-Man's program.

use std::sync::Arc;

use asmlab_core::{Fault, Program};

use super::{Board, Direction, Log, encoding};
use crate::gcc::{Event, MAIN_CYCLES, Processor, STEP_CYCLES, Value};
use crate::ghc::Instruction;

/// The values that the processor keeps between calls: the state, the step function, and the map's rows.
const STATE: usize = 0;
const STEP: usize = 1;
const ROWS: usize = 2;

/// Lambda-Man's program during a game.
pub(super) struct Brain {
    processor: Processor,
}

impl Brain {
    /// Runs `main`.
    pub(super) fn new(
        program: Arc<Program>,
        board: &Board,
        ghosts: &[Vec<Instruction>],
        log: &mut Log,
    ) -> Self {
        let mut processor = Processor::new(program);
        let heap = &mut processor.heap;
        let rows = encoding::rows(heap, &board.map);
        let arguments =
            [encoding::world(heap, board, &rows), encoding::ghost_programs(heap, ghosts, board.ghosts.len())];
        processor.kept = [Value::NIL; ROWS].into_iter().chain(rows).collect();
        processor.begin_main(&arguments);
        let mut brain = Self { processor };
        let wanted = "a pair of the first state and the step function";
        if let Some((state, step)) =
            brain.finish_call(MAIN_CYCLES, wanted, |it| it.is_closure().then_some(it), log)
        {
            brain.processor.kept[..ROWS].copy_from_slice(&[state, step]);
        }
        brain
    }

    /// The instructions begun in the last call.
    pub(super) fn cycles(&self) -> u64 {
        self.processor.cycles
    }

    /// Whether `main` has given a step function.
    pub(super) fn is_alive(&self) -> bool {
        self.processor.kept[STEP].is_closure()
    }

    /// Encodes a row again, after something in it has been eaten.
    pub(super) fn update_row(&mut self, board: &Board, y: usize) {
        if self.is_alive() {
            self.processor.kept[ROWS + y] = encoding::row(&mut self.processor.heap, &board.map, y);
        }
    }

    /// Runs the step function. One that fails is undone.
    pub(super) fn choose(&mut self, board: &Board, log: &mut Log) -> Option<Direction> {
        let Processor { heap, kept, .. } = &mut self.processor;
        let (step, arguments) = (kept[STEP], [kept[STATE], encoding::world(heap, board, &kept[ROWS..])]);
        self.processor.begin(step, &arguments);
        let direction = |value: Value| Direction::numbered(value.as_integer()?);
        let wanted = "a pair of the next state and a direction from 0 to 3";
        let Some((state, direction)) = self.finish_call(STEP_CYCLES, wanted, direction, log) else {
            self.processor.roll_back();
            return None;
        };
        self.processor.kept[STATE] = state;
        Some(direction)
    }

    /// Runs the call that has been begun, which must return a pair whose second half `accept` takes.
    fn finish_call<T>(
        &mut self,
        limit: u64,
        wanted: &str,
        accept: impl Fn(Value) -> Option<T>,
        log: &mut Log,
    ) -> Option<(Value, T)> {
        let processor = &mut self.processor;
        let ending = loop {
            match processor.run(limit) {
                Event::Printed(value) => log.print(|| processor.printed(value)),
                Event::Breakpoint => {}
                ending => break ending,
            }
        };
        let result = processor.top().filter(|_| ending == Event::Halted);
        let halves = result.and_then(|result| processor.heap.halves(result));
        let accepted = halves.and_then(|(first, second)| Some((first, accept(second)?)));
        if accepted.is_none() {
            let place = (ending != Event::OutOfFuel).then_some(processor.pc());
            log.fail(place, || explain(processor, ending, limit, wanted));
        }
        accepted
    }
}

fn explain(processor: &Processor, ending: Event, limit: u64, wanted: &str) -> Fault {
    processor.fault_here(match (ending, processor.top().map(|result| processor.heap.datum(result))) {
        (Event::Failed(failure), _) => return processor.fault(failure),
        (Event::OutOfFuel, _) => format!("the call has used its {limit} cycles (CycleLimit)"),
        (_, Some(result)) => format!("the result is {result:.60}, not {wanted}"),
        (_, None) => format!("the data stack is empty, but should hold {wanted}"),
    })
}
