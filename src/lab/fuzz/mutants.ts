/** Small changes to a program. The result may be ill typed or never end, so the caller must try it. */

import type { Frontend } from '../../driver/frontends.ts';
import { isDartFile, isIrFile } from '../../driver/load.ts';
import type { Block, Declaration, Expression, Statement, TypeAnnotation } from '../../frontend/syntax/ast.ts';
import { parseUnit } from '../../frontend/syntax/index.ts';
import { Diagnostics } from '../../support/diagnostics.ts';
import { at } from '../../support/fault.ts';
import type { SourceFile, Span } from '../../support/source.ts';
import type { Random } from '../random.ts';
import { EDGE_DOUBLES, EDGE_INTS } from './generator/idioms/code.ts';

type Node = Declaration | Expression | Statement | TypeAnnotation;

interface Edit {
  readonly span: Pick<Span, 'start' | 'end'>;
  readonly text: string;
}

interface Context {
  readonly random: Random;
  /** All the nodes of the file. */
  readonly nodes: readonly Node[];
}

/** Gives nothing for a node that it does not apply to. Its edits do not overlap. */
type Mutation = (node: Node, context: Context) => readonly Edit[] | undefined;

const SIMILAR_OPERATORS = ['+ - *', '& | ^', '<< >> >>>', '~/ %', '< <= > >=', '== !=', '&& ||'].map(
  (group) => group.split(' '),
);
const COMMON_TYPES = ['int', 'int?', 'num', 'double', 'String', 'Object', 'Object?', 'dynamic', 'Null'];

const changeConstant: Mutation = (node, { random }) => {
  const { span } = node;
  if (node.kind === 'IntegerLiteral') return [{ span, text: `(${otherInteger(node.value, random)})` }];
  if (node.kind === 'DoubleLiteral') return [{ span, text: random.pick(EDGE_DOUBLES) }];
  return node.kind === 'BooleanLiteral' ? [{ span, text: `${!node.value}` }] : undefined;
};

const changeOperator: Mutation = (node, { random }) => {
  if (node.kind !== 'Binary') return undefined;
  const others = SIMILAR_OPERATORS.find((group) => group.includes(node.operator));
  return (
    others && [
      { span: node.operatorSpan, text: random.pick(others.filter((each) => each !== node.operator)) },
    ]
  );
};

/** A test takes any type, and a type argument most. A declared type can seldom be changed. */
const changeType: Mutation = (node, { random, nodes }) => {
  const types = node.kind === 'Is' ? [node.type] : 'typeArguments' in node ? node.typeArguments : undefined;
  const type = types && random.pickIfAny(types);
  if (!type) return undefined;
  const own = nodes.filter(({ kind }) => kind === 'NamedType').map(textOf);
  return [
    { span: type.span, text: random.pick(random.chance(0.5) ? COMMON_TYPES : [...own, `${textOf(type)}?`]) },
  ];
};

const swapOperands: Mutation = (node, { random }) => {
  if (node.kind === 'Binary') return swapped(node.left, node.right);
  if (node.kind === 'Conditional') return swapped(node.thenExpression, node.elseExpression);
  return node.kind === 'Call' ? swappedNeighbours(node.arguments.items, random) : undefined;
};

/** `x - x` and `x - 0`, for which passes have rules of their own. */
const specialOperand: Mutation = (node, { random }) =>
  node.kind === 'Binary' && node.left.kind === 'Identifier'
    ? [{ span: node.right.span, text: random.pick([node.left.name, node.left.name, '0', '1']) }]
    : undefined;

const swapStatements: Mutation = (node, { random }) =>
  node.kind === 'Block' ? swappedNeighbours(actionsIn(node), random) : undefined;

const wrapStatement: Mutation = (node, { random }) => {
  const statement = node.kind === 'Block' && random.pickIfAny(actionsIn(node));
  if (!statement) return undefined;
  const text = textOf(statement);
  const forms = [
    `${text}\n${text}`,
    `try {\n${text}\n} catch (_) { print('caught'); }`,
    `for (var round = 0; round < ${random.between(0, 3)}; round++) {\n${text}\n}`,
  ];
  return [{ span: statement.span, text: random.pick(forms) }];
};

/** Adds a copy of a function with one small change, and a copy of a statement that calls it. */
const addNearCopy: Mutation = (node, context) => {
  const { random, nodes } = context;
  if (node.kind !== 'FunctionDeclaration' || node.name.name === 'main') return undefined;
  const { name } = node.name;
  const mentions = nodes.filter(
    (each) => each.kind === 'Identifier' && each.name === name && !holds(node, each),
  );
  const mention = random.pickIfAny(mentions);
  const statement =
    mention && nodes.findLast((each) => each.kind === 'ExpressionStatement' && holds(each, mention));
  if (!mention || !statement) return undefined;
  const caller = withSemicolon(statement);
  const inside = nodes.filter((each) => holds(node, each));
  const change = apply(
    random.pick([changeConstant, changeConstant, changeOperator, changeType]),
    inside,
    context,
  );
  const text = `${name}Copy${nodes.length}`;
  const copy = edited(node.span, [{ span: node.name.span, text }, ...(change ?? [])]);
  const call = edited(caller.span, [{ span: mention.span, text }]);
  return [
    { span: node.span, text: `${textOf(node)}\n${copy}` },
    { span: caller.span, text: `{\n${textOf(caller)}\n${call}\n}` },
  ];
};

const MUTATIONS: readonly (readonly [weight: number, mutation: Mutation])[] = [
  [5, changeConstant],
  [2, changeOperator],
  [1, changeType],
  [1, swapOperands],
  [1, specialOperand],
  [2, swapStatements],
  [2, wrapStatement],
  [1.5, addNearCopy],
];

/** The text of a file with a few changes, most of them in the declarations that hold one of `offsets`. */
export function mutate(
  file: SourceFile,
  offsets: readonly number[],
  random: Random,
  frontends?: readonly Frontend[],
): string {
  if (!isDartFile(file, frontends)) return withOtherIntegers(file, random);
  const declarations = parseUnit(file, new Diagnostics())?.declarations ?? [];
  const context = { random, nodes: declarations.flatMap(nodesOf) };
  const aimedAt = declarations.filter(({ span }) =>
    offsets.some((each) => span.start <= each && each < span.end),
  );
  const edits: Edit[] = [];
  for (let count = random.between(1, 4); count > 0; count--) {
    const nodes = aimedAt.length > 0 && random.chance(0.8) ? nodesOf(random.pick(aimedAt)) : context.nodes;
    const [, mutation] = random.weighted(MUTATIONS, ([weight]) => weight);
    const more = apply(mutation, nodes, context) ?? [];
    const overlaps = more.some((a) =>
      edits.some((b) => a.span.start < b.span.end && b.span.start < a.span.end),
    );
    if (!overlaps) edits.push(...more);
  }
  return edited(file.span(0, file.text.length), edits);
}

/** All that can be done without knowing the language. A complete `.rir` file relies on what passes proved of its numbers. */
function withOtherIntegers(file: SourceFile, random: Random): string {
  if (isIrFile(file) && /^rir \d+ complete/m.test(file.text)) return file.text;
  const found = [...file.text.matchAll(/(?<=[\s(,])(?<!^rir |\/\/.*)\d+(?=[\s),;]|$)/gm)];
  const edits = random
    .shuffled(found)
    .slice(0, random.between(1, 3))
    .map(({ 0: digits, index }) => ({
      span: { start: index, end: index + digits.length },
      text: `${otherInteger(Number(digits), random)}`,
    }));
  return edited(file.span(0, file.text.length), edits);
}

function otherInteger(value: number, random: Random): number {
  return random.pick(random.chance(0.5) ? EDGE_INTS : [value + 1, value - 1, value * 2, -value, 0, 1]);
}

/** To the first of the nodes that it fits, in a random order. */
function apply(mutation: Mutation, nodes: readonly Node[], context: Context): readonly Edit[] | undefined {
  for (const node of context.random.shuffled(nodes)) {
    const edits = mutation(node, context);
    if (edits) return edits;
  }
  return undefined;
}

/** A node and those inside it, each after its parent. The mutations pass over the kinds that `Node` does not name. */
function nodesOf(root: Node): Node[] {
  const nodes = [root];
  const isNode = (part: unknown): part is Node => part instanceof Object && 'kind' in part && 'span' in part;
  for (const node of nodes) nodes.push(...Object.values(node).flat().filter(isNode));
  return nodes;
}

/** The statements that declare nothing and go on to the next, so that they can be moved or repeated. */
function actionsIn({ statements }: Block): { readonly span: Span }[] {
  return statements
    .filter(({ kind }) => !/Declaration|Return|Break|Continue|Rethrow/.test(kind))
    .map(withSemicolon);
}

/** A statement's span may end before it. */
function withSemicolon({ span }: Node): { readonly span: Span } {
  const rest = /^\s*;/.exec(span.file.text.slice(span.end))?.[0] ?? '';
  return { span: span.file.span(span.start, span.end + rest.length) };
}

function swappedNeighbours(items: readonly { readonly span: Span }[], random: Random): Edit[] | undefined {
  if (items.length < 2) return undefined;
  const index = random.between(1, items.length - 1);
  return swapped(at(items, index - 1), at(items, index));
}

function swapped(a: { readonly span: Span }, b: { readonly span: Span }): Edit[] {
  return [
    { span: a.span, text: textOf(b) },
    { span: b.span, text: textOf(a) },
  ];
}

function holds(outer: Node, inner: Node): boolean {
  return outer.span.start <= inner.span.start && inner.span.end <= outer.span.end;
}

function textOf({ span }: { readonly span: Span }): string {
  return edited(span, []);
}

/** The text of a span, with the edits that lie in it. */
function edited({ file, start, end }: Span, edits: readonly Edit[]): string {
  return edits
    .toSorted((a, b) => b.span.start - a.span.start)
    .reduce(
      (text, edit) => text.slice(0, edit.span.start - start) + edit.text + text.slice(edit.span.end - start),
      file.text.slice(start, end),
    );
}
