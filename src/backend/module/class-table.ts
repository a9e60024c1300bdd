import type { ClassDef } from '../../ir/types/declarations.ts';
import { formatRuntimeType } from '../../ir/types/format.ts';
import { isRecordClass } from '../../ir/types/records.ts';
import { at } from '../../support/fault.ts';
import { memoized } from '../../support/memoized.ts';
import { Effect, type Expression, type Method, type Statement, type TopLevel, Variable } from '../js/ast.ts';
import { array, callable, literal, member, name, store } from '../js/build.ts';
import { identifierFor, NameScope } from '../js/names.ts';
import type { ClassSet } from '../program/reached-code.ts';
import { CLASS_PROPERTY, isSharedShape, type SharedShape } from '../program/shapes.ts';
import { erasedTypeOf, hasOwnType, TYPE_PROPERTY } from './objects.ts';
import type { Output } from './output.ts';

export const THIS: Expression = name(Variable.fixed('this'));

interface Entry {
  readonly variable: Variable;
  readonly methods: Method[];
  readonly markers: string[];
  isNamed: boolean;
}

/** The JavaScript classes of a module. A class with no instance, method or test is left out. */
export class ClassTable {
  readonly #output: Output;
  readonly #entries = new Map<ClassDef | SharedShape, Entry>();
  readonly #named = new Map<ClassSet, Set<ClassSet>>();
  readonly #markerNames = new NameScope([]);

  constructor(output: Output) {
    this.#output = output;
  }

  reference(cls: ClassDef | SharedShape): Expression {
    return name(this.#entry(cls).variable);
  }

  addMethod(cls: ClassDef | SharedShape, method: Method): void {
    this.#entry(cls).methods.push(method);
  }

  /** A new property that is true on the instances of `marked`, and that nothing else has. */
  addMarker(hint: string, marked: readonly ClassDef[]): string {
    const marker = this.#markerNames.fresh(`$is_${identifierFor(hint)}`);
    for (const cls of marked) this.#entry(cls).markers.push(marker);
    return marker;
  }

  /** Lets the message of a failed cast name those of these classes that are not `accepted`. */
  addNames(arriving: ClassSet, accepted: ClassSet): void {
    const known = memoized(this.#named, arriving, () => new Set());
    if (known.has(accepted)) return;
    known.add(accepted);
    for (const cls of this.#output.reached.live(arriving)) {
      if (!cls.isNative && !accepted.has(cls)) this.#entry(this.#output.shapes.of(cls) ?? cls).isNamed = true;
    }
  }

  /** A paragraph for each class. Call it when all code is written. */
  declarations(): TopLevel[][] {
    const { module, reached, runtime, shapes, types } = this.#output;
    const groups = [...module.allClasses(), ...shapes.all].flatMap((cls) => {
      const entry = this.#entries.get(cls);
      return entry ? [{ cls, entry }] : [];
    });
    const links = groups.flatMap(({ cls, entry }) =>
      isSharedShape(cls) ? this.#inheritance(entry, cls.base.superclassChain()) : this.#links(cls, entry),
    );
    if (reached.isObserved(module.types.core.Type) && runtime.has('RuntimeType')) {
      const prototype = member(runtime.reference('RuntimeType'), 'prototype');
      links.push(store(member(prototype, TYPE_PROPERTY), types.reference(module.types.type)));
    }
    const classes = groups.map(({ cls, entry }): TopLevel[] => {
      const own = isSharedShape(cls) ? this.#methodsOfShape(cls, entry) : this.#methodsOfClass(cls);
      return [{ kind: 'class', variable: entry.variable, methods: [...own, ...entry.methods] }];
    });
    return [...classes, links];
  }

  #entry(cls: ClassDef | SharedShape): Entry {
    return memoized(this.#entries, cls, () => ({
      variable: new Variable(this.#hintOf(cls)),
      methods: [],
      markers: [],
      isNamed: false,
    }));
  }

  #hintOf(cls: ClassDef | SharedShape): string {
    if (!isSharedShape(cls))
      return cls === this.#output.module.types.core.Object ? 'DartObject' : identifierFor(cls.name);
    const names = cls.members.slice(0, 2).map((each) => each.name);
    return identifierFor([...names, ...(cls.members.length > 2 ? ['More'] : [])].join('Or'));
  }

  #methodsOfClass(cls: ClassDef): Method[] {
    const { reached, shapes } = this.#output;
    if (!reached.instantiated.has(cls) || cls.isNative || shapes.of(cls)) return this.#fieldListOf(cls);
    return [
      ...this.#constructorOf(hasOwnType(this.#output, cls) ? [TYPE_PROPERTY] : [], cls),
      ...this.#fieldListOf(cls),
    ];
  }

  #methodsOfShape(shape: SharedShape, { isNamed }: Entry): Method[] {
    const header = hasOwnType(this.#output, shape) ? [CLASS_PROPERTY, TYPE_PROPERTY] : [CLASS_PROPERTY];
    const methods = this.#constructorOf(header, at(shape.members, 0));
    if (!isNamed) return methods;
    const names = array(shape.members.map((cls) => literal(this.#nameOf(cls))));
    const value: Expression = {
      kind: 'member',
      object: names,
      property: member(THIS, CLASS_PROPERTY),
      effect: Effect.none,
    };
    return [...methods, { name: '$name', isGetter: true, ...callable([], [{ kind: 'return', value }]) }];
  }

  #constructorOf(header: readonly string[], cls: ClassDef): Method[] {
    const { module, members } = this.#output;
    const properties = [...header, ...module.allFieldsOf(cls).map((field) => members.fieldName(field))];
    if (properties.length === 0) return [];
    const fields = properties.map((property) => ({ property, parameter: new Variable(property) }));
    const body = fields.map(({ property, parameter }) => store(member(THIS, property), name(parameter)));
    const parameters = fields.map(({ parameter }) => parameter);
    return [{ name: 'constructor', ...callable(parameters, body) }];
  }

  /** How the runtime gets at the values that decide a record's type. */
  #fieldListOf(cls: ClassDef): Method[] {
    const { module, reached, members } = this.#output;
    if (!isRecordClass(module.types, cls) || !reached.isObserved(cls)) return [];
    const value = array(module.fieldsOf(cls).map((field) => member(THIS, members.fieldName(field))));
    return [{ name: '$fields', ...callable([], [{ kind: 'return', value }]) }];
  }

  /** For the message of a failed cast. Null leaves that to the instance's type, and hides a superclass's name. */
  #nameOf(cls: ClassDef): string | null {
    const { castFailures, module, reached } = this.#output;
    const { types } = module;
    if (isRecordClass(types, cls)) return 'Record';
    if (castFailures.printsTypes && reached.isObserved(cls)) return null;
    return formatRuntimeType(erasedTypeOf(this.#output, cls), types.erased);
  }

  /** What completes a class's prototype: its superclass, its type, its markers and its name. */
  #links(cls: ClassDef, entry: Entry): Statement[] {
    const { reached, shapes, types } = this.#output;
    const { variable, markers, isNamed } = entry;
    const prototype = member(name(variable), 'prototype');
    const links = markers.map((marker) => store(member(prototype, marker), literal(true)));
    if (
      reached.instantiated.has(cls) &&
      reached.isObserved(cls) &&
      !hasOwnType(this.#output, shapes.of(cls) ?? cls)
    ) {
      links.unshift(
        store(member(prototype, TYPE_PROPERTY), types.reference(erasedTypeOf(this.#output, cls))),
      );
    }
    if (isNamed) links.push(store(member(prototype, '$name'), literal(this.#nameOf(cls))));
    return [...this.#inheritance(entry, cls.superclassChain().slice(1)), ...links];
  }

  #inheritance({ variable }: Entry, superclasses: readonly ClassDef[]): Statement[] {
    const superclass = superclasses.find((above) => this.#entries.has(above));
    if (!superclass) return [];
    const value = this.#output.runtime.call('inherit', [name(variable), this.reference(superclass)]);
    return [{ kind: 'evaluate', value }];
  }
}
