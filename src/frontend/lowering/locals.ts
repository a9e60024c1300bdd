import { Variable } from '../../ir/builder/index.ts';
import type { Value } from '../../ir/instruction.ts';
import { Allocate, CallClosure, FieldGet, FieldSet } from '../../ir/ops/index.ts';
import { NO_ARGUMENTS } from '../../ir/selector.ts';
import type { Type } from '../../ir/types/type.ts';
import { at, fault } from '../../support/fault.ts';
import type { LocalVariable } from '../tree/index.ts';
import type { Body } from './body.ts';
import { initializeLate, type LateVariable, readLate, writeLate } from './definitions/late.ts';

interface Storage {
  /** The contents, or the cell that has them. It is a `Variable` only if it changes. */
  holder: Value | Variable;
  /** Of the contents: wider than the variable's if it starts without a value. */
  readonly type: Type;
  readonly isCell: boolean;
}

/** Where the local variables of one function live: in SSA, or in a cell if a closure shares changes. */
export class Locals {
  readonly #b: Body;
  readonly #storage = new Map<LocalVariable, Storage>();
  /** The variable by which a local function calls itself, and the way to a cell that will hold it. */
  #self: { readonly variable: LocalVariable; readonly cellIn: (outer: Body) => Value } | undefined;

  constructor(b: Body) {
    this.#b = b;
  }

  declare(variable: LocalVariable, value: Value | undefined): void {
    const b = this.#b;
    const { types, module } = b;
    const type = variable.isLate ? types.dynamic : value ? variable.type : types.nullable(variable.type);
    const initial = b.named(
      nameOf(variable),
      value ?? (variable.isLate ? module.constants.unset : module.constants.null),
    );
    this.#hold(variable, type, livesInCell(variable) ? newCell(b, variable, initial) : initial);
  }

  /** Adds a parameter that takes what `holderOf` gives in another function, which has declared `variable`. */
  adopt(variable: LocalVariable): void {
    const b = this.#b;
    const type = livesInCell(variable) ? cellType(b) : variable.type;
    this.#hold(variable, variable.type, b.addParameter({ role: 'value', name: nameOf(variable), type }));
  }

  declareSelf(variable: LocalVariable, cellIn: (outer: Body) => Value): void {
    this.#self = { variable, cellIn };
  }

  /** `type` is the variable's own, or what it is promoted to. */
  read(variable: LocalVariable, type: Type): Value {
    const b = this.#b;
    if (!variable.isLate) return b.refine(this.#load(variable), type);
    const late = this.#late(variable);
    const { lateInitializer } = variable;
    const initialize =
      lateInitializer &&
      ((): Value => {
        const closure = this.read(lateInitializer, lateInitializer.type);
        return initializeLate(
          b,
          late,
          b.emit(CallClosure, { shape: NO_ARGUMENTS }, [closure], variable.type),
        );
      });
    return b.refine(readLate(b, late, initialize), type);
  }

  write(variable: LocalVariable, value: Value): void {
    if (variable.isLate) writeLate(this.#b, this.#late(variable), value);
    else this.#store(variable, value);
  }

  /** The variable's value, or its cell. */
  holderOf(variable: LocalVariable): Value {
    const { holder } = this.#storageOf(variable);
    return holder instanceof Variable ? this.#b.read(holder) : holder;
  }

  /**
   * Call it before a loop, and the function that it gives at the end of each iteration: closures made
   * in different iterations then see different copies of the loop's variables.
   */
  renewable(variables: readonly LocalVariable[]): () => void {
    const b = this.#b;
    const renewals = variables.filter(livesInCell).map((variable) => {
      const cell = b.newVariable(nameOf(variable), cellType(b));
      b.write(cell, this.holderOf(variable));
      this.#storageOf(variable).holder = cell;
      return () => b.write(cell, newCell(b, variable, this.#load(variable)));
    });
    return () => {
      for (const renew of renewals) renew();
    };
  }

  #hold(variable: LocalVariable, type: Type, initial: Value): void {
    const isCell = livesInCell(variable);
    const changing =
      variable.isReassigned && !isCell ? this.#b.newVariable(nameOf(variable), type) : undefined;
    if (changing) this.#b.write(changing, initial);
    this.#storage.set(variable, { holder: changing ?? initial, type, isCell });
  }

  #load(variable: LocalVariable): Value {
    const b = this.#b;
    const { isCell, type } = this.#storageOf(variable);
    const holder = this.holderOf(variable);
    if (!isCell) return holder;
    return b.named(
      nameOf(variable),
      b.emit(FieldGet, { field: at(b.types.core._Cell.declaredFields, 0) }, [holder], type),
    );
  }

  #store(variable: LocalVariable, value: Value): void {
    const { holder, isCell } = this.#storageOf(variable);
    if (isCell) fillCell(this.#b, this.holderOf(variable), value);
    else if (holder instanceof Variable) this.#b.write(holder, value);
    else fault(`'${variable.name}' is assigned, but not marked so`);
  }

  #late(variable: LocalVariable): LateVariable {
    return {
      description: `Local '${variable.name}'`,
      type: variable.type,
      isFinal: variable.isFinal,
      load: () => this.#load(variable),
      store: (value) => this.#store(variable, value),
    };
  }

  #storageOf(variable: LocalVariable): Storage {
    let storage = this.#storage.get(variable);
    if (!storage) {
      storage = this.#capture(variable);
      this.#storage.set(variable, storage);
    }
    return storage;
  }

  #capture(variable: LocalVariable): Storage {
    const b = this.#b;
    const name = nameOf(variable);
    if (this.#self?.variable === variable) {
      const holder = b.capture({ role: 'value', name, type: cellType(b) }, this.#self.cellIn);
      return { holder, type: variable.type, isCell: true };
    }
    const { outer } = b;
    if (!outer) return fault(`'${variable.name}' is not declared in ${b.function.name}`);
    const shared = outer.locals.#storageOf(variable);
    if (!(shared.holder instanceof Variable) && shared.holder.kind === 'constant') return shared;
    const info = { role: 'value', name, type: shared.holder.type } as const;
    return { ...shared, holder: b.capture(info, () => outer.locals.holderOf(variable)) };
  }
}

export function newCell(b: Body, variable: LocalVariable, value: Value): Value {
  return b.named(nameOf(variable), b.emit(Allocate, { class: b.types.core._Cell }, [value]));
}

export function fillCell(b: Body, cell: Value, value: Value): void {
  b.emit(FieldSet, { field: at(b.types.core._Cell.declaredFields, 0) }, [cell, value]);
}

function cellType({ types }: Body): Type {
  return types.interface(types.core._Cell);
}

function livesInCell({ isCaptured, isReassigned }: LocalVariable): boolean {
  return isCaptured && isReassigned;
}

function nameOf({ name }: LocalVariable): string | undefined {
  return name === '' ? undefined : name;
}
