import { Helper } from '../../../ir/helpers.ts';
import {
  As,
  Is,
  NullCheck,
  Refine,
  TypeInfoExpression,
  TypeInfoReadRaw,
  TypeInfoReadVariable,
} from '../../../ir/ops/index.ts';
import { fillHoles } from '../../../ir/type-values.ts';
import { at } from '../../../support/fault.ts';
import { type Atoms, atomsFrom } from './atoms.ts';
import { callHelper } from './call-rules.ts';
import type { Cell } from './cell.ts';
import type { Flow } from './flow.ts';
import type { Verdict } from './partial-types.ts';
import { verdictOn } from './records.ts';
import { rule } from './rule.ts';

/** Whether the test of each value against each type has this answer. */
function allGive(flow: Flow, values: Atoms, tested: Atoms, verdict: Verdict): boolean {
  const read = (cell: Cell): Atoms => flow.work.read(cell);
  return flow.partial.typesIn(tested).every((type) => {
    flow.work.spend(values.length);
    return values.every((atom) => verdictOn(flow, atom, type, read) === verdict);
  });
}

export const typeRules = [
  rule(TypeInfoReadRaw, (_, inputs, { atoms }) =>
    atomsFrom(at(inputs, 0).map(({ type }) => atoms.type(type))),
  ),

  rule(TypeInfoReadVariable, ({ data: { variable } }, inputs, { atoms, module }) => {
    const { owner } = variable;
    const found = at(inputs, 0).flatMap(({ type }) => {
      const seen = owner && type.kind === 'Interface' ? module.types.asInstanceOf(type, owner) : undefined;
      return seen ? atoms.type(at(seen.arguments, seen.class.typeParameters.indexOf(variable))) : [];
    });
    return atomsFrom(found);
  }),

  rule(TypeInfoExpression, ({ data: { template } }, inputs, { atoms, partial, module }) => {
    const choices = inputs.map((input) => [
      ...new Set(partial.typesIn(input).map((type) => partial.shallow(type))),
    ]);
    return atomsFrom(
      partial.combinations(choices).map((types) => atoms.type(fillHoles(module.types, template, types))),
    );
  }),

  rule(Is, (_, inputs, flow) => {
    const [values, tested] = [at(inputs, 0), at(inputs, 1)];
    if (allGive(flow, values, tested, 'always')) return flow.atoms.true;
    return allGive(flow, values, tested, 'never') ? flow.atoms.false : flow.atoms.bool;
  }),

  rule(As, (_, inputs, flow) => {
    const [values, tested] = [at(inputs, 0), at(inputs, 1)];
    if (allGive(flow, values, tested, 'always')) return values;
    callHelper(flow, Helper.throwTypeError, [flow.atoms.string]);
    const types = flow.partial.typesIn(tested);
    return values.filter((atom) => types.some((type) => flow.partial.isInstance(atom, type) !== 'never'));
  }),

  rule(NullCheck, (_, inputs, flow) => {
    const values = at(inputs, 0);
    const present = values.filter((atom) => atom !== flow.atoms.null[0]);
    if (present.length < values.length) callHelper(flow, Helper.throwTypeError, [flow.atoms.string]);
    return present;
  }),

  // Every result is held to its static type, which is all that a `Refine` does.
  rule(Refine, (_, inputs) => inputs[0]),
];
