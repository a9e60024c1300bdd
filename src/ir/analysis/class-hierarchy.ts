import { DirectedGraph } from 'graphology';
import { memoized } from '../../support/memoized.ts';
import type { IrFunction } from '../function.ts';
import type { InstructionOf, Value } from '../instruction.ts';
import type { Module } from '../module.ts';
import { Allocate, type CallMethod, NewList } from '../ops/index.ts';
import type { Selector } from '../selector.ts';
import type { ClassDef } from '../types/declarations.ts';
import { hasShape } from '../types/records.ts';
import type { Type } from '../types/type.ts';
import { acyclicBound, membersOf } from '../types/unions.ts';
import { unrefined } from '../values.ts';

type ClassGraph = DirectedGraph<{ readonly class: ClassDef }, { readonly inherits: boolean }>;

/**
 * Which classes a value can have, and so which functions a method call can reach, from the
 * declarations alone. Every class that is not abstract counts as having instances.
 */
export class ClassHierarchy {
  readonly #module: Module;
  readonly #directSubtypes = new Map<ClassDef, ClassDef[]>();
  #graph: ClassGraph | undefined;
  readonly #subtypes = new Map<ClassDef, ReadonlySet<ClassDef>>();
  readonly #subclasses = new Map<ClassDef, ReadonlySet<ClassDef>>();
  // A set can hold every class, so each is made once and then serves as a key.
  readonly #ofType = new Map<Type, ReadonlySet<ClassDef>>();
  readonly #singletons = new Map<ClassDef, ReadonlySet<ClassDef>>();
  readonly #intersections = new Map<
    ReadonlySet<ClassDef>,
    Map<ReadonlySet<ClassDef>, ReadonlySet<ClassDef>>
  >();
  readonly #targets = new Map<Selector, Map<ReadonlySet<ClassDef>, ReadonlySet<IrFunction>>>();

  /** @internal */
  constructor(module: Module) {
    this.#module = module;
    const classes = module.allClasses();
    for (const cls of classes) this.#directSubtypes.set(cls, []);
    for (const cls of classes)
      for (const supertype of cls.directSupertypes) this.#directSubtypes.get(supertype.class)?.push(cls);
  }

  /** For graphology's algorithms. An edge leads from each class to each direct subtype; `inherits` marks an `extends`. */
  get graph(): ClassGraph {
    if (this.#graph) return this.#graph;
    this.#graph = new DirectedGraph();
    for (const cls of this.#directSubtypes.keys()) this.#graph.addNode(this.nodeOf(cls), { class: cls });
    for (const [cls, subtypes] of this.#directSubtypes) {
      for (const below of subtypes)
        this.#graph.mergeEdge(this.nodeOf(cls), this.nodeOf(below), {
          inherits: below.superclass?.class === cls,
        });
    }
    return this.#graph;
  }

  /** The key of a class in `graph`. graphology keeps keys in plain objects, where a bare `__proto__` would go astray. */
  nodeOf(cls: ClassDef): string {
    return `class ${cls.name}`;
  }

  /** The classes with instances that extend or implement `cls`, itself included. `Null` is not below `Object`. */
  subtypesOf(cls: ClassDef): ReadonlySet<ClassDef> {
    return this.#below(cls, this.#subtypes, false);
  }

  /** The same, through `extends` alone. */
  subclassesOf(cls: ClassDef): ReadonlySet<ClassDef> {
    return this.#below(cls, this.#subclasses, true);
  }

  /** The classes that a value of this static type can have. A whole number has the class `int`. */
  classesOfType(type: Type): ReadonlySet<ClassDef> {
    return this.#ofType.get(type) ?? memoized(this.#ofType, type, () => this.#findClassesOfType(type));
  }

  #findClassesOfType(type: Type): ReadonlySet<ClassDef> {
    const { core, nullableObject } = this.#module.types;
    switch (type.kind) {
      case 'Never':
        return new Set();
      case 'Interface':
        if (type.class === core.Null) return new Set([core.Null]);
        // A `double` may be whole, and an `int` may have overflowed to NaN.
        return this.subtypesOf(type.class === core.double || type.class === core.int ? core.num : type.class);
      case 'Signature':
        return new Set([core.Function]);
      case 'Tuple':
        return new Set(
          [...this.subtypesOf(core.Record)].filter((cls) => hasShape(this.#module.types, cls, type)),
        );
      case 'Variable':
        return this.classesOfType(acyclicBound(this.#module.types, type.variable));
      case 'Nullable':
      case 'FutureOr':
        return new Set(
          membersOf(this.#module.types, type).flatMap((member) => [...this.classesOfType(member)]),
        );
      default:
        return this.classesOfType(nullableObject);
    }
  }

  /** Like `classesOfType`, but it also uses where the value comes from. */
  classesOf(value: Value): ReadonlySet<ClassDef> {
    const origin = unrefined(value);
    const isExact = origin.kind === 'constant' || origin.is(Allocate) || origin.is(NewList);
    if (isExact && origin.type.kind === 'Interface') {
      const cls = origin.type.class;
      return memoized(this.#singletons, cls, () => new Set([cls]));
    }
    const isOwnReceiver = origin.kind === 'parameter' && origin.role === 'receiver';
    const atOrigin =
      isOwnReceiver && origin.type.kind === 'Interface'
        ? this.#inheritorsOf(origin.type.class)
        : this.classesOfType(origin.type);
    return value.type === origin.type
      ? atOrigin
      : this.#intersection(this.classesOfType(value.type), atOrigin);
  }

  /** The classes that the receiver of a call can have. */
  receiversOf(call: InstructionOf<typeof CallMethod>): ReadonlySet<ClassDef> {
    const { types } = this.#module;
    const classes = this.classesOf(call.input(0));
    const declared = call.data.class;
    if (declared === types.core.Object) return classes;
    return this.#intersection(classes, this.classesOfType(types.rawType(declared)));
  }

  /** The functions that a call can reach. */
  targetsOf(call: InstructionOf<typeof CallMethod>): ReadonlySet<IrFunction> {
    const { selector } = call.data;
    const receivers = this.receiversOf(call);
    return memoized(
      memoized(this.#targets, selector, () => new Map()),
      receivers,
      () => new Set([...receivers].flatMap((cls) => this.#module.lookUp(cls, selector) ?? [])),
    );
  }

  #intersection(a: ReadonlySet<ClassDef>, b: ReadonlySet<ClassDef>): ReadonlySet<ClassDef> {
    if (a === b) return a;
    const [smaller, larger] = a.size <= b.size ? [a, b] : [b, a];
    return memoized(
      memoized(this.#intersections, smaller, () => new Map()),
      larger,
      () => new Set([...smaller].filter((cls) => larger.has(cls))),
    );
  }

  #inheritorsOf(cls: ClassDef): ReadonlySet<ClassDef> {
    const { core } = this.#module.types;
    return this.subclassesOf(cls.superclass?.class === core.num ? core.num : cls);
  }

  #below(
    top: ClassDef,
    known: Map<ClassDef, ReadonlySet<ClassDef>>,
    inheritedOnly: boolean,
  ): ReadonlySet<ClassDef> {
    let found = known.get(top);
    if (!found) {
      const reached = new Set([top]);
      for (const cls of reached) {
        for (const below of this.#directSubtypes.get(cls) ?? []) {
          const isReached = !inheritedOnly || below.superclass?.class === cls;
          if (isReached && below !== this.#module.types.core.Null) reached.add(below);
        }
      }
      found = new Set([...reached].filter((each) => !this.#module.isAbstract(each)));
      known.set(top, found);
    }
    return found;
  }
}
