import type * as ast from '../../syntax/ast.ts';
import { childrenOf, type Syntax, variablesOf } from '../walk.ts';

/** The variables, by the name in their declaration, that some code assigns and does not itself declare. */
export interface Writes {
  readonly written: Set<ast.Identifier>;
  /** Those that a function inside the code assigns. */
  readonly captured: Set<ast.Identifier>;
}

interface Region extends Writes {
  readonly parent: Region | undefined;
  readonly isFunction: boolean;
}

interface Names {
  readonly parent: Names | undefined;
  readonly region: Region;
  readonly declared: readonly ast.Identifier[];
  byName?: Map<string, ast.Identifier>;
}

export type BodySyntax = ast.FunctionDeclaration | ast.ConstructorDeclaration | ast.Expression;

/**
 * Finds out ahead of checking which variables each part of a body assigns, for a loop's head must
 * forget what its body may undo. The parts are the repeated part of a loop or a switch, a try block,
 * a try statement without its `finally`, a `finally` block, a function, and the declarator of a late variable.
 */
export class WriteAnalysis {
  readonly anywhere: Writes = { written: new Set(), captured: new Set() };
  readonly #regions = new Map<object, Region>();
  readonly #pending: { node: Syntax; names: Names; region: Region }[] = [];

  constructor(root: BodySyntax) {
    const region = this.#region(this, undefined, true);
    this.#visit(root, { parent: undefined, region, declared: [] }, region);
    for (let next = this.#pending.pop(); next; next = this.#pending.pop()) {
      this.#visit(next.node, next.names, next.region);
    }
  }

  within(part: object): Writes | undefined {
    return this.#regions.get(part);
  }

  #visit(node: Syntax, names: Names, region: Region): void {
    switch (node.kind) {
      case 'Assignment':
      case 'Update':
        if (node.target.kind === 'Identifier') this.#write(node.target.name, names, region);
        break;
      case 'AssignedVariablePattern':
        this.#write(node.name.name, names, region);
        return;
      case 'Block':
        this.#addBlock(node.statements, names, region);
        return;
      case 'SwitchGroup':
        this.#addBlock(node.statements, this.#addCases(node.cases, names, region), region);
        return;
      case 'SwitchExpressionCase':
        this.#add([node.body], this.#addCases([node], names, region), region);
        return;
      case 'If':
      case 'IfElement': {
        const [taken, otherwise] =
          node.kind === 'If'
            ? [node.thenStatement, node.elseStatement]
            : [node.thenElement, node.elseElement];
        this.#add([node.condition, otherwise], names, region);
        this.#add(
          [taken],
          node.caseClause ? this.#addCases([node.caseClause], names, region) : names,
          region,
        );
        return;
      }
      case 'CatchClause': {
        const declared = [node.exception, node.stackTrace].filter((name) => name !== undefined);
        this.#add([node.body], { parent: names, region, declared }, region);
        return;
      }
      case 'FunctionExpression':
      case 'FunctionDeclaration':
      case 'ConstructorDeclaration':
        this.#visitFunction(node, names, this.#region(node, region, true));
        return;
      case 'VariableDeclaration':
        for (const declarator of node.variables) {
          const inner = node.isLate ? this.#region(declarator, region, true) : region;
          this.#add([declarator.initializer], names, inner);
        }
        return;
      case 'For':
      case 'ForElement':
        this.#visitFor(node, names, region);
        return;
      case 'While':
      case 'DoWhile':
        this.#add([node.condition, node.body], names, this.#region(node, region));
        return;
      case 'Switch':
        this.#add([node.subject], names, region);
        this.#add(node.groups, names, this.#region(node, region));
        return;
      case 'Try': {
        const guarded = this.#region(node, region);
        this.#add([node.body], names, this.#region(node.body, guarded));
        this.#add(node.catches, names, guarded);
        if (node.finallyBlock) this.#add([node.finallyBlock], names, this.#region(node.finallyBlock, region));
        return;
      }
      default:
    }
    this.#add(childrenOf(node), names, region);
  }

  #visitFunction(
    node: ast.FunctionExpression | ast.FunctionDeclaration | ast.ConstructorDeclaration,
    outer: Names,
    region: Region,
  ): void {
    const names = { parent: outer, region, declared: node.parameters.map(({ name }) => name) };
    const { body } = node;
    if (node.kind === 'ConstructorDeclaration') this.#add(node.initializers, names, region);
    if (body.kind === 'BlockBody') this.#add([body.block], names, region);
    if (body.kind === 'ExpressionBody') this.#add([body.expression], names, region);
  }

  #visitFor(node: ast.For | ast.ForElement, outer: Names, region: Region): void {
    const { header, body } = node;
    const loop = this.#region(node, region);
    if (header.kind === 'ForLoopHeader') {
      const declared = declaredBy(header.initializer ? [header.initializer] : []);
      const names = { parent: outer, region, declared };
      this.#add([header.initializer], names, region);
      this.#add([header.condition, ...header.updates, body], names, loop);
      return;
    }
    const { variable } = header;
    if (variable.kind === 'Identifier') this.#write(variable.name, outer, region);
    const declared = variable.kind === 'ForInPattern' ? variablesOf([variable.pattern]) : [];
    if (variable.kind === 'ForInVariable') declared.push(variable.name);
    this.#add([header.iterable], outer, region);
    this.#add([body], { parent: outer, region: loop, declared }, loop);
  }

  #addBlock(statements: readonly ast.Statement[], outer: Names, region: Region): void {
    this.#add(statements, { parent: outer, region, declared: declaredBy(statements) }, region);
  }

  /** Gives the names that the body of these cases sees. A guard sees only those of its own case. */
  #addCases(cases: readonly ast.GuardedPattern[], outer: Names, region: Region): Names {
    for (const { pattern, guard } of cases) {
      if (guard) this.#add([guard], { parent: outer, region, declared: variablesOf([pattern]) }, region);
    }
    return { parent: outer, region, declared: variablesOf(cases.map(({ pattern }) => pattern)) };
  }

  #add(children: readonly (Syntax | undefined)[], names: Names, region: Region): void {
    for (const node of children) {
      if (node && node.kind !== 'Identifier') this.#pending.push({ node, names, region });
    }
  }

  #region(part: object, parent: Region | undefined, isFunction = false): Region {
    const region: Region = { parent, isFunction, written: new Set(), captured: new Set() };
    this.#regions.set(part, region);
    return region;
  }

  #write(name: string, innermost: Names, from: Region): void {
    for (let names: Names | undefined = innermost; names; names = names.parent) {
      names.byName ??= new Map(names.declared.map((identifier) => [identifier.name, identifier]));
      const variable = names.byName.get(name);
      if (!variable) continue;
      let isCaptured = false;
      for (let region: Region | undefined = from; region && region !== names.region; region = region.parent) {
        region.written.add(variable);
        if (isCaptured) region.captured.add(variable);
        isCaptured ||= region.isFunction;
      }
      this.anywhere.written.add(variable);
      if (isCaptured) this.anywhere.captured.add(variable);
      return;
    }
  }
}

/** The names that these statements bring into their block. */
export function declaredBy(statements: readonly ast.Statement[]): ast.Identifier[] {
  const names: ast.Identifier[] = [];
  for (const labeled of statements) {
    const statement = labeled.kind === 'Labeled' ? labeled.statement : labeled;
    if (statement.kind === 'FunctionDeclaration') names.push(statement.name);
    if (statement.kind === 'PatternDeclaration') names.push(...variablesOf([statement.pattern]));
    if (statement.kind === 'VariableDeclaration')
      for (const { name } of statement.variables) names.push(name);
  }
  return names;
}
