import { Helper } from '../../ir/helpers.ts';
import {
  As,
  Is,
  NullCheck,
  Refine,
  TypeInfoExpression,
  TypeInfoReadRaw,
  TypeInfoReadVariable,
} from '../../ir/ops/index.ts';
import { fillHoles } from '../../ir/type-values.ts';
import { at } from '../../support/fault.ts';
import { type Atoms, atomsFrom } from './atoms.ts';
import { callHelper } from './call-rules.ts';
import type { Cell } from './cell.ts';
import type { Flow } from './flow.ts';
import type { Verdict } from './partial-types.ts';
import { verdictOn } from './records.ts';
import { rule } from './rule.ts';

/** The answers of a test of each value against each type. */
function verdictsOf(flow: Flow, values: Atoms, tested: Atoms): Verdict[] {
  const read = (cell: Cell): Atoms => flow.work.read(cell);
  flow.work.spend(values.length * tested.length);
  return flow.partial
    .typesIn(tested)
    .flatMap((type) => values.map((atom) => verdictOn(flow, atom, type, read)));
}

export function boolsOf(flow: Flow, verdicts: readonly Verdict[]): Atoms {
  if (verdicts.every((verdict) => verdict === 'always')) return flow.atoms.true;
  return verdicts.every((verdict) => verdict === 'never') ? flow.atoms.false : flow.atoms.bool;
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

  rule(Is, (_, inputs, flow) => boolsOf(flow, verdictsOf(flow, at(inputs, 0), at(inputs, 1)))),

  rule(As, (_, inputs, flow) => {
    const [values, tested] = [at(inputs, 0), at(inputs, 1)];
    if (boolsOf(flow, verdictsOf(flow, values, tested)) === flow.atoms.true) return values;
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
