import type { Instruction } from '../instruction.ts';
import { intrinsicsByName } from '../intrinsics/index.ts';
import { opsByName } from '../ops/index.ts';
import type { DataKind, DataKinds, Op } from '../ops/op.ts';
import { inputCountMistake } from '../text/wording.ts';
import { formatType } from '../types/format.ts';
import { selectorMistake, shapeMistake } from './declarations.ts';
import { firstMistake, type Mistake, unless } from './mistake.ts';
import { callRules } from './rules/calls.ts';
import { controlRules } from './rules/control.ts';
import { objectRules } from './rules/objects.ts';
import { areUnrelated, kindMistake, type Rule } from './rules/rule.ts';
import { typeInfoRules } from './rules/type-info.ts';
import type { FunctionCheck } from './verification.ts';

const RULES: ReadonlyMap<Op, Rule> = new Map(
  [...callRules, ...controlRules, ...objectRules, ...typeInfoRules].map((rule) => [rule.op, rule]),
);

const DATA: { readonly [Kind in DataKind]: (datum: DataKinds[Kind], check: FunctionCheck) => Mistake } = {
  class: (cls, { verification }) => verification.references.class(cls),
  variable: ({ owner, name }, { verification }) =>
    owner ? verification.references.class(owner) : `${name} is not a type parameter of a class`,
  field: (field, { verification }) =>
    verification.references.class(field.owner) ??
    unless(verification.module.fieldsOf(field.owner).includes(field), 'the class has no such field'),
  function: (fn, { verification }) => verification.references.function(fn),
  global: (global, { verification }) =>
    unless(verification.module.globals.get(global.name) === global, 'the global is not in the module'),
  selector: (selector, { verification }) => selectorMistake(verification, selector),
  shape: shapeMistake,
  intrinsic: (row) => unless(intrinsicsByName.get(row.name) === row, 'there is no such intrinsic'),
  type: (type, { verification, inScope }) => verification.references.type(type, inScope),
  expressionKind: () => undefined,
  template: (template, { verification }) => verification.references.structure(template),
};

/** Holds an instruction to its op's definition, then to the op's own rule. It reports the first mistake alone. */
export function checkInstruction(check: FunctionCheck, instruction: Instruction): void {
  const { op, data, inputs, type } = instruction;
  const { references } = check.verification;
  const mistake =
    unless(opsByName.get(op.name) === op, 'there is no such op') ??
    firstMistake(op.dataKinds, (kind) => datumMistake(check, kind, data)) ??
    inputCountMistake(op, inputs.length) ??
    firstMistake(inputs, (input) => (input.kind === 'constant' ? references.constant(input) : undefined)) ??
    references.valueType(type, check.inScope) ??
    firstMistake(op.inputs, ({ kind }, index) => kindMistake(check, instruction.input(index), kind)) ??
    RULES.get(op)?.check(instruction, check) ??
    resultMistake(check, instruction) ??
    helperMistake(check, op);
  check.report(mistake, instruction);
}

function datumMistake<Kind extends DataKind>(
  check: FunctionCheck,
  kind: Kind,
  data: Partial<DataKinds>,
): Mistake {
  const datum: DataKinds[Kind] | undefined = data[kind];
  return datum === undefined ? `it lacks its ${kind}` : DATA[kind](datum, check);
}

function resultMistake({ types }: FunctionCheck, { op, data, type }: Instruction): Mistake {
  if (!op.hasResult || op.isPhi || type.kind === 'Never') return undefined;
  const own = op.defaultType(data, types);
  const fits =
    own.kind === 'Descriptor' || type.kind === 'Descriptor'
      ? types.isSubtype(type, own)
      : !areUnrelated(types, type, own);
  return fits ? undefined : `it gives a ${formatType(own)}, which cannot have the type ${formatType(type)}`;
}

function helperMistake({ verification }: FunctionCheck, { helpers }: Op): Mistake {
  const missing = verification.isLinked && helpers.find((name) => !verification.module.functions.has(name));
  return missing ? `it needs the helper ${missing}, which is not in the module` : undefined;
}
