/**
 * Looks for a value that no case matches, after Maranget's "Warnings for pattern matching".
 *
 * The cases are the rows of a table, whose columns are the parts of the value that are yet to be chosen. Choosing
 * a variant for the first column keeps the rows that are sure to match it, and puts the properties that they ask
 * about in its place. If the columns run out and no row is left, the choices spell a value that is missed.
 */
import type { Type } from '../../../../ir/types/type.ts';
import { identityOf } from '../../../constants/properties.ts';
import type { Program } from '../../context.ts';
import { type Access, isWithin, type Property, type Shape, type Space } from './spaces.ts';
import { byLength, propertyType, type Variant, variantsOf } from './variants.ts';

/** What was chosen for one part of the value. The choices for its properties follow it. */
export interface Choice {
  /** Absent if any value will do. */
  readonly variant: Variant | undefined;
  readonly accesses: readonly Access[];
}

type List<T> = { readonly first: T; readonly others: List<T> } | undefined;

interface Row {
  readonly cells: List<Space>;
  /** How many of the cells can fail. */
  readonly demands: number;
}

interface Table {
  readonly columns: List<Type>;
  readonly rows: readonly Row[];
  /** The latest first. */
  readonly choices: List<Choice>;
}

/** One shape in a row's first cell, and the rest of that row. */
interface Candidate {
  readonly shape: Shape | undefined;
  readonly row: Row;
}

/** The choices that make a value of `type` outside all of `spaces`, the latest first. */
export function findUnmatched(program: Program, type: Type, spaces: readonly Space[]): Choice[] | undefined {
  const rows = spaces.map((space) => extend({ cells: undefined, demands: 0 }, space));
  const search = new Search(program);
  const stack: Iterator<Table, undefined>[] = [
    [{ columns: { first: type, others: undefined }, rows, choices: undefined }].values(),
  ];
  for (let top = stack.at(-1); top; top = stack.at(-1)) {
    const table = top.next().value;
    if (!table) stack.pop();
    else if (table.rows.some(({ demands }) => demands === 0)) continue;
    else if (table.columns) stack.push(search.choose(table.columns, table));
    else return toArray(table.choices);
  }
  return undefined;
}

class Search {
  readonly #program: Program;
  readonly #variants = new Map<Type, readonly Variant[]>();

  constructor(program: Program) {
    this.#program = program;
  }

  /** The table that is left after each choice for the first column. */
  *choose(
    { first: type, others }: NonNullable<List<Type>>,
    { rows, choices }: Table,
  ): Generator<Table, undefined> {
    const variants = this.#variants.get(type) ?? variantsOf(this.#program, type);
    this.#variants.set(type, variants);
    const candidates = rows.flatMap(candidatesIn);
    if (choices && variants.length > 0 && candidates.every(({ shape }) => !shape)) {
      const choice = { variant: undefined, accesses: [] };
      yield {
        columns: others,
        rows: candidates.map(({ row }) => row),
        choices: { first: choice, others: choices },
      };
      return;
    }
    const index = new Map<unknown, Candidate[]>();
    for (const candidate of candidates) {
      const key = candidate.shape && this.#indexKeyOf(candidate.shape);
      const known = index.get(key);
      if (known) known.push(candidate);
      else index.set(key, [candidate]);
    }
    for (const variant of variants) {
      const fitting = this.#indexKeysOf(variant)
        .flatMap((key) => index.get(key) ?? [])
        .filter(({ shape }) => !shape || this.#hasTypeOf(variant, shape));
      const lengths = fitting.flatMap(({ shape }) =>
        shape?.restriction?.kind === 'length' ? [shape.restriction] : [],
      );
      for (const part of lengths.length > 0 && !variant.restriction
        ? byLength(variant, lengths)
        : [variant]) {
        const matching = fitting.filter(({ shape }) => isWithin(part.restriction, shape?.restriction));
        yield this.#unpack(part, matching, others, choices);
      }
    }
  }

  #unpack(
    variant: Variant,
    candidates: readonly Candidate[],
    others: List<Type>,
    choices: List<Choice>,
  ): Table {
    const properties = new Map<string, Property>(
      candidates.flatMap(({ shape }) => [...(shape?.properties ?? [])]),
    );
    const [keys, asked] = [[...properties.keys()], [...properties.values()]];
    return {
      columns: asked.reduceRight<List<Type>>(
        (later, property) => ({ first: propertyType(this.#program, variant, property), others: later }),
        others,
      ),
      rows: candidates.map(({ shape, row }) =>
        keys.reduceRight((later, key) => extend(later, shape?.properties.get(key)?.space ?? 'anything'), row),
      ),
      choices: { first: { variant, accesses: asked.map(({ access }) => access) }, others: choices },
    };
  }

  #hasTypeOf(variant: Variant, { type, excludesNull }: Shape): boolean {
    const { types, declarations } = this.#program;
    if (excludesNull && variant.type === types.null) return false;
    return variant.types.some((own) => declarations.isReifiedSubtype(own, type));
  }

  /** A shape's constant or class spares most variants a look at it. */
  #indexKeyOf({ type, restriction }: Shape): unknown {
    if (restriction?.kind === 'constant') return identityOf(restriction.value);
    return type.kind === 'Interface' ? type.class : undefined;
  }

  /** The keys of all shapes that may hold the values of `variant`. */
  #indexKeysOf({ type, restriction }: Variant): unknown[] {
    const { types, declarations } = this.#program;
    const nonClass = type.kind === 'Tuple' ? declarations.platformClass('Record').def : types.core.Function;
    const classes = types.supertypesOf(type.kind === 'Interface' ? type.class : nonClass).keys();
    return [
      undefined,
      ...classes,
      ...(restriction?.kind === 'constant' ? [identityOf(restriction.value)] : []),
    ];
  }
}

function candidatesIn({ cells, demands }: Row): Candidate[] {
  if (!cells) return [];
  const { first, others } = cells;
  if (first === 'anything') return [{ shape: undefined, row: { cells: others, demands } }];
  return first.map((shape) => ({ shape, row: { cells: others, demands: demands - 1 } }));
}

function extend({ cells, demands }: Row, first: Space): Row {
  return { cells: { first, others: cells }, demands: first === 'anything' ? demands : demands + 1 };
}

function toArray<T>(list: List<T>): T[] {
  const items: T[] = [];
  for (let rest = list; rest; rest = rest.others) items.push(rest.first);
  return items;
}
