import type { Value } from '../../../ir/instruction.ts';
import { languageIntrinsics } from '../../../ir/intrinsics/language.ts';
import { As, CallClosure, Instantiate, Is, NullCheck, Throw } from '../../../ir/ops/index.ts';
import type { Type } from '../../../ir/types/type.ts';
import { fault } from '../../../support/fault.ts';
import type { MemberElement } from '../../declarations/elements.ts';
import type * as tree from '../../tree/index.ts';
import type { Body } from '../body.ts';
import { construct } from '../definitions/constructors.ts';
import { lowerRecord, lowerRecordGet } from '../definitions/records.ts';
import { readStatic, writeStatic } from '../definitions/statics.ts';
import { staticTearOff } from '../definitions/tear-offs.ts';
import { lowerForeignCall } from '../interop/externals.ts';
import { positional, shapeOf, WRITTEN_CALL } from '../signatures.ts';
import { lowerAwait } from '../statements/asynchrony.ts';
import { lowerStatements } from '../statements/statement.ts';
import { callFunction, inputsOf, lowerArguments } from './calls.ts';
import { lowerClosure } from './closures.ts';
import { lowerConditional, lowerEquals, lowerLogical, lowerNullGuard } from './conditions.ts';
import { lowerInterpolation, lowerList, lowerMap, lowerSet } from './literals.ts';
import { callDynamic, callMember, getMember, type Receiver, receiverOf, setMember } from './members.ts';
import { callSuper, getSuper, setSuper } from './super-accesses.ts';

export function lowerExpression(b: Body, node: tree.Expression): Value {
  if (!b.isReachable) return b.module.constants.null;
  const outer = b.span;
  b.span = node.span;
  const value = lowerByKind(b, node);
  if (node.type.kind === 'Never') b.unreachable();
  b.span = outer;
  return value;
}

/** The value, once it is known to have the type. */
export function cast(b: Body, value: Value, type: Type): Value {
  return b.types.isTop(type) ? value : b.emit(As, {}, [value, b.typeValue(type)], type);
}

function lowerByKind(b: Body, node: tree.Expression): Value {
  switch (node.kind) {
    case 'Invalid':
      return fault('an erroneous expression was lowered');
    case 'Constant':
      return b.program.constants.lower(node.value);
    case 'This':
      return b.thisValue();
    case 'LocalGet':
      return b.locals.read(node.variable, node.type);
    case 'LocalSet':
      return assign(b, node, (value) => b.locals.write(node.variable, value));
    case 'StaticGet':
      return readStatic(b, node.target, node.type);
    case 'StaticSet':
      return assign(b, node, (value) => writeStatic(b, node.target, value));
    case 'StaticCall':
      if (node.target.isExternal) return lowerForeignCall(b, node);
      return callFunction(b, node.target, undefined, lowerArguments(b, node), node.type);
    case 'StaticTearOff':
      return staticTearOff(b.program, node);
    case 'New':
      return construct(b, node.target, lowerArguments(b, node), node.type);
    case 'InstanceGet':
      return getMember(b, ...lowerTarget(b, node), node.type);
    case 'InstanceSet': {
      const target = lowerTarget(b, node);
      return assign(b, node, (value) => setMember(b, ...target, value));
    }
    case 'InstanceCall':
      return callMember(b, ...lowerTarget(b, node), lowerArguments(b, node), node.type);
    case 'SuperGet':
      return getSuper(b, node);
    case 'SuperSet':
      return assign(b, node, (value) => setSuper(b, node, value));
    case 'SuperCall':
      return callSuper(b, node, lowerArguments(b, node));
    case 'DynamicGet':
      return callDynamic(b, lowerExpression(b, node.receiver), 'getter', node.name, positional([]));
    case 'DynamicSet': {
      const receiver = lowerExpression(b, node.receiver);
      return assign(b, node, (value) => callDynamic(b, receiver, 'setter', node.name, positional([value])));
    }
    case 'DynamicCall': {
      const name = node.name === 'call' && !node.isImplicit ? WRITTEN_CALL : node.name;
      return callDynamic(b, lowerExpression(b, node.receiver), 'method', name, lowerArguments(b, node));
    }
    case 'FunctionCall': {
      const callee = lowerCallee(b, node.callee);
      const actuals = lowerArguments(b, node);
      return b.emit(CallClosure, { shape: shapeOf(actuals) }, [callee, ...inputsOf(b, actuals)], node.type);
    }
    case 'Instantiation': {
      const generic = lowerCallee(b, node.operand);
      return b.emit(Instantiate, {}, [generic, ...node.typeArguments.map((t) => b.typeValue(t))], node.type);
    }
    case 'FunctionLiteral':
      return lowerClosure(b, node);
    case 'Equals':
      return lowerEquals(b, node);
    case 'IsNull':
      return b.isNull(lowerExpression(b, node.operand));
    case 'Not':
      return b.intrinsic(languageIntrinsics.not, [lowerExpression(b, node.operand)]);
    case 'Logical':
      return lowerLogical(b, node);
    case 'Conditional':
      return lowerConditional(b, node);
    case 'NullGuard':
      return lowerNullGuard(b, node);
    case 'Let':
      lowerStatements(b, node.statements);
      return lowerExpression(b, node.value);
    case 'Is':
      return b.emit(Is, {}, [lowerExpression(b, node.operand), b.typeValue(node.tested)]);
    case 'As':
      return cast(b, lowerExpression(b, node.operand), node.type);
    case 'NullCheck':
      return b.emit(NullCheck, {}, [lowerExpression(b, node.operand)], node.type);
    case 'TypeLiteral':
      return b.typeValue(node.denoted);
    case 'Interpolation':
      return lowerInterpolation(b, node);
    case 'ListLiteral':
      return lowerList(b, node);
    case 'SetLiteral':
      return lowerSet(b, node);
    case 'MapLiteral':
      return lowerMap(b, node);
    case 'RecordLiteral':
      return lowerRecord(b, node);
    case 'RecordGet':
      return lowerRecordGet(b, node);
    case 'Await':
      return lowerAwait(b, node);

    case 'Representation':
      return b.refine(lowerExpression(b, node.operand), node.type);
    case 'Throw':
      b.emit(Throw, {}, [b.refine(lowerExpression(b, node.operand), b.types.object)]);
      b.unreachable();
      return b.constant(null);
  }
}

function assign(b: Body, node: { readonly value: tree.Expression }, store: (value: Value) => void): Value {
  const value = lowerExpression(b, node.value);
  store(value);
  return value;
}

/** In a mixin's copy, `this` has the application's copies of the members, which may then be known targets. */
function lowerTarget(
  b: Body,
  node: tree.InstanceGet | tree.InstanceSet | tree.InstanceCall,
): [Receiver, MemberElement] {
  const value = lowerExpression(b, node.receiver);
  const application = value === b.function.receiver ? b.application : undefined;
  const sides = application?.declared.get(node.member.selectorName);
  const copy = node.kind === 'InstanceSet' ? sides?.write : sides?.read;
  if (application && copy?.origin === node.member && !copy.isAbstract)
    return [{ value, type: application.thisType }, copy];
  return [receiverOf(b, value, node.receiverType), node.member];
}

/** A promoted type variable does not say by its type alone that it is a function. */
function lowerCallee(b: Body, node: tree.Expression): Value {
  return b.refine(lowerExpression(b, node), b.types.function);
}
