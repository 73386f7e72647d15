//! Turns a function's tail calls of itself into jumps, and a named `let` into a loop with no closure.

use rustc_hash::FxHashSet;

use super::inline::apply;
use crate::code::{Code, Op};
use crate::tree::{Id, Variable};

pub(super) fn make_loops(code: &mut Code, variables: &[Variable]) {
    // Inner loops first: once they are no lambdas, they capture nothing and their tail positions are ours.
    code.parts.iter_mut().for_each(|part| make_loops(part, variables));
    match code.op {
        Op::Functions => code.parts.iter_mut().for_each(|member| jump_to_self(member, variables)),
        Op::Block => enter_directly(code, variables),
        _ => {}
    }
}

fn jump_to_self(member: &mut Code, variables: &[Variable]) {
    let (&Op::Let(id), Code { op: Op::Lambda(parameters), parts, .. }) = (&member.op, &mut member.parts[0])
    else {
        return;
    };
    let body = &mut parts[0];
    // A jump overwrites the variables, which a closure from an earlier round would notice.
    if !variables[id].is_assigned
        && !captures(body, &mut parameters.iter().copied().collect())
        && replace_tail_calls(body, id, parameters, variables)
    {
        *body = Op::Loop(id).on(body.take());
    }
}

/// Whether a lambda in `code` uses one of the variables in `own`, or one that `code` binds outside lambdas.
fn captures(code: &Code, own: &mut FxHashSet<Id>) -> bool {
    match code.op {
        Op::Lambda(_) => return code.mentions(&|id| own.contains(&id)),
        Op::Let(id) => _ = own.insert(id),
        Op::Functions => own.extend(code.members().map(|(id, _)| id)),
        _ => {}
    }
    code.parts.iter().any(|part| captures(part, own))
}

/// Returns whether there were any.
fn replace_tail_calls(code: &mut Code, function: Id, parameters: &[Id], variables: &[Variable]) -> bool {
    let last = code.parts.len().saturating_sub(1);
    match code.op {
        Op::Call if code.parts[last].op == Op::Get(function) => {
            let changes =
                |(id, operand): &(Id, Code)| operand.op != Op::Get(*id) || variables[*id].is_assigned;
            let (targets, operands) =
                parameters.iter().copied().zip(code.parts.drain(..)).filter(changes).unzip();
            *code = Op::Jump(function, targets).of(operands, code.span);
            true
        }
        Op::Block | Op::Loop(_) => replace_tail_calls(&mut code.parts[last], function, parameters, variables),
        Op::Cond => {
            let results =
                code.parts.iter_mut().enumerate().filter(|(index, _)| index % 2 == 1 || *index == last);
            results.fold(false, |any, (_, it)| any | replace_tail_calls(it, function, parameters, variables))
        }
        _ => false,
    }
}

/// Inlines a function that ends a block and is called only there, now that it no longer calls itself.
fn enter_directly(block: &mut Code, variables: &[Variable]) {
    let [.., Code { op: Op::Functions, parts: members, .. }, call] = &mut block.parts[..] else { return };
    let ([Code { op: Op::Let(id), parts: lambda, .. }], Op::Call) = (&mut members[..], &call.op) else {
        return;
    };
    let Some((function, operands)) = call.parts.split_last_mut() else { return };
    let mentions = |code: &Code| code.mentions(&|used| used == *id);
    if function.op != Op::Get(*id)
        || variables[*id].is_top_level
        || lambda.iter().chain(&*operands).any(mentions)
    {
        return;
    }
    *function = lambda.remove(0);
    let entered = apply(call.take());
    block.parts.truncate(block.parts.len() - 2);
    match entered.op {
        Op::Block => block.parts.extend(entered.parts),
        _ => block.parts.push(entered),
    }
}
