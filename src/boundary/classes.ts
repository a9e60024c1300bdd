/**
 * The classes that JavaScript sees. A function makes each when it is first needed, so a class whose instances never
 * leave the library is shaken out with all its members.
 *
 * An instance finds the prototype for its wrapper through a getter of its own class, `_wrapperPrototype`. So its
 * wrapper has every member that the API knows of, whatever type it goes out as.
 */
import { freeName } from '../ir/builder/module-builder.ts';
import type { IrFunction } from '../ir/function.ts';
import type { Value } from '../ir/instruction.ts';
import { Global } from '../ir/module.ts';
import { GlobalGet, GlobalSet } from '../ir/ops/index.ts';
import { NO_ARGUMENTS } from '../ir/selector.ts';
import type { ClassDef } from '../ir/types/declarations.ts';
import { memoized } from '../support/memoized.ts';
import type { Adapters } from './adapters.ts';
import type { AdapterBuilder, FunctionQueue } from './builder.ts';
import { type ApiClass, callablesOf, type Member } from './model.ts';
import type { Surface } from './surface.ts';

interface Layout {
  readonly name: string;
  readonly parent: ApiClass | undefined;
  /** All the classes that its instances are `instanceof`. */
  readonly supertypes: readonly ApiClass[];
  readonly construct?: ApiClass['construct'];
  readonly members: readonly Member[];
}

export class Classes {
  readonly #queue: FunctionQueue;
  readonly #surface: Surface;
  readonly #adapters: Adapters;
  readonly #makers = new Map<ApiClass, IrFunction>();
  /** By the names of the most specific classes that an instance has. */
  readonly #prototypeGetters = new Map<string, IrFunction>();
  readonly #served = new Set<ClassDef>();

  constructor(queue: FunctionQueue, surface: Surface, adapters: Adapters) {
    this.#queue = queue;
    this.#surface = surface;
    this.#adapters = adapters;
  }

  /** The function that gives the class. */
  makerOf(cls: ApiClass): IrFunction {
    return memoized(this.#makers, cls, () => {
      const { def, construct, members } = cls;
      const parent = def
        .superclassChain()
        .slice(1)
        .flatMap((above) => this.#surface.classes.get(above) ?? [])[0];
      const supertypes = this.#surface.classesAbove(def).filter((other) => other !== cls);
      return this.#define({ name: def.displayName, parent, supertypes, construct, members });
    });
  }

  /** Gives a class that has instances its `_wrapperPrototype`. */
  serve(def: ClassDef): void {
    if (this.#served.has(def)) return;
    this.#served.add(def);
    const { module } = this.#queue;
    const surface = this.#surface;
    const supertypes = surface
      .classesAbove(def)
      .filter((cls) => cls.members.length > 0 || surface.exportedClasses.has(cls.def));
    const isAboveAnother = (cls: ApiClass): boolean =>
      supertypes.some((other) => other !== cls && module.types.supertypesOf(other.def).has(cls.def));
    const [first, ...others] = supertypes.filter((cls) => !isAboveAnother(cls));
    if (!first) return;
    const name = [first, ...others].map((cls) => cls.def.name).join('&');
    const getter = memoized(this.#prototypeGetters, name, () => {
      const taken = new Set(first.members.map((member) => member.name));
      const members = others
        .flatMap((cls) => cls.members)
        .filter((each) => !each.isStatic && !taken.has(each.name));
      const maker =
        others.length === 0
          ? this.makerOf(first)
          : this.#define({ name: first.def.displayName, parent: first, supertypes, members });
      return this.#queue.define({ name: `${name}#prototype` }, (b) => {
        b.addParameter({ role: 'receiver', name: 'this', type: b.types.nullableObject });
        b.return(prototypeOf(b, maker));
      });
    });
    const info = {
      access: 'getter',
      name: '_wrapperPrototype@core',
      shape: NO_ARGUMENTS,
      isDynamic: false,
    } as const;
    module.setMethod(def, module.selector(info), getter);
  }

  #define(layout: Layout): IrFunction {
    const { globals, types, constants } = this.#queue.module;
    const name = `${layout.name}#class`;
    const global = new Global(
      freeName(name, (each) => globals.has(each)),
      types.nullableObject,
      constants.null,
    );
    globals.set(global.name, global);
    const maker = this.#queue.define({ name: `${name}#init` }, (b) => {
      const cls = this.#make(b, layout);
      b.emit(GlobalSet, { global }, [cls]);
      b.return(cls);
    });
    maker.inlining = 'never';
    return this.#queue.define({ name }, (b) => {
      const known = b.emit(GlobalGet, { global }, []);
      b.when(b.run('identical', known, constants.null), () => b.return(b.call(maker, [], types.object)));
      b.return(b.refine(known, types.object));
    });
  }

  #make(b: AdapterBuilder, { name, parent, supertypes, construct, members }: Layout): Value {
    const adapters = this.#adapters;
    const inherited = parent ? prototypeOf(b, this.makerOf(parent)) : b.callLibrary('_opaquePrototype', []);
    const run = construct ? adapters.foreign(b, construct.callable, name) : b.undefined();
    const cls = b.run('boundary.class', name, inherited, run);
    const prototype = b.run('foreign.get', cls, 'prototype');
    const throughParent = parent ? this.#surface.classesAbove(parent.def) : [];
    for (const other of supertypes) {
      if (this.#surface.exportedClasses.has(other.def) && !throughParent.includes(other))
        b.run('boundary.implement', prototype, b.call(this.makerOf(other), [], b.types.object));
    }
    const ofParent = new Set(parent?.members.flatMap(callablesOf));
    for (const member of members) {
      if (!member.isStatic && callablesOf(member).every((callable) => ofParent.has(callable))) continue;
      const target = member.isStatic ? cls : prototype;
      const key = member.kind === 'symbol' ? member.symbol : member.name;
      if (member.kind === 'property') {
        const accessors = [member.getter, member.setter].map((each) =>
          each ? adapters.foreign(b, each, key) : b.undefined(),
        );
        b.run('boundary.defineProperty', target, key, ...accessors);
      } else {
        const row = member.kind === 'method' ? 'boundary.defineMethod' : 'boundary.defineIterator';
        b.run(row, target, key, adapters.foreign(b, member.callable, key));
      }
    }
    return cls;
  }
}

function prototypeOf(b: AdapterBuilder, maker: IrFunction): Value {
  return b.run('foreign.get', b.call(maker, [], b.types.object), 'prototype');
}
