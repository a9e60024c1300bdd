/**
 * The uses of external members. Each is written where it stands, with just the arguments that are given:
 *
 *   element.append(child, 'text')   =>   foreign.invoke2 unbox(element), "append", unbox(child), "text"
 */
import type { Value } from '../../../ir/instruction.ts';
import { intrinsics, intrinsicsByName } from '../../../ir/intrinsics/index.ts';
import type { Type } from '../../../ir/types/type.ts';
import { withoutQuestionMark } from '../../../ir/types/unions.ts';
import { at, fault } from '../../../support/fault.ts';
import type * as tree from '../../tree/index.ts';
import { specialFormOf } from '../../tree/interop.ts';
import type { Body } from '../body.ts';
import { type Callee, callFunction, callHelper, lowerArguments } from '../expressions/calls.ts';
import { type Actuals, positional } from '../signatures.ts';
import { exportFunction, wrapObject } from './callbacks.ts';
import { adopt, isNullish, release } from './conversions.ts';

/** A call of a member of `dart:js_interop` that needs its expression, or else an ordinary one. */
export function lowerForeignCall(b: Body, node: tree.StaticCall): Value {
  const actuals = lowerArguments(b, node);
  const form = specialFormOf(node.target);
  if (!form || form === '[]' || !b.isReachable)
    return callFunction(b, node.target, undefined, actuals, node.type);
  const [subject, written] = [at(actuals.positional, 0), at(node.arguments, 0).value];
  switch (form) {
    case 'toJS':
    case 'toJSCaptureThis':
      return exportFunction(b, subject, callbackTypeOf(b, written), form === 'toJSCaptureThis');
    case 'listToJS':
      return callHelper(b, isNewList(written) ? '_newArrayOf' : '_arrayFor', [subject]);
    case 'isA':
      return isInstance(b, subject, at(node.typeArguments, 0));
    case 'isNull':
    case 'isUndefined':
      return isNullish(b, subject, form);
    case 'typeofEquals':
      return b.identical(
        b.intrinsic(intrinsics['foreign.typeOf'], [release(b, subject)]),
        at(actuals.positional, 1),
      );
    case 'createJSInteropWrapper':
      return wrapObject(b, subject, at(node.typeArguments, 0), actuals.positional[1] ?? b.constant(null));
  }
}

export function callForeign(b: Body, target: Callee, actuals: Actuals, type: Type): Value {
  const binding = b.program.bodies.interop.bindingOf(target);
  if (binding.operation === 'literal') return adopt(b, newLiteral(b, binding.keys, actuals.named), type);
  const inputs = actuals.positional.map((value) => release(b, value));
  const receiver = target.kind === 'constructor' || target.isStatic ? undefined : inputs.shift();
  const start = receiver ?? b.intrinsic(intrinsics['foreign.global'], []);
  const { operation, path } = binding;
  if (operation === 'new') return adopt(b, construct(b, follow(b, start, path), inputs), type);
  const object = follow(b, start, path.slice(0, -1));
  const key = operation === '[]' || operation === '[]=' ? inputs.shift() : b.constant(path.at(-1) ?? '');
  const place = [object, key ?? fault(`${target.irName} has no key`)] as const;
  if (operation === 'call') return adopt(b, invoke(b, place, inputs), type);
  if (operation === 'get' || operation === '[]')
    return adopt(b, b.intrinsic(intrinsics['foreign.get'], place), type);
  b.intrinsic(intrinsics['foreign.set'], [...place, at(inputs, 0)]);
  return b.constant(null);
}

function follow(b: Body, start: Value, path: readonly string[]): Value {
  return path.reduce(
    (object, key) => b.intrinsic(intrinsics['foreign.get'], [object, b.constant(key)]),
    start,
  );
}

function invoke(b: Body, place: readonly [Value, Value], inputs: readonly Value[]): Value {
  const row = intrinsicsByName.get(`foreign.invoke${inputs.length}`);
  if (row) return b.intrinsic(row, [...place, ...inputs]);
  const method = b.intrinsic(intrinsics['foreign.get'], place);
  return b.intrinsic(intrinsics['foreign.apply'], [method, place[0], newArray(b, inputs)]);
}

function construct(b: Body, type: Value, inputs: readonly Value[]): Value {
  const row = intrinsicsByName.get(`foreign.new${inputs.length}`);
  if (row) return b.intrinsic(row, [type, ...inputs]);
  return b.intrinsic(intrinsics['foreign.construct'], [type, newArray(b, inputs)]);
}

function newArray(b: Body, elements: readonly Value[]): Value {
  const array = b.intrinsic(intrinsics['foreign.newArray'], []);
  const row = intrinsics['foreign.invoke4'];
  const most = row.inputs.length - 2;
  for (let start = 0; start < elements.length; start += most)
    invoke(b, [array, b.constant('push')], elements.slice(start, start + most));
  return array;
}

function newLiteral(b: Body, keys: ReadonlyMap<string, string>, given: ReadonlyMap<string, Value>): Value {
  const object = b.intrinsic(intrinsics['foreign.newObject'], []);
  for (const [name, key] of keys) {
    const value = given.get(name);
    if (value) setOwn(b, object, key, release(b, value));
  }
  return object;
}

/** On a new object, only `__proto__` has a setter. */
export function setOwn(b: Body, object: Value, key: string, value: Value): void {
  b.intrinsic(intrinsics[key === '__proto__' ? 'foreign.define' : 'foreign.set'], [
    object,
    b.constant(key),
    value,
  ]);
}

/** A literal whose block gives no value has the return type `Null`, but gives JavaScript `undefined`. */
function callbackTypeOf({ types }: Body, node: tree.Expression): Type {
  const givesNothing =
    node.kind === 'FunctionLiteral' && node.body.kind === 'Block' && node.returnType === types.null;
  return givesNothing ? types.signature({ ...node.type, result: types.void }) : node.type;
}

/** Whether the expression makes a list that nothing else can refer to. */
function isNewList(node: tree.Expression): boolean {
  if (node.kind === 'ListLiteral') return true;
  if (node.kind === 'New') return node.target.owner.library.isPlatform && node.target.owner.name === 'List';
  if (node.kind === 'InstanceCall') return node.member.library.isPlatform && node.member.name === 'toList';
  if (node.kind !== 'Let') return false;
  // A literal with spreads, `if` or `for` is built in a temporary.
  const { statements, value } = node;
  const [first] = statements;
  const isResult =
    first?.kind === 'Declare' && value.kind === 'LocalGet' && first.variable === value.variable;
  return isResult && first.value !== undefined && isNewList(first.value);
}

/** `value.isA<Type>()`. */
function isInstance(b: Body, value: Value, type: Type): Value {
  const { types, program } = b;
  const tested = withoutQuestionMark(type);
  if (tested.kind !== 'Interface') return fault("'isA' has no class to test for");
  const cls = program.declarations.classOf(tested.class);
  const own = cls.library.isPlatform && cls.members.find(({ name }) => name === '_isA');
  const test = (): Value => {
    const object = b.refine(value, types.object);
    if (own && own.kind === 'function')
      return callFunction(b, own, undefined, positional([object]), types.bool);
    let found = b.intrinsic(intrinsics['foreign.global'], []);
    for (const [index, key] of program.bodies.interop.pathOf(cls).entries())
      found =
        index === 0
          ? follow(b, found, [key])
          : callHelper(b, '_propertyOrUndefined', [found, b.constant(key)]);
    return callHelper(b, '_isInstanceOfValue', [object, found]);
  };
  return b.choose(b.isNull(value), types.bool, () => b.constant(tested !== type), test);
}
