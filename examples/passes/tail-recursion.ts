/**
 * Turns a function's calls of itself into a loop, where nothing is left to do after them.
 *
 *   function gcd(%a, %b)                        function gcd(%a.0, %b.0)
 *   b0: ...                                     b0: Jump b1
 *   b2: %r = Call gcd %b, %rest      becomes    b1: %a = Phi b0: %a.0, b3: %b
 *       Return %r                                   %b = Phi b0: %b.0, b3: %rest
 *                                                   ...
 *                                               b3: Jump b1
 *
 * A call inside a `try` is followed by a `Guard`, so it is no tail call. A recursion that only a stack overflow
 * would end becomes a loop without end.
 */
import {
  blockOf,
  Call,
  definePass,
  type Editor,
  type Instruction,
  type IrFunction,
  Jump,
  type Parameter,
  Return,
  valueOnEdge,
} from 'reifold/passes';

export default definePass({
  name: 'tail-recursion',
  summary: 'turns the tail calls that a function makes to itself into a loop',
  bestAfter: { devirtualize: 'it makes the calls of methods direct' },
  run(fn, cx) {
    // The call of a generator only makes a new one, and runs none of the body.
    if (fn.isGenerator) return;
    const tailCalls: Instruction[] = [];
    for (const call of fn.instructionsOf(Call)) {
      if (call.data.function !== fn) continue;
      if (!isTailCall(call, fn)) cx.missed(call, 'there is more to do after this call');
      else if (changedParameters(fn, [call]).some(bindsTypes)) cx.missed(call, 'it may pass other types');
      else tailCalls.push(call);
    }
    const [first] = tailCalls;
    if (first)
      cx.rewrite(first, `${fn.name} ends by calling itself`, (edit) => makeLoop(fn, tailCalls, edit));
  },
});

/** Whether a `Return` comes next, here or after a jump, and gives what the call gave. */
function isTailCall(call: Instruction, fn: IrFunction): boolean {
  const from = blockOf(call);
  const end = call.next?.is(Jump) ? from.successor(0).firstAfterPhis : call.next;
  if (!end?.is(Return)) return false;
  const result = end === call.next ? end.input(0) : valueOnEdge(end.input(0), from, blockOf(end));
  if (result === call) return true;
  // A `void` function drops the result of the call, but returns the same null.
  return (
    result.kind === 'constant' && [...fn.instructionsOf(Return)].every((each) => each.input(0) === result)
  );
}

function changedParameters(fn: IrFunction, calls: readonly Instruction[]): Parameter[] {
  return fn.parameters.filter((parameter, index) => calls.some((call) => call.input(index) !== parameter));
}

/** A type variable stands for one type throughout a function, so what gives it that meaning cannot become a phi. */
function bindsTypes({ role, type }: Parameter): boolean {
  return role === 'type' || (role === 'receiver' && type.hasVariables);
}

function makeLoop(fn: IrFunction, calls: readonly Instruction[], edit: Editor): void {
  const changed = changedParameters(fn, calls);
  // No edge may lead to the entry, so the whole body moves to a new block.
  const header = edit.splitBlock(fn.entry.first ?? fn.entry.terminator);
  for (const parameter of changed) {
    const phi = edit.insertPhi(header, [], parameter.type);
    phi.name = parameter.name;
    edit.replaceUses(parameter, phi);
    edit.addInput(phi, parameter);
  }
  for (const call of calls) {
    const next = changed.map((parameter) => call.input(fn.parameters.indexOf(parameter)));
    edit.setJump(blockOf(call), header, next);
    edit.remove(call);
  }
}
