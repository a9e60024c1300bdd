/**
 * The functions that JavaScript is given, by `toJS` and `createJSInteropWrapper`. Each runs a generated closure,
 * which checks the arguments against the static type, so that nothing unchecked gets in:
 *
 *   (self, arguments) => release(f(adopt(arguments[0]) as int))
 */
import type { Value } from '../../../ir/instruction.ts';
import { intrinsics } from '../../../ir/intrinsics/index.ts';
import { CallClosure } from '../../../ir/ops/index.ts';
import type { InterfaceType, SignatureType, Type } from '../../../ir/types/type.ts';
import { at, fault } from '../../../support/fault.ts';
import type { ExportedMember } from '../../tree/interop.ts';
import { Body } from '../body.ts';
import { callHelper } from '../expressions/calls.ts';
import { closureNameIn, newClosure } from '../expressions/closures.ts';
import { getMember, receiverOf, setMember } from '../expressions/members.ts';
import { positional, shapeOf } from '../signatures.ts';
import { adopt, release } from './conversions.ts';
import { setOwn } from './externals.ts';

/** What JavaScript calls: how it passes its arguments, and what it gets. */
interface Callback extends Pick<SignatureType, 'positional' | 'requiredCount' | 'result'> {
  /** Whether the first parameter takes JavaScript's `this`. */
  readonly takesThis?: boolean;
  /** `target` is the closure's capture of the function or the object that it serves. */
  run(b: Body, target: Value, values: readonly Value[]): Value;
}

/** The box of a new function that calls `closure`. */
export function exportFunction(b: Body, closure: Value, type: Type, takesThis: boolean): Value {
  if (type.kind !== 'Signature') return fault("'toJS' has no signature to go by");
  const callee = b.refine(closure, b.types.function);
  const isThisTaken = takesThis && type.positional.length > 0;
  const foreign = newCallback(b, callee, {
    ...type,
    takesThis: isThisTaken,
    run: (inner, target, values) =>
      inner.emit(CallClosure, { shape: shapeOf(positional(values)) }, [target, ...values], type.result),
  });
  const length = type.positional.length - Number(isThisTaken);
  return callHelper(b, '_exportFunction', [foreign, callee, b.constant(length)]);
}

/** The box of a new object, whose properties lead to the exported members of `object`. */
export function wrapObject(b: Body, object: Value, type: Type, prototype: Value): Value {
  if (type.kind !== 'Interface') return fault("'createJSInteropWrapper' has no class to go by");
  const wrapper = callHelper(b, '_newExportedObject', [prototype]);
  const absent = (): Value => b.intrinsic(intrinsics['foreign.undefined'], []);
  for (const [name, { read, write }] of b.program.bodies.interop.exportsOf(type)) {
    if (read?.element.kind === 'function') {
      const method = getMember(b, receiverOf(b, object, type), read.element, read.type);
      setOwn(b, wrapper, name, release(b, exportFunction(b, method, read.type, false)));
      continue;
    }
    const getter = read ? newCallback(b, object, getterOf(type, read)) : absent();
    const setter = write ? newCallback(b, object, setterOf(b, type, write)) : absent();
    callHelper(b, '_defineAccessors', [wrapper, b.constant(name), getter, setter]);
  }
  return callHelper(b, '_box', [wrapper]);
}

function getterOf(owner: InterfaceType, { element, type }: ExportedMember): Callback {
  return {
    positional: [],
    requiredCount: 0,
    result: type,
    run: (b, object) => getMember(b, receiverOf(b, object, owner), element, type),
  };
}

function setterOf({ types }: Body, owner: InterfaceType, { element, type }: ExportedMember): Callback {
  return {
    positional: [type],
    requiredCount: 1,
    result: types.void,
    run(b, object, values) {
      setMember(b, receiverOf(b, object, owner), element, at(values, 0));
      return b.constant(null);
    },
  };
}

function newCallback(outer: Body, target: Value, callback: Callback): Value {
  if (!outer.isReachable) return outer.constant(null);
  const { program, types } = outer;
  const origin = { sourceName: outer.function.sourceName, span: outer.span, isHiddenInTraces: true };
  const header = {
    name: closureNameIn(outer, undefined),
    kind: 'closure',
    resultType: types.object,
    origin,
  } as const;
  const b = new Body(program, program.declare(header), outer);
  const captured = b.capture({ role: 'value', name: 'target', type: target.type }, () => target);
  const [self, given] = ['self', 'arguments'].map((name) =>
    b.addParameter({ role: 'value', name, type: types.object }),
  );
  if (self && given) writeCallback(b, captured, callback, self, given);
  const fn = b.finish();
  const signature = types.signature({
    positional: [types.object, types.object],
    requiredCount: 2,
    named: [],
    bounds: [],
    result: types.object,
  });
  const closure = newClosure(outer, fn, signature, [], b.capturedValues(outer));
  return outer.intrinsic(intrinsics['foreign.function'], [closure]);
}

/** An optional argument that JavaScript leaves out is left out of the call, and so takes its default. */
function writeCallback(b: Body, target: Value, callback: Callback, self: Value, given: Value): void {
  const { positional: parameters, requiredCount, result, takesThis } = callback;
  callHelper(b, '_beforeTask', []);
  const values = takesThis ? [adopt(b, self, at(parameters, 0))] : [];
  const first = values.length;
  const answer = (): void => {
    const value = callback.run(b, target, values);
    const isVoid = b.program.declarations.reified(result) === b.types.void;
    b.return(isVoid ? b.intrinsic(intrinsics['foreign.undefined'], []) : release(b, value));
  };
  if (parameters.length > first) {
    const count = callHelper(b, '_countArguments', [given, b.constant(Math.max(0, requiredCount - first))]);
    for (const [index, type] of parameters.slice(first).entries()) {
      if (index + first >= requiredCount) b.when(b.identical(count, b.constant(index)), answer);
      values.push(adopt(b, b.intrinsic(intrinsics['foreign.get'], [given, b.constant(index)]), type));
    }
  }
  answer();
}
