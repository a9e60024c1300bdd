import type { IrFunction } from '../../../ir/function.ts';
import type { Instruction, Parameter } from '../../../ir/instruction.ts';
import {
  Allocate,
  Call,
  CallClosure,
  CallMethod,
  Closure,
  Intrinsic,
  NewList,
  TypeInfoExpression,
} from '../../../ir/ops/index.ts';
import { closureParts } from '../../../ir/values.ts';
import { at } from '../../../support/fault.ts';
import type { Flow } from '../../analyses/type-flow/flow.ts';
import type { Holder } from './liveness.ts';

/** The holders that an input hands a type on to. Nothing, if the instruction makes any other use of it. */
export function consumersOf(user: Instruction, index: number, flow: Flow): readonly Holder[] | undefined {
  if (user.op === Intrinsic || user.op.isPhi || user.op.isTerminator) return undefined;
  if (user.is(TypeInfoExpression)) {
    const { expressionKind, template } = user.data;
    const cls = expressionKind === 'INSTANCE' && template.kind === 'Interface' ? template.class : undefined;
    // Lists are erased site by site, other classes variable by variable.
    return cls && cls !== flow.module.types.core.List ? [at(cls.typeParameters, index)] : [user];
  }
  if (user.is(Allocate)) {
    const { typeParameters } = user.data.class;
    return index === 0 && typeParameters.length > 0 ? typeParameters : undefined;
  }
  if (user.is(NewList)) return index === 0 ? [user] : undefined;
  if (user.is(Call)) return ifTypeParameter(at(user.data.function.parameters, index));
  if (user.is(Closure)) {
    const capture = index - 1 - closureParts(user).defaults.length;
    return capture < 0 ? [user.data.function] : ifTypeParameter(at(user.data.function.parameters, capture));
  }
  const shape = user.is(CallMethod)
    ? user.data.selector.shape
    : user.is(CallClosure)
      ? user.data.shape
      : undefined;
  if (!shape || index < 1 || index > shape.typeCount) return undefined;
  return [...(flow.targets.get(user) ?? [])].flatMap((target) => ownTypeParameters(target)[index - 1] ?? []);
}

function ifTypeParameter(parameter: Parameter): Holder[] | undefined {
  return parameter.role === 'type' ? [parameter] : undefined;
}

function ownTypeParameters(fn: IrFunction): Parameter[] {
  return fn.parameters.filter(({ role, isCaptured }) => role === 'type' && !isCaptured);
}
