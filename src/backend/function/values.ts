import type { Block } from '../../ir/block.ts';
import type { Instruction, Parameter, Value } from '../../ir/instruction.ts';
import { TypeInfoExpression } from '../../ir/ops/index.ts';
import type { TypeStore } from '../../ir/types/store.ts';
import type { Type } from '../../ir/types/type.ts';
import { memoized } from '../../support/memoized.ts';
import { type Expression, Variable } from '../js/ast.ts';
import { identifierFor } from '../js/names.ts';
import type { Output } from '../module/output.ts';

/** An instruction, or the edge into a phi's block from one predecessor. */
export type UseSite = Instruction | { readonly kind: 'edge'; readonly from: Block; readonly to: Block };

/** A value that needs a JavaScript variable. */
export interface Local {
  readonly definition: Instruction | Parameter;
  /** The one node that every use shares, so that coalescing can point them all at another variable. */
  readonly reference: { readonly kind: 'name'; variable: Variable };
  readonly uses: UseSite[];
  /** Whether its hint comes from the source. */
  isNamed: boolean;
  /** It shares its variable with no other value: a closure reads it, or its operands outlive its assignment. */
  staysApart: boolean;
}

/** The values of one function that its JavaScript reads. They are found as that is written. */
export class Values {
  /** In the order of their first use. */
  readonly locals = new Map<Value, Local>();
  /** Every variable that the function must declare, or takes as a parameter. */
  readonly variables = new Set<Variable>();
  readonly #output: Output;
  readonly #given: ReadonlyMap<Value, Expression>;

  /** `given` holds the parameters that the code around provides: `this`, and a closure's captures. */
  constructor(output: Output, given: ReadonlyMap<Value, Expression>) {
    this.#output = output;
    this.#given = given;
  }

  use(input: Value, site: UseSite): Expression {
    const value = this.#output.reached.aliases.resolve(input);
    if (value.kind === 'constant') return this.#output.constants.reference(value);
    const given = this.#given.get(value);
    if (given) return given;
    const local = this.localOf(value);
    local.uses.push(site);
    if (!local.isNamed && input.kind !== 'constant' && input.name) {
      local.reference.variable.hint = identifierFor(input.name);
      local.isNamed = true;
    }
    return local.reference;
  }

  /** The local behind a value that is in use, if it has one. */
  find(value: Value): Local | undefined {
    return this.locals.get(this.#output.reached.aliases.resolve(value));
  }

  localOf(definition: Instruction | Parameter): Local {
    return memoized(this.locals, definition, () => {
      const variable = this.newVariable(hintOf(definition));
      variable.holds = contentsOf(this.#output.module.types, definition.type);
      return {
        definition,
        reference: { kind: 'name', variable },
        uses: [],
        isNamed: definition.name !== undefined,
        staysApart: false,
      };
    });
  }

  newVariable(hint: string): Variable {
    const variable = new Variable(hint);
    this.variables.add(variable);
    return variable;
  }
}

export function hintOf(definition: Instruction | Parameter): string {
  if (definition.kind === 'parameter' && definition.role === 'receiver') return 'self';
  return identifierFor(definition.name ?? describe(definition) ?? 't');
}

/** A word for a value that the source does not name. */
function describe(definition: Instruction | Parameter): string | undefined {
  if (definition.kind === 'parameter') return definition.variable?.name;
  if (definition.op === TypeInfoExpression) return 'type';
  const { field, variable, intrinsic, selector } = definition.data;
  if (intrinsic) return intrinsic.name.endsWith('.length') ? 'length' : undefined;
  return (
    variable?.name ??
    (field ?? (selector?.access === 'getter' ? selector : undefined))?.name.replace(/^_/, '')
  );
}

function contentsOf(types: TypeStore, type: Type): Variable['holds'] {
  if (type === types.bool) return 'boolean';
  if (type === types.int || type === types.double || type === types.num) return 'number';
  return types.isTop(type) ? 'anything' : 'defined';
}
