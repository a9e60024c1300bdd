/** The part of an extension type's header that declares its one field and its primary constructor. */

import type { ExtensionTypeDeclaration, Identifier, Parameter } from '../ast.ts';
import { parseAnnotations } from './annotations.ts';
import { parseConstructorSuffix } from './constructors.ts';
import { skipBracket } from './lookahead.ts';
import { parseModifiers } from './modifiers.ts';
import type { Parser } from './parser.ts';
import { parseOptionalType } from './types.ts';

/** At `extension type`. */
export function checkExtensionTypeAhead(p: Parser): void {
  const afterName = p.at('<', 3) ? skipBracket(p, p.index + 3) : p.index + 3;
  const hasRepresentation = p.kindAt(afterName) === '(' || p.kindAt(afterName) === '.';
  if (p.at('const', 2) || (p.at('identifier', 2) && hasRepresentation)) return;
  p.fail(
    'bad-extension-type',
    p.spanOf(p.peek(1)),
    "'extension type' must be followed by a name and a representation, as in 'Id(int value)'",
    { help: "an extension can't be called 'type'" },
  );
}

/** `(int id)` or `.name(int id)`. */
export function parseRepresentation(
  p: Parser,
  className: Identifier,
  isConst: boolean,
): Pick<ExtensionTypeDeclaration, 'representation' | 'primaryConstructor'> {
  const refuse = (): never =>
    p.fail(
      'bad-representation',
      p.spanOf(p.peek()),
      "a representation is one type and one name, as in '(int value)'",
    );
  const constructorName = parseConstructorSuffix(p);
  p.expect('(');
  const annotations = parseAnnotations(p);
  parseModifiers(p).allowOnly([], 'a representation');
  const type = parseOptionalType(p) ?? refuse();
  const name = p.identifier("the representation's name");
  const span = p.spanFrom(type.span);
  if (!p.eat(')')) refuse();
  const parameter: Parameter = {
    kind: 'Parameter',
    span,
    annotations: [],
    position: 'positional',
    isRequired: true,
    isCovariant: false,
    isFinal: false,
    receiver: 'this',
    type: undefined,
    name,
    publicName: name.name,
    defaultValue: undefined,
  };
  return {
    representation: {
      kind: 'VariableDeclaration',
      span,
      annotations,
      isStatic: false,
      isAbstract: false,
      isExternal: false,
      isCovariant: false,
      isLate: false,
      isFinal: true,
      isConst: false,
      type,
      variables: [{ kind: 'VariableDeclarator', span: name.span, name, initializer: undefined }],
    },
    primaryConstructor: {
      kind: 'ConstructorDeclaration',
      span: p.spanFrom(className.span),
      annotations: [],
      isConst,
      isFactory: false,
      isExternal: false,
      className,
      name: constructorName,
      parameters: [parameter],
      initializers: [],
      redirectsTo: undefined,
      body: { kind: 'EmptyBody', span },
    },
  };
}
