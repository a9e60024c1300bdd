/** Decides what a collection literal makes, and infers its type arguments. */

import type { ClassDef } from '../../../ir/types/declarations.ts';
import { functionType } from '../../../ir/types/substitution.ts';
import type { InterfaceType, Type } from '../../../ir/types/type.ts';
import { unionFree } from '../../../ir/types/unions.ts';
import { at } from '../../../support/fault.ts';
import { isGenericFunction } from '../../declarations/types/tests.ts';
import type * as ast from '../../syntax/ast.ts';
import type { Checked, Context } from '../context.ts';
import { Inference } from '../inference/inference.ts';
import { counted } from '../wording.ts';
import { buildCollection, type CollectionKind, spreadClassOf, spreadTypes } from './collection-building.ts';
import { checkElement, type Element, firstLeafKind, type Leaf, typeOfPart } from './elements.ts';

type Literal = ast.ListLiteral | ast.SetOrMapLiteral;

export function checkListLiteral(cx: Context, node: ast.ListLiteral, context: Type): Checked {
  return cx.withConstness(cx.isConstant || node.isConst, () => checkCollection(cx, node, 'List', context));
}

export function checkSetOrMapLiteral(cx: Context, node: ast.SetOrMapLiteral, context: Type): Checked {
  return cx.withConstness(cx.isConstant || node.isConst, () => {
    const kind = evidentKind(cx, node, context);
    return kind ? checkCollection(cx, node, kind, context) : checkSpreadsOnly(cx, node, context);
  });
}

function evidentKind(cx: Context, node: ast.SetOrMapLiteral, context: Type): CollectionKind | undefined {
  if (node.typeArguments) return node.typeArguments.length === 1 ? 'Set' : 'Map';
  const leaf = firstLeafKind(node.elements);
  if (leaf) return leaf === 'entry' ? 'Map' : 'Set';
  const wanted = unionFree(context);
  const isIterable = cx.system.asInstanceOf(wanted, cx.types.core.Iterable) !== undefined;
  const isMap = cx.system.asInstanceOf(wanted, classOf(cx, 'Map')) !== undefined;
  if (isIterable !== isMap) return isMap ? 'Map' : 'Set';
  return node.elements.length === 0 ? 'Map' : undefined;
}

function checkCollection(cx: Context, node: Literal, kind: CollectionKind, context: Type): Checked {
  const { system, types } = cx;
  const cls = classOf(cx, kind);
  const written = node.typeArguments && resolveWritten(cx, node, node.typeArguments, kind);
  const inference = written ? undefined : startInference(cx, cls, context);
  const schemas = written ?? inference?.partial() ?? [];
  const contexts = {
    first: at(schemas, 0),
    second: schemas[1] ?? system.error,
    spread: types.interface(spreadClassOf(cx, kind), schemas),
  };
  const leaves: Leaf[] = [];
  const elements = node.elements.map((element) => checkElement(cx, element, contexts, leaves));
  const type = inference ? solve(cx, inference, kind, leaves) : types.interface(cls, schemas);
  if (inference && type.arguments.some(isGenericFunction))
    cx.require('genericFunctionTypeArguments', node.span);
  return buildCollection(cx, kind, type, elements, node.span);
}

/** `{...a, ...b}` with no context is what its spreads are. */
function checkSpreadsOnly(cx: Context, node: ast.SetOrMapLiteral, context: Type): Checked {
  const { unknown, error } = cx.system;
  const leaves: Leaf[] = [];
  const contexts = { first: unknown, second: unknown, spread: unknown };
  const elements: Element[] = node.elements.map((element) => checkElement(cx, element, contexts, leaves));
  const sources = leaves.flatMap((leaf) =>
    leaf.kind === 'spread' ? [cx.system.nonNull(leaf.source.type)] : [],
  );
  if (sources.includes(error)) return cx.invalid(node.span);
  const kinds = (['Set', 'Map'] as const).filter((kind) =>
    sources.some((source) => cx.system.asInstanceOf(source, spreadClassOf(cx, kind))),
  );
  const possible = kinds.filter((kind) => sources.every((source) => spreadTypes(cx, kind, source)));
  const [kind] = possible.length === 1 ? possible : kinds.length === 1 ? kinds : [];
  if (!kind) {
    return cx.error('ambiguous-literal', node.span, "its spreads don't tell whether this is a set or a map", {
      help: 'write its type arguments: one for a set, two for a map',
    });
  }
  const type = solve(cx, startInference(cx, classOf(cx, kind), context), kind, leaves);
  return buildCollection(cx, kind, type, elements, node.span);
}

function resolveWritten(
  cx: Context,
  node: Literal,
  written: readonly ast.TypeAnnotation[],
  kind: CollectionKind,
): Type[] {
  const wanted = kind === 'Map' ? 2 : 1;
  if (written.length === wanted) return written.map((annotation) => cx.resolveType(annotation));
  const message = `a ${kind.toLowerCase()} literal takes ${counted(wanted, 'type argument')}, not ${written.length}`;
  return new Array<Type>(wanted).fill(cx.error('type-argument-count', node.span, message).type);
}

function startInference(cx: Context, cls: ClassDef, context: Type): Inference {
  const { types, system } = cx;
  const parts = { positional: [], requiredCount: 0, named: [], result: types.thisType(cls) };
  const inference = new Inference(cx, functionType(types, cls.typeParameters, parts));
  if (context !== system.error) inference.constrainResult(context, cx.isConstant);
  return inference;
}

function solve(
  cx: Context,
  inference: Inference,
  kind: CollectionKind,
  leaves: readonly Leaf[],
): InterfaceType {
  for (const leaf of leaves) {
    const given = typesGivenBy(cx, leaf, kind);
    for (const [index, variable] of inference.variables.entries()) {
      inference.constrain(given?.[index] ?? cx.system.error, variable.type);
    }
  }
  return cx.types.interface(classOf(cx, kind), inference.solve());
}

function typesGivenBy(cx: Context, leaf: Leaf, kind: CollectionKind): readonly Type[] | undefined {
  if (leaf.kind === 'spread') return spreadTypes(cx, kind, cx.system.nonNull(leaf.source.type));
  return leaf.parts.map((part) => typeOfPart(cx, part));
}

function classOf(cx: Context, kind: CollectionKind): ClassDef {
  return cx.declarations.platformClass(kind).def;
}
