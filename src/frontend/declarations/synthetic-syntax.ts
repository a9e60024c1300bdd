/** Syntax for what the language declares on the programmer's behalf, so that it is checked like the rest. */
import type { Span } from '../../support/source.ts';
import type * as ast from '../syntax/ast.ts';

interface Named {
  readonly name: string;
  readonly span: Span;
}

export function identifier({ name, span }: Named): ast.Identifier {
  return { kind: 'Identifier', name, span };
}

/** `get name` or `set name(value)`, with no types. */
export function accessorSyntax(
  form: 'getter' | 'setter',
  named: Named,
  body: ast.FunctionBody = { kind: 'EmptyBody', span: named.span },
): ast.FunctionDeclaration {
  const { span } = named;
  const value = parameterSyntax({ name: 'value', span }, 'positional', true, undefined);
  return {
    kind: 'FunctionDeclaration',
    span,
    annotations: [],
    form,
    isStatic: false,
    isExternal: false,
    returnType: undefined,
    name: identifier(named),
    typeParameters: [],
    parameters: form === 'setter' ? [value] : [],
    body,
  };
}

/** An external variable stands for its accessors, unless it is an instance field of a class. */
export function accessorsOfExternalField({
  variables,
  annotations,
  type,
  isFinal,
  isStatic,
}: ast.VariableDeclaration): ast.FunctionDeclaration[] {
  const shared = { annotations, isStatic, isExternal: true };
  return variables.flatMap(({ name }) => {
    const getter = { ...accessorSyntax('getter', name), ...shared, returnType: type };
    const setter = accessorSyntax('setter', name);
    const parameters = setter.parameters.map((value) => ({ ...value, type }));
    return isFinal ? [getter] : [getter, { ...setter, ...shared, parameters }];
  });
}

export function parameterSyntax(
  named: Named,
  position: ast.Parameter['position'],
  isRequired: boolean,
  receiver: ast.Parameter['receiver'],
): ast.Parameter {
  return {
    kind: 'Parameter',
    span: named.span,
    annotations: [],
    position,
    isRequired,
    isCovariant: false,
    isFinal: false,
    receiver,
    type: undefined,
    name: identifier(named),
    publicName: named.name,
    defaultValue: undefined,
  };
}

/** `static const name = initializer;` */
export function constantSyntax(
  named: Named,
  initializer: ast.Expression,
  annotations: readonly ast.Annotation[],
): ast.VariableDeclaration {
  const { span } = initializer;
  return {
    kind: 'VariableDeclaration',
    span,
    annotations,
    isStatic: true,
    isAbstract: false,
    isExternal: false,
    isCovariant: false,
    isLate: false,
    isFinal: false,
    isConst: true,
    type: undefined,
    variables: [{ kind: 'VariableDeclarator', span, name: identifier(named), initializer }],
  };
}
