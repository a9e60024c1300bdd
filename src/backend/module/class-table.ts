import type { ClassDef } from '../../ir/types/declarations.ts';
import { formatRuntimeType } from '../../ir/types/format.ts';
import { isRecordClass } from '../../ir/types/records.ts';
import { memoized } from '../../support/memoized.ts';
import { type Expression, type Method, type Statement, type TopLevel, Variable } from '../js/ast.ts';
import { array, callable, literal, member, name, store } from '../js/build.ts';
import { identifierFor, NameScope } from '../js/names.ts';
import type { ClassSet } from '../program/reached-code.ts';
import { carriesDescriptor, erasedTypeOf, TYPE_PROPERTY } from './objects.ts';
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
  readonly #entries = new Map<ClassDef, Entry>();
  readonly #named = new Map<ClassSet, Set<ClassSet>>();
  readonly #markerNames = new NameScope([]);

  constructor(output: Output) {
    this.#output = output;
  }

  reference(cls: ClassDef): Expression {
    return name(this.#entry(cls).variable);
  }

  addMethod(cls: ClassDef, method: Method): void {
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
      if (!cls.isNative && !accepted.has(cls)) this.#entry(cls).isNamed = true;
    }
  }

  /** A paragraph for each class. Call it when all code is written. */
  declarations(): TopLevel[][] {
    const { module, reached, runtime, types } = this.#output;
    const groups = module.allClasses().flatMap((cls) => {
      const entry = this.#entries.get(cls);
      return entry ? [{ cls, entry }] : [];
    });
    const links = groups.flatMap(({ cls, entry }) => this.#links(cls, entry));
    if (reached.isObserved(module.types.core.Type) && runtime.has('RuntimeType')) {
      const prototype = member(runtime.reference('RuntimeType'), 'prototype');
      links.push(store(member(prototype, TYPE_PROPERTY), types.reference(module.types.type)));
    }
    const classes = groups.map(({ cls, entry: { variable, methods } }): TopLevel[] => [
      {
        kind: 'class',
        variable,
        methods: [...this.#constructorOf(cls), ...this.#fieldListOf(cls), ...methods],
      },
    ]);
    return [...classes, links];
  }

  #entry(cls: ClassDef): Entry {
    return memoized(this.#entries, cls, () => {
      const hint = cls === this.#output.module.types.core.Object ? 'DartObject' : identifierFor(cls.name);
      return { variable: new Variable(hint), methods: [], markers: [], isNamed: false };
    });
  }

  #constructorOf(cls: ClassDef): Method[] {
    const { module, reached, members } = this.#output;
    if (!reached.instantiated.has(cls) || cls.isNative) return [];
    const properties = module.allFieldsOf(cls).map((field) => members.fieldName(field));
    if (carriesDescriptor(this.#output, cls)) properties.unshift(TYPE_PROPERTY);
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
  #links(cls: ClassDef, { variable, markers, isNamed }: Entry): Statement[] {
    const { reached, runtime, types } = this.#output;
    const prototype = member(name(variable), 'prototype');
    const links = markers.map((marker) => store(member(prototype, marker), literal(true)));
    if (reached.instantiated.has(cls) && reached.isObserved(cls) && !carriesDescriptor(this.#output, cls)) {
      links.unshift(
        store(member(prototype, TYPE_PROPERTY), types.reference(erasedTypeOf(this.#output, cls))),
      );
    }
    if (isNamed) links.push(store(member(prototype, '$name'), literal(this.#nameOf(cls))));
    const superclass = cls.superclassChain().find((above) => above !== cls && this.#entries.has(above));
    if (superclass) {
      links.unshift({
        kind: 'evaluate',
        value: runtime.call('inherit', [name(variable), this.reference(superclass)]),
      });
    }
    return links;
  }
}
