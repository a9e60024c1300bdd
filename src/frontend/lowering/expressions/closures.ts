import type { IrFunction } from '../../../ir/function.ts';
import type { Value } from '../../../ir/instruction.ts';
import { Closure } from '../../../ir/ops/index.ts';
import type { TypeVariable } from '../../../ir/types/declarations.ts';
import type { SignatureType } from '../../../ir/types/type.ts';
import { at } from '../../../support/fault.ts';
import type * as tree from '../../tree/index.ts';
import { Body } from '../body.ts';
import { addClosureFormal, lowerFunctionBody } from '../definitions/functions.ts';
import { fillCell, newCell } from '../locals.ts';
import type { Formal } from '../signatures.ts';

/** What follows the `#` in the names of generated functions, which a local function must leave free. */
const GENERATED_SUFFIXES: ReadonlySet<string> = new Set([
  'body',
  'checked',
  'entry',
  'get',
  'init',
  'start',
  'tearOff',
]);

/** The body is built at once, because that is what finds the captures. */
export function lowerClosure(outer: Body, node: tree.FunctionLiteral): Value {
  const { program } = outer;
  const name = closureNameIn(outer, node.name);
  const sourceName = `${outer.function.sourceName}.${node.name ?? '<anonymous closure>'}`;
  const origin = { sourceName, span: node.span, isHiddenInTraces: outer.function.isHiddenInTraces };
  const fn = program.declare({ name, kind: 'closure', resultType: node.returnType, origin });
  const b = new Body(program, fn, outer);
  const { self } = node;
  let ownCell: Value | undefined;
  if (self) {
    b.locals.declareSelf(self, () => {
      ownCell = newCell(outer, self, outer.constant(null));
      return ownCell;
    });
  }
  b.addTypeParameters(node.typeParameters);
  lowerFunctionBody(b, node.parameters.map(formalOf), node, (formal, index) => {
    const { defaultValue } = at(node.parameters, index);
    return addClosureFormal(b, formal, () =>
      defaultValue ? program.constants.lower(defaultValue) : b.module.constants.null,
    );
  });
  b.finish();

  const closure = newClosure(outer, fn, node.type, node.typeParameters, b.capturedValues(outer));
  if (ownCell) fillCell(outer, ownCell, closure);
  return closure;
}

export function newClosure(
  b: Body,
  fn: IrFunction,
  signature: SignatureType,
  typeParameters: readonly TypeVariable[],
  captures: readonly Value[],
): Value {
  const signatureValue = b.typeValue(signature);
  const defaults = b.program.declarations
    .instantiateToBounds(typeParameters)
    .map((type) => b.typeValue(type));
  return b.emit(Closure, { function: fn }, [signatureValue, ...defaults, ...captures], signature);
}

function formalOf({ variable, kind }: tree.Parameter): Formal {
  return {
    name: variable.name,
    type: variable.type,
    isNamed: kind === 'named' || kind === 'requiredNamed',
    isRequired: kind === 'required' || kind === 'requiredNamed',
  };
}

/** `main#1` or `main#visit`, and `main#visit#2` for a second of that name. */
export function closureNameIn(outer: Body, localName: string | undefined): string {
  const { functions } = outer.module;
  const prefix = localName === undefined ? outer.function.name : `${outer.function.name}#${localName}`;
  if (localName !== undefined && !GENERATED_SUFFIXES.has(localName) && !functions.has(prefix)) return prefix;
  let name: string;
  do name = `${prefix}#${++outer.closureCount}`;
  while (functions.has(name));
  return name;
}
