import { blockOf } from '../../ir/block.ts';
import type { Instruction, InstructionOf, Value } from '../../ir/instruction.ts';
import { type Closure, TypeInfoReadVariable } from '../../ir/ops/index.ts';
import { closureParts } from '../../ir/values.ts';
import type { Expression } from '../js/ast.ts';
import { name } from '../js/build.ts';
import { tagClosure } from '../module/objects.ts';
import { writeFunction } from './index.ts';
import type { Site } from './instructions.ts';

/** Closures that lie deeper inside one another get makers, so that nesting stays shallow. */
const MAX_INLINE_DEPTH = 6;

export function writeClosure(site: Site, closure: InstructionOf<typeof Closure>): Expression {
  const { output, use, depth } = site;
  const fn = closure.data.function;
  const parts = closureParts(closure);
  const isInline = output.reached.closureSites.get(fn) === 1 && depth < MAX_INLINE_DEPTH;
  const captures = parts.captures.map((value) => (isInline ? capture(site, value) : use(value)));
  const code: Expression = isInline
    ? {
        kind: 'arrow',
        callable: writeFunction(output, fn, captures, depth + 1),
        captures: captures.flatMap((each) => (each.kind === 'name' ? each.variable : [])),
      }
    : output.functions.makeClosure(fn, captures);
  return tagClosure(output, fn, code, {
    signature: () => use(parts.signature),
    defaults: () => parts.defaults.map(use),
    captures,
  });
}

/** An arrow function sees a variable, not a value, so one that will be assigned again is copied first. */
function capture(site: Site, value: Value): Expression {
  const expression = site.use(value);
  const local = site.values.find(value);
  if (!local) return expression;
  const { definition, reference } = local;
  if (definition.kind === 'parameter' || (!definition.op.isPhi && !outlivesItsIteration(site, definition))) {
    local.staysApart = true;
    return expression;
  }
  const variable = site.values.newVariable(reference.variable.hint);
  site.statements.push({ kind: 'assign', variable, value: expression });
  return name(variable);
}

/** Such a value is declared outside its loop, and all iterations share the variable. */
function outlivesItsIteration({ loops, output }: Site, definition: Instruction): boolean {
  const loop = loops.loopOf(blockOf(definition));
  if (!loop) return false;
  const standIns = [definition];
  for (const standIn of standIns) {
    for (const user of standIn.usedBy) {
      if (!loops.contains(loop, blockOf(user))) return true;
      const isAlias = output.reached.aliases.resolve(user) === output.reached.aliases.resolve(standIn);
      // A type that is derived from a read uses the read's receiver.
      if (isAlias || user.op === TypeInfoReadVariable) standIns.push(user);
    }
  }
  return false;
}
