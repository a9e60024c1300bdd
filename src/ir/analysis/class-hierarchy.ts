import { DirectedGraph } from 'graphology';
import type { IrFunction } from '../function.ts';
import type { InstructionOf, Value } from '../instruction.ts';
import type { Module } from '../module.ts';
import { Allocate, type CallMethod, NewList } from '../ops/index.ts';
import type { ClassDef } from '../types/declarations.ts';
import type { Type } from '../types/type.ts';
import { unrefined } from '../values.ts';

/**
 * Which classes a value can have, and so which functions a method call can reach, from the
 * declarations alone. Every class that is not abstract counts as having instances.
 */
export class ClassHierarchy {
  readonly #module: Module;
  /** An edge leads from each class to each direct subtype. */
  readonly #graph = new DirectedGraph<{ readonly cls: ClassDef }, { readonly inherits: boolean }>();
  readonly #subtypes = new Map<ClassDef, ReadonlySet<ClassDef>>();
  readonly #subclasses = new Map<ClassDef, ReadonlySet<ClassDef>>();

  constructor(module: Module) {
    this.#module = module;
    const classes = module.allClasses();
    for (const cls of classes) this.#graph.addNode(nodeOf(cls), { cls });
    for (const cls of classes) {
      for (const { class: supertype } of cls.directSupertypes) {
        this.#graph.mergeEdge(nodeOf(supertype), nodeOf(cls), {
          inherits: supertype === cls.superclass?.class,
        });
      }
    }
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
        return this.subtypesOf(core.Record);
      case 'Variable':
        return this.classesOfType(type.variable.bound);
      case 'Nullable':
        return new Set([...this.classesOfType(type.inner), core.Null]);
      default:
        return this.classesOfType(nullableObject);
    }
  }

  /** Like `classesOfType`, but it also uses where the value comes from. */
  classesOf(value: Value): ReadonlySet<ClassDef> {
    const origin = unrefined(value);
    const isExact = origin.kind === 'constant' || origin.is(Allocate) || origin.is(NewList);
    if (isExact && origin.type.kind === 'Interface') return new Set([origin.type.class]);
    const isOwnReceiver = origin.kind === 'parameter' && origin.role === 'receiver';
    const atOrigin =
      isOwnReceiver && origin.type.kind === 'Interface'
        ? this.#inheritorsOf(origin.type.class)
        : this.classesOfType(origin.type);
    return value.type === origin.type ? atOrigin : intersection(this.classesOfType(value.type), atOrigin);
  }

  /** The classes that the receiver of a call can have. */
  receiversOf(call: InstructionOf<typeof CallMethod>): ReadonlySet<ClassDef> {
    const { types } = this.#module;
    const classes = this.classesOf(call.input(0));
    const declared = call.data.class;
    if (declared === types.core.Object) return classes;
    return intersection(classes, this.classesOfType(types.rawType(declared)));
  }

  /** The functions that a call can reach. */
  targetsOf(call: InstructionOf<typeof CallMethod>): ReadonlySet<IrFunction> {
    const targets = new Set<IrFunction>();
    for (const cls of this.receiversOf(call)) {
      const target = this.#module.lookUp(cls, call.data.selector);
      if (target) targets.add(target);
    }
    return targets;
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
        this.#graph.forEachOutEdge(nodeOf(cls), (_edge, { inherits }, _from, _to, _above, below) => {
          if ((inherits || !inheritedOnly) && below.cls !== this.#module.types.core.Null)
            reached.add(below.cls);
        });
      }
      found = new Set([...reached].filter(({ isAbstract }) => !isAbstract));
      known.set(top, found);
    }
    return found;
  }
}

/** graphology keeps neighbours in plain objects, where a bare `__proto__` or `constructor` would go astray. */
function nodeOf(cls: ClassDef): string {
  return `class ${cls.name}`;
}

function intersection(a: ReadonlySet<ClassDef>, b: ReadonlySet<ClassDef>): ReadonlySet<ClassDef> {
  const [smaller, larger] = a.size <= b.size ? [a, b] : [b, a];
  return new Set([...smaller].filter((cls) => larger.has(cls)));
}
