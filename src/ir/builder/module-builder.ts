import type { Diagnostics } from '../../support/diagnostics.ts';
import { fault } from '../../support/fault.ts';
import { SourceFile, type Span } from '../../support/source.ts';
import type { Constant, ConstantTable } from '../constants.ts';
import { type FunctionKind, IrFunction } from '../function.ts';
import { Global, type Module } from '../module.ts';
import type { Selector, SelectorInfo } from '../selector.ts';
import { Scanner } from '../text/read/scanner.ts';
import { TermReader } from '../text/read/terms.ts';
import { type ClassHeader, TypeBuilder } from '../types/builder.ts';
import type { ClassDef, TypeVariable } from '../types/declarations.ts';
import type { TypeStore } from '../types/store.ts';
import type { Type } from '../types/type.ts';
import { FunctionBuilder } from './function-builder.ts';

export interface FunctionHeader {
  readonly name: string;
  readonly resultType: Type;
  /** For stack traces and source maps; `name` if absent. */
  readonly sourceName?: string;
  /** `plain` if absent. */
  readonly kind?: FunctionKind;
  /** A call of it gives a generator, and its body may `Yield`. */
  readonly isGenerator?: boolean;
  readonly span?: Span | undefined;
}

/**
 * Adds declarations to a module that may hold library code. Where a name is taken, the new declaration
 * gets a suffix. Bodies are built after the declarations around them, so they may name any of those.
 */
export class ModuleBuilder {
  readonly module: Module;
  readonly types: TypeStore;
  readonly constants: ConstantTable;
  readonly #diagnostics: Diagnostics;
  readonly #typeBuilder: TypeBuilder;
  readonly #libraryFunctions: ReadonlyMap<string, IrFunction>;
  readonly #libraryClasses: ReadonlyMap<string, ClassDef>;
  readonly #bodies = new Map<IrFunction, (b: FunctionBuilder) => void>();

  /** @internal */
  constructor(module: Module, diagnostics: Diagnostics) {
    this.module = module;
    this.types = module.types;
    this.constants = module.constants;
    this.#diagnostics = diagnostics;
    this.#typeBuilder = new TypeBuilder(module.types);
    this.#libraryFunctions = new Map(module.functions);
    this.#libraryClasses = new Map(module.allClasses().map((cls) => [cls.name, cls]));
  }

  libraryFunction(name: string): IrFunction {
    return this.#libraryFunctions.get(name) ?? fault(`the function '${name}' is not among the imports`);
  }

  libraryClass(name: string): ClassDef {
    return this.#libraryClasses.get(name) ?? fault(`the class '${name}' is not among the imports`);
  }

  /** For one class or function. Its `bound` is `Object?` until another is assigned. */
  typeVariable(name: string, span?: Span): TypeVariable {
    return this.#typeBuilder.reserveVariable(name, span);
  }

  /** A header that mentions the class itself, or a later one, can be given afterwards, with `setHeader`. */
  addClass(name: string, header: ClassHeader = {}): ClassDef {
    const { classes } = this.module;
    const isTaken = (each: string): boolean => classes.has(each) || this.#libraryClasses.has(each);
    const cls = this.#typeBuilder.reserveClass(freeName(name, isTaken), header.span);
    cls.displayName = name;
    classes.set(cls.name, cls);
    this.setHeader(cls, header);
    return cls;
  }

  setHeader(cls: ClassDef, header: ClassHeader): void {
    this.#typeBuilder.fillClass(cls, header);
  }

  addGlobal(name: string, type: Type, initial: Constant): Global {
    const { globals } = this.module;
    const global = new Global(
      freeName(name, (each) => globals.has(each)),
      type,
      initial,
    );
    globals.set(global.name, global);
    return global;
  }

  /** `body` adds the parameters and the code. It runs later, so it may call the function that this returns. */
  addFunction(header: FunctionHeader, body: (b: FunctionBuilder) => void): IrFunction {
    const { functions } = this.module;
    const name = freeName(header.name, (each) => functions.has(each));
    const fn = new IrFunction(this.module, name, header.kind ?? 'plain', header.resultType);
    fn.sourceName = header.sourceName ?? header.name;
    fn.span = header.span;
    fn.isGenerator = header.isGenerator ?? false;
    functions.set(name, fn);
    this.#bodies.set(fn, body);
    return fn;
  }

  /** As the text IR writes it: `size`, `size=`, `add(1)`, `map<1>(1)`. */
  selector(text: string): Selector {
    return this.module.selector(readSelector(text));
  }

  addMethod(cls: ClassDef, selector: string, entry: IrFunction): void {
    this.module.setMethod(cls, this.selector(selector), entry);
  }

  /** A `main` that the module had becomes an ordinary function, which `fn` may call. */
  setMain(fn: IrFunction): void {
    const { main } = this.module;
    if (main?.isRoot) [main.isRoot, fn.isRoot] = [false, true];
    this.module.main = fn;
  }

  /** Reports a mistake in the frontend's own input. Building goes on, but gives no module. */
  error(message: string, span?: Span): void {
    this.#diagnostics.error('frontend-error', span, message);
  }

  /** Builds the bodies, which may add declarations in their turn. `buildModule` calls it. @internal */
  finish(): void {
    this.#typeBuilder.publish(this.#diagnostics);
    for (const [fn, body] of this.#bodies) {
      this.#bodies.delete(fn);
      const builder = new FunctionBuilder(this.module, fn);
      body(builder);
      builder.finish();
      this.#typeBuilder.publish(this.#diagnostics);
    }
  }
}

export function readSelector(text: string): SelectorInfo {
  const scanner = new Scanner(new SourceFile('selector', text));
  try {
    const selector = new TermReader(scanner).selector();
    scanner.endLine();
    return selector;
  } catch {
    return fault(`'${text}' is not a selector such as 'size', 'size=' or 'add(1)'`);
  }
}

/** `wanted`, with a suffix if it is taken. @internal */
export function freeName(wanted: string, isTaken: (name: string) => boolean): string {
  let name = wanted;
  for (let count = 2; isTaken(name); count++) name = `${wanted}#${count}`;
  return name;
}
