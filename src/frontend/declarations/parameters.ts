import type { FunctionParts, Type } from '../../ir/types/type.ts';
import type * as ast from '../syntax/ast.ts';
import type { ClassElement, ExtensionElement, ParameterElement, ParameterKey } from './elements.ts';

/** What can be told of a parameter by looking at it alone. */
export function writtenParameter(parameter: ast.Parameter): Omit<ParameterElement, 'type'> {
  return {
    ast: parameter,
    name: parameter.publicName,
    span: parameter.name.span,
    isNamed: parameter.position === 'named',
    isRequired: parameter.isRequired,
    field: undefined,
    superParameter: undefined,
    defaultValue: parameter.defaultValue,
  };
}

export function parameterTypeIn(parts: FunctionParts | undefined, key: ParameterKey): Type | undefined {
  if (typeof key === 'number') return parts?.positional[key];
  return parts?.named.find(({ name }) => name === key)?.type;
}

/** The type of `this` in an extension or an extension type, which its instance members take first. */
export function receiverTypeOf(extension: ExtensionElement | ClassElement): Type {
  return extension.kind === 'class' ? extension.thisType : extension.onType;
}
