/**
 * Brings type expressions to one form, so that equal types are one value.
 *
 *   a = TypeInfoExpression COMPLETE List<$0> t
 *   b = TypeInfoExpression COMPLETE Map<$0, $1> int a      // becomes COMPLETE Map<int, List<$0>> t
 *
 * A lone hole is its input, and a closed type is a constant. A descriptor that is rebuilt from an object of
 * exactly its class is that object's own.
 */
import type { ClassDef, InstructionOf, Type, TypeStore, TypeVariable, Value } from 'reifold/passes';
import {
  at,
  constantTypeOf,
  exactClassOf,
  fillHoles,
  TypeInfoExpression,
  TypeInfoReadRaw,
  TypeInfoReadVariable,
  templateOf,
  unrefined,
} from 'reifold/passes';
import type { Simplifier } from './simplifier.ts';

type Expression = InstructionOf<typeof TypeInfoExpression>;

export function foldTypeExpression(expression: Expression, s: Simplifier): boolean {
  const { expressionKind, template } = expression.data;
  if (expressionKind === 'COMPLETE') return flatten(expression, s);
  if (template.kind !== 'Interface') return false;
  const typeArguments = expression.inputs.map((input, index) =>
    s.module.isErased(at(template.class.typeParameters, index)) ? s.types.dynamic : constantTypeOf(input),
  );
  if (!typeArguments.every((type) => type !== undefined))
    return reuseDescriptor(expression, template.class, s);
  const descriptor = s.constants.descriptor(s.types.interface(template.class, typeArguments));
  return s.replace(expression, descriptor, 'all its type arguments are constants');
}

function flatten(expression: Expression, s: Simplifier): boolean {
  const { template, inputs } = flattened(s.types, expression);
  if (inputs.length === 0) return s.replace(expression, s.constants.type(template), 'the type is closed');
  if (template.kind === 'Variable') return s.replace(expression, at(inputs, 0), 'the type is just its input');
  const isSame =
    template === expression.data.template &&
    inputs.length === expression.inputs.length &&
    inputs.every((input, index) => input === expression.input(index));
  if (isSame) return false;
  return s.rewrite(expression, 'one expression can build the whole type', (edit) =>
    edit.replaceWith(expression, TypeInfoExpression, { expressionKind: 'COMPLETE', template }, inputs),
  );
}

function flattened(types: TypeStore, expression: Expression): { template: Type; inputs: Value[] } {
  const leaves: Value[] = [];
  const holeFor = (leaf: Value): Type => {
    if (!leaves.includes(leaf)) leaves.push(leaf);
    return types.hole(leaves.indexOf(leaf)).type;
  };
  const leafType = (input: Value): Type => constantTypeOf(input) ?? holeFor(input);
  const fillers = expression.inputs.map((input) =>
    input.is(TypeInfoExpression)
      ? fillHoles(types, input.data.template, input.inputs.map(leafType))
      : leafType(input),
  );
  const { template, variables } = templateOf(types, fillHoles(types, expression.data.template, fillers));
  return { template, inputs: variables.map(({ hole }) => at(leaves, hole ?? -1)) };
}

function reuseDescriptor(expression: Expression, cls: ClassDef, s: Simplifier): boolean {
  const object = expression.inputs.find((input) => input.is(TypeInfoReadVariable))?.input(0);
  if (!object) return false;
  const isOwnArgument = (variable: TypeVariable, index: number): boolean => {
    const read = expression.input(index);
    if (!read.is(TypeInfoReadVariable)) return s.module.isErased(variable);
    return read.data.variable === variable && unrefined(read.input(0)) === unrefined(object);
  };
  if (!cls.typeParameters.every(isOwnArgument) || exactClassOf(s.cx, object) !== cls) return false;
  return s.rewrite(expression, 'it rebuilds the descriptor that an object already carries', (edit) =>
    edit.replaceWith(expression, TypeInfoReadRaw, {}, [object], s.types.descriptor(cls)),
  );
}
