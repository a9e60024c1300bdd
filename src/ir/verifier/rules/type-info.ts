import { at } from '../../../support/fault.ts';
import { As, Is, TypeInfoExpression, TypeInfoReadRaw, TypeInfoReadVariable } from '../../ops/index.ts';
import { instanceTemplate } from '../../type-values.ts';
import { firstMistake, unless } from '../mistake.ts';
import { countMistake, instanceMistake, isErased, kindMistake, mustBe, type Rule, rule } from './rule.ts';

export const typeInfoRules: readonly Rule[] = [
  rule(TypeInfoReadRaw, ({ type, inputs: [receiver] }, check) =>
    type.kind === 'Descriptor' && type.describes
      ? instanceMistake(check, receiver, type.describes)
      : undefined,
  ),

  ...[Is, As].map((op) =>
    rule(
      op,
      ({ inputs: [, , descriptor, extra] }, check) =>
        unless(!extra, 'it takes a value, a type and at most a descriptor') ??
        (descriptor && descriptor.type.kind !== 'Descriptor'
          ? mustBe(check, descriptor, 'a descriptor')
          : undefined),
    ),
  ),

  rule(
    TypeInfoReadVariable,
    ({ data: { variable }, inputs: [receiver] }, check) =>
      unless(!check.verification.module.isErased(variable), 'the variable has been erased') ??
      (variable.owner && instanceMistake(check, receiver, variable.owner)),
  ),

  rule(TypeInfoExpression, ({ data: { expressionKind, template }, inputs }, check) => {
    const holes = check.verification.references.variablesOf(template);
    const described =
      expressionKind === 'INSTANCE' && template.kind === 'Interface' ? template.class : undefined;
    const isThisType = described !== undefined && template === instanceTemplate(check.types, described);
    return (
      unless(
        expressionKind === 'COMPLETE' || isThisType,
        "the template must be a class's this-type, C<$0, ..., $n>",
      ) ??
      unless(
        holes.every(({ hole }, index) => hole === index),
        'the template may mention only holes, numbered from $0 in order of first occurrence',
      ) ??
      countMistake(inputs, holes.length, 'input') ??
      firstMistake(inputs, (input, index) =>
        isErased(input) &&
        described &&
        check.verification.module.isErased(at(described.typeParameters, index))
          ? undefined
          : kindMistake(check, input, 'type'),
      )
    );
  }),
];
