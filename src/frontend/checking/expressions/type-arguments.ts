import { boundsFor } from '../../../ir/types/substitution.ts';
import type { SignatureType, Type } from '../../../ir/types/type.ts';
import { at } from '../../../support/fault.ts';
import type { Span } from '../../../support/source.ts';
import type { Library } from '../../declarations/elements.ts';
import { isGenericFunction } from '../../declarations/types/tests.ts';
import type * as ast from '../../syntax/ast.ts';
import type { Context } from '../context.ts';
import { counted, noteAt, quoteType } from '../wording.ts';

/** Something that may take type arguments. All but its signature is there for messages. */
export interface Generic {
  readonly signature: SignatureType;
  readonly name?: string | undefined;
  readonly element?: { readonly span: Span; readonly library: Library } | undefined;
  readonly typeParameters?: readonly ast.TypeParameter[] | undefined;
}

export function describe({ name }: Generic): string {
  return name === undefined ? 'this function' : `'${name}'`;
}

/** Resolves written type arguments, and checks their number and bounds. */
export function resolveTypeArguments(
  cx: Context,
  generic: Generic,
  written: readonly ast.TypeAnnotation[],
): Type[] {
  const typeArguments = written.map((annotation) => cx.resolveType(annotation));
  const { bounds } = generic.signature;
  const { span } = at(written, 0);
  if (typeArguments.length !== bounds.length) {
    const message = `${describe(generic)} takes ${counted(bounds.length, 'type argument')}, not ${written.length}`;
    cx.error('type-argument-count', span, message);
    return bounds.map(() => cx.system.error);
  }
  checkBounds(cx, generic, typeArguments, span, written);
  return typeArguments;
}

export function checkBounds(
  cx: Context,
  generic: Generic,
  typeArguments: readonly Type[],
  span: Span,
  written?: readonly ast.TypeAnnotation[],
): void {
  if (typeArguments.some(isGenericFunction)) cx.require('genericFunctionTypeArguments', span);
  for (const [index, bound] of boundsFor(cx.types, generic.signature, typeArguments).entries()) {
    const argument = at(typeArguments, index);
    if (cx.types.isSubtype(argument, bound)) continue;
    const { element } = generic;
    const parameter = generic.typeParameters?.[index]?.name;
    const subject = `the ${written ? '' : 'inferred '}type argument ${quoteType(argument)}`;
    const message = `${subject} of ${describe(generic)} is not within its bound ${quoteType(bound)}`;
    cx.error('bound-violation', written?.[index]?.span ?? span, message, {
      notes:
        parameter && element && !element.library.isPlatform
          ? [noteAt({ ...element, span: parameter.span }, `'${parameter.name}' is declared here`)]
          : [],
      help: written ? undefined : 'write the type arguments',
    });
    return;
  }
}
