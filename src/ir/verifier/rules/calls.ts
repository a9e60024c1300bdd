import { at } from '../../../support/fault.ts';
import type { Value } from '../../instruction.ts';
import { typeOfOperand } from '../../intrinsics/intrinsic.ts';
import {
  Call,
  CallChecked,
  CallClosure,
  CallMethod,
  CallSpread,
  Closure,
  Instantiate,
  Intrinsic,
  TypeInfoExpression,
} from '../../ops/index.ts';
import { argumentCount, type Shape } from '../../selector.ts';
import { closureParts, constantTypeOf } from '../../values.ts';
import { firstMistake, type Mistake, unless } from '../mistake.ts';
import { signatureMistake } from '../references.ts';
import type { FunctionCheck } from '../verification.ts';
import {
  areUnrelated,
  argumentMistake,
  countMistake,
  instanceMistake,
  kindMistake,
  mustBe,
  type Rule,
  rule,
  typeArgumentMistake,
} from './rule.ts';

export const callRules: readonly Rule[] = [
  rule(
    Call,
    ({ data: { function: callee }, inputs }, check) =>
      unless(callee.kind === 'plain', 'a closure is reached through Closure and CallClosure alone') ??
      countMistake(inputs, callee.parameters.length, 'argument') ??
      firstMistake(callee.parameters, (parameter, index) =>
        argumentMistake(check, at(inputs, index), parameter),
      ),
  ),

  // The method may have no entry at all: passes remove the entries that only dead calls would select.
  rule(CallMethod, (call, check) => {
    const [receiver, ...rest] = call.inputs;
    const { class: cls, selector } = call.data;
    return (
      (cls === check.types.core.Object ? undefined : instanceMistake(check, receiver, cls)) ??
      argumentsMistake(check, rest, selector.shape)
    );
  }),

  rule(
    CallClosure,
    ({ data, inputs: [callee, ...rest] }, check) =>
      calleeMistake(check, callee) ?? argumentsMistake(check, rest, data.shape),
  ),

  rule(
    CallChecked,
    ({ data, inputs: [callee, ...rest] }, check) =>
      calleeMistake(check, callee) ?? argumentsMistake(check, rest, data.shape),
  ),

  rule(
    CallSpread,
    ({ inputs: [callee, ...lists] }, check) =>
      calleeMistake(check, callee) ??
      firstMistake(lists, (list) => instanceMistake(check, list, check.types.core.List)),
  ),

  rule(Closure, (closure, check) => {
    const fn = closure.data.function;
    if (fn.kind === 'plain') return `${fn.name} is a plain function`;
    const given = fn.parameters.filter(({ isCaptured, role }) => isCaptured || role === 'type');
    const miscount = countMistake(closure.inputs, 1 + given.length, 'input');
    if (miscount) return `${miscount}: the signature, a default for each type parameter, and the captures`;
    const { signature, defaults, captures } = closureParts(closure);
    const known = signature.is(TypeInfoExpression) ? signature.data.template : constantTypeOf(signature);
    return (
      firstMistake([signature, ...defaults], (input) => typeArgumentMistake(check, input)) ??
      firstMistake(captures, (capture, index) => argumentMistake(check, capture, at(fn.parameters, index))) ??
      (known?.kind === 'Signature'
        ? signatureMistake(fn, known)
        : unless(!known || known.kind === 'Variable', 'its signature must be a function type'))
    );
  }),

  rule(
    Instantiate,
    ({ inputs: [generic, ...typeArguments] }, check) =>
      calleeMistake(check, generic) ??
      unless(typeArguments.length > 0, 'it needs type arguments') ??
      firstMistake(typeArguments, (input) => kindMistake(check, input, 'type')),
  ),

  rule(
    Intrinsic,
    ({ data: { intrinsic }, inputs }, check) =>
      countMistake(inputs, intrinsic.inputs.length, 'input') ??
      firstMistake(intrinsic.inputs, (kind, index) => {
        const input = at(inputs, index);
        if (areUnrelated(check.types, input.type, typeOfOperand(check.types, kind))) {
          return mustBe(check, input, `of the type ${kind}`);
        }
        return kindMistake(check, input, 'value');
      }),
  ),
];

function calleeMistake(check: FunctionCheck, callee: Value): Mistake {
  return areUnrelated(check.types, callee.type, check.types.function)
    ? mustBe(check, callee, 'a function')
    : undefined;
}

function argumentsMistake(check: FunctionCheck, values: readonly Value[], shape: Shape): Mistake {
  return (
    countMistake(values, argumentCount(shape), 'argument') ??
    firstMistake(values, (value, index) =>
      index < shape.typeCount ? typeArgumentMistake(check, value) : kindMistake(check, value, 'value'),
    )
  );
}
