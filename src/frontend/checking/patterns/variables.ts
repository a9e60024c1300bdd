import type { Span } from '../../../support/source.ts';
import type * as ast from '../../syntax/ast.ts';
import type * as tree from '../../tree/index.ts';
import { LocalVariable } from '../../tree/index.ts';
import type { Checked, Context } from '../context.ts';
import { writeLocal } from '../expressions/variables.ts';
import type { Local } from '../scope.ts';
import { declareLocal } from '../statements/locals.ts';
import { quoteType } from '../wording.ts';
import type { Bind } from './steps.ts';

export interface PatternVariable {
  readonly declaration: ast.Identifier;
  readonly variable: LocalVariable;
}

/** The variables that one whole pattern declares or assigns. They get their values once it has matched. */
export class PatternVariables {
  /** By name. The branches of a `||` share theirs. */
  readonly declared = new Map<string, PatternVariable>();
  readonly assignments: tree.Expression[] = [];
  readonly #cx: Context;
  /** The names on the way to the part that is being checked. */
  #named = new Map<string, ast.Identifier>();
  #bindings: Bind[] = [];
  #isInBranch = false;

  constructor(cx: Context) {
    this.#cx = cx;
  }

  get bindings(): readonly Bind[] {
    return this.#bindings;
  }

  /** `type` is the variable's, and `known` all that is known of its value. */
  declare({ name, isFinal, type: written }: ast.VariablePattern, value: Checked, known: Checked): void {
    const cx = this.#cx;
    if (!this.#claim(name, 'declared')) return;
    const own = new LocalVariable(name.name, value.type, name.span);
    own.isFinal = isFinal;
    cx.flow.initialize(name, known, written && value.type, isFinal);
    const first = this.declared.get(name.name);
    if (first) {
      const difference = differenceBetween(cx, first.variable, own);
      const notes = [{ message: 'the other is here', span: first.declaration.span }];
      if (difference) {
        cx.error('branch-variable', name.span, `'${name.name}' ${difference} in the branches of '||'`, {
          notes,
        });
      }
      cx.flow.copy(name, first.declaration);
    } else {
      this.declared.set(name.name, { declaration: name, variable: own });
    }
    const variable = first?.variable ?? own;
    this.#bindings.push({ kind: 'bind', variable, value: value.node, isJoined: this.#isInBranch });
  }

  assign(name: ast.Identifier, local: Local, value: Checked): void {
    if (this.#claim(name, 'assigned'))
      this.assignments.push(writeLocal(this.#cx, local, value, name.span).node);
  }

  /** Checks the branches of a `||`, which must declare the same names. Gives the bindings of each. */
  inBranches(branches: readonly ast.Pattern[], check: (branch: ast.Pattern) => void): Bind[][] {
    const [named, bindings, isInBranch] = [this.#named, this.#bindings, this.#isInBranch];
    const all = new Map(named);
    const checked = branches.map((branch) => {
      [this.#named, this.#bindings, this.#isInBranch] = [new Map(named), [], true];
      check(branch);
      for (const [name, identifier] of this.#named) if (!all.has(name)) all.set(name, identifier);
      return { span: branch.span, named: this.#named, bindings: this.#bindings };
    });
    for (const identifier of all.values()) {
      const lacking = checked.find((branch) => !branch.named.has(identifier.name));
      if (lacking) this.#reportLacking(identifier, lacking.span);
    }
    [this.#named, this.#bindings, this.#isInBranch] = [all, bindings, isInBranch];
    return checked.map((branch) => branch.bindings);
  }

  /** From here on the declared variables can be used. */
  bringIntoScope(): void {
    for (const { declaration, variable } of this.declared.values())
      declareLocal(this.#cx, declaration, variable);
  }

  #claim(identifier: ast.Identifier, verb: string): boolean {
    const { name, span } = identifier;
    const earlier = this.#named.get(name);
    if (earlier) {
      const notes = [{ message: 'the first is here', span: earlier.span }];
      this.#cx.error('duplicate-name', span, `'${name}' is ${verb} twice in this pattern`, { notes });
    } else {
      this.#named.set(name, identifier);
    }
    return !earlier;
  }

  #reportLacking({ name, span }: ast.Identifier, branch: Span): void {
    this.#cx.error(
      'branch-variable',
      branch,
      `every branch of '||' must declare '${name}', and this one does not`,
      {
        notes: [{ message: 'another declares it here', span }],
      },
    );
  }
}

/** Why two variables can't be one. It follows their name in a message. */
export function differenceBetween(cx: Context, a: LocalVariable, b: LocalVariable): string | undefined {
  if (a.isFinal !== b.isFinal) return 'is both final and not final';
  if (a.type === b.type || cx.system.hasError(a.type) || cx.system.hasError(b.type)) return undefined;
  return `has both the types ${quoteType(a.type)} and ${quoteType(b.type)}`;
}
