import type { Diagnostics } from '../../support/diagnostics.ts';
import type { Span } from '../../support/source.ts';
import type { ClassDef, TypeVariable } from './declarations.ts';
import type { TypeStore } from './store.ts';
import type { InterfaceType, Type } from './type.ts';
import { withoutQuestionMark } from './unions.ts';

export interface ClassHeader {
  readonly typeParameters?: readonly TypeVariable[];
  /** `Object` if absent. */
  readonly superclass?: InterfaceType | undefined;
  readonly interfaces?: readonly InterfaceType[];
  readonly isAbstract?: boolean;
  readonly span?: Span | undefined;
}

interface Slot {
  span: Span | undefined;
  filled: boolean;
}

/**
 * Declares a group of classes and type variables that may refer to one another in any order.
 * Reserve the slots, use them in types, fill them, and publish. Ask no question about subtypes
 * until then.
 */
export class TypeBuilder {
  readonly #types: TypeStore;
  readonly #classes = new Map<ClassDef, Slot>();
  readonly #variables = new Map<TypeVariable, Span | undefined>();
  readonly #uses: { readonly type: InterfaceType; readonly span: Span | undefined }[] = [];

  constructor(types: TypeStore) {
    this.#types = types;
  }

  /** `span` is where the name was first met. */
  reserveClass(name: string, span?: Span): ClassDef {
    const cls = this.#types.newClass(name);
    cls.superclass = this.#types.object;
    this.#classes.set(cls, { span, filled: false });
    return cls;
  }

  /** @internal */
  reserveExtensionType(name: string, span: Span): ClassDef {
    const cls = this.reserveClass(name, span);
    cls.superclass = undefined;
    cls.isExtensionType = true;
    return cls;
  }

  /** A variable bounded by `Object?`, until its `bound` is assigned. */
  reserveVariable(name: string, span?: Span): TypeVariable {
    const variable = this.#types.newVariable(name);
    this.#variables.set(variable, span);
    return variable;
  }

  fillClass(cls: ClassDef, header: ClassHeader): void {
    cls.typeParameters = header.typeParameters ?? [];
    for (const variable of cls.typeParameters) variable.owner = cls;
    if (header.superclass || !cls.isExtensionType) cls.superclass = header.superclass ?? this.#types.object;
    cls.interfaces = header.interfaces ?? [];
    cls.isDeclaredAbstract = header.isAbstract ?? false;
    this.#classes.set(cls, { span: header.span ?? this.#classes.get(cls)?.span, filled: true });
  }

  /** `cls<typeArguments>`, for a class that may not be filled yet; `publish` checks the count. */
  apply(cls: ClassDef, typeArguments: readonly Type[], span?: Span): InterfaceType {
    const type = this.#types.interface(cls, typeArguments);
    this.#uses.push({ type, span });
    return type;
  }

  /**
   * Validates everything reserved since the last call, and tells whether it was sound. Cycles are
   * reported and cut, so that a checker can go on.
   */
  publish(diagnostics: Diagnostics): boolean {
    const errorsBefore = diagnostics.errorCount;
    for (const [cls, { span, filled }] of this.#classes) {
      if (!filled) diagnostics.error('unknown-type', span, `unknown type '${cls.name}'`);
    }
    this.#checkArgumentCounts(diagnostics);
    this.#cutHierarchyCycles(diagnostics);
    this.#cutBoundCycles(diagnostics);
    this.#classes.clear();
    this.#variables.clear();
    this.#uses.length = 0;
    return diagnostics.errorCount === errorsBefore;
  }

  #checkArgumentCounts(diagnostics: Diagnostics): void {
    for (const { type, span } of this.#uses) {
      const wanted = type.class.typeParameters.length;
      if (wanted === type.arguments.length || this.#classes.get(type.class)?.filled === false) continue;
      const noun = wanted === 1 ? 'type argument' : 'type arguments';
      const message = `'${type.class.name}' takes ${wanted} ${noun}, not ${type.arguments.length}`;
      diagnostics.error('type-argument-count', span, message);
    }
  }

  #cutHierarchyCycles(diagnostics: Diagnostics): void {
    const finished = new Set<ClassDef>();
    const onPath = new Set<ClassDef>();
    const path = [...this.#classes.keys()].reverse();
    for (let cls = path.at(-1); cls !== undefined; cls = path.at(-1)) {
      if (finished.has(cls) || onPath.delete(cls)) {
        finished.add(cls);
        path.pop();
        continue;
      }
      onPath.add(cls);
      const reentered = cls.directSupertypes.find((supertype) => onPath.has(supertype.class))?.class;
      if (reentered) {
        const message = `'${reentered.displayName}' is a supertype of itself`;
        diagnostics.error('cyclic-hierarchy', this.#classes.get(reentered)?.span, message);
        if (cls.superclass && onPath.has(cls.superclass.class)) cls.superclass = this.#types.object;
        cls.interfaces = cls.interfaces.filter((supertype) => !onPath.has(supertype.class));
      }
      for (const supertype of cls.directSupertypes) {
        if (this.#classes.has(supertype.class)) path.push(supertype.class);
      }
    }
  }

  #cutBoundCycles(diagnostics: Diagnostics): void {
    for (const [variable, span] of this.#variables) {
      const seen = new Set<TypeVariable>();
      let next = variableInBound(variable);
      for (; next && next !== variable && !seen.has(next); next = variableInBound(next)) seen.add(next);
      if (next !== variable) continue;
      diagnostics.error('cyclic-bound', span, `'${variable.name}' is a bound of itself`);
      variable.bound = this.#types.nullableObject;
    }
  }
}

function variableInBound({ bound }: TypeVariable): TypeVariable | undefined {
  const type = withoutQuestionMark(bound);
  return type.kind === 'Variable' ? type.variable : undefined;
}
