import type { ClassDef, TypeVariable } from '../../ir/types/declarations.ts';
import type { TypeStore } from '../../ir/types/store.ts';
import type { Type } from '../../ir/types/type.ts';
import type { Diagnostics } from '../../support/diagnostics.ts';
import { fault } from '../../support/fault.ts';
import type { DeclarationsInput } from './declarations.ts';
import type { ClassBase } from './elements/class-base.ts';
import type { ClassElement, VariableElement } from './elements.ts';
import { CovarianceTable } from './inheritance/covariance.ts';
import { InheritedNames } from './inheritance/inherited-names.ts';
import { MemberLookup } from './inheritance/member-lookup.ts';
import { PromotableMembers } from './inheritance/promotable.ts';
import { RestrictingSupertypes } from './inheritance/restricting-supertypes.ts';
import { IrNames } from './ir-names.ts';
import { Platform } from './libraries/platform.ts';
import { Publication } from './types/publication.ts';
import { Reification } from './types/reification.ts';

/** What a bound says beyond the type that it expands to. */
interface WrittenBound {
  /** With its invariance marks. */
  readonly type: Type;
  /** The variables of the same list that it names, even as arguments that a typedef drops. */
  readonly mentions: readonly TypeVariable[];
}

/** What the elements of one program share. */
export class Context {
  readonly types: TypeStore;
  readonly diagnostics: Diagnostics;
  readonly errorType: Type;
  readonly inferInitializer: (variable: VariableElement) => Type;
  readonly publication: Publication;
  readonly irNames = new IrNames();
  readonly inheritedNames: InheritedNames = new InheritedNames(this);
  readonly members: MemberLookup = new MemberLookup(this);
  readonly covariance: CovarianceTable = new CovarianceTable(this);
  readonly promotable = new PromotableMembers(this.members);
  readonly restricting: RestrictingSupertypes = new RestrictingSupertypes(this);
  readonly reification: Reification = new Reification(this);
  readonly classes = new Map<ClassDef, ClassBase>();
  readonly platform: Platform;
  /** A variable whose bound is omitted is absent, unlike one that extends `Object?`. */
  readonly writtenBounds = new Map<TypeVariable, WrittenBound>();
  /** The classes that lost a supertype to an error. */
  readonly incompleteClasses = new Set<ClassDef>();
  /** The classes of skimmed libraries whose overrides wait to be checked until they, or a subtype, get an instance. */
  readonly unvalidatedInheritance = new Set<ClassDef>();
  /** Run from last to first, they take back what lowering has changed in the declarations. */
  readonly undoLog: (() => void)[] = [];

  constructor(input: DeclarationsInput, diagnostics: Diagnostics) {
    this.types = input.types;
    this.diagnostics = diagnostics;
    this.inferInitializer = (variable) => input.inferInitializer(variable);
    this.publication = new Publication(input.types, diagnostics);
    this.errorType = input.types.error;
    this.platform = new Platform(this, input.library);
  }

  classOf(def: ClassDef): ClassElement {
    // A core class exists before the file that declares it is read.
    return this.classes.get(def) ?? this.platformClass(def.name);
  }

  platformClass(name: string): ClassElement {
    const element = this.platform.find(name)?.read;
    return element?.kind === 'class' ? element : fault(`the platform has no class '${name}'`);
  }

  /** For what must see the supertypes of a class before the classes are published. */
  fillHeader(def: ClassDef): void {
    this.classes.get(def)?.fillHeader();
  }

  directSupertypesOf(cls: ClassElement): ClassElement[] {
    return cls.def.directSupertypes.map((supertype) => this.classOf(supertype.class));
  }

  /** The classes that the clauses of `cls` name. */
  namedSupertypesOf(cls: ClassElement): ClassElement[] {
    const named = new Set(this.directSupertypesOf(cls));
    for (const supertype of named) {
      if (!supertype.isAnonymous) continue;
      named.delete(supertype);
      for (const above of this.directSupertypesOf(supertype)) named.add(above);
    }
    return [...named];
  }

  /** The classes after its `implements`. */
  implementedBy(cls: ClassElement): ClassElement[] {
    const [applied] = cls.mixin ? cls.def.interfaces : [];
    return cls.def.interfaces
      .filter((type) => type !== applied && !cls.onTypes.includes(type))
      .map((type) => this.classOf(type.class));
  }

  /** `cls`, then every class that it extends or implements. */
  hierarchyOf(cls: ClassElement): ClassElement[] {
    return Array.from(this.types.supertypesOf(cls.def).keys(), (def) => this.classOf(def));
  }

  /** Whether `cls` may have been meant to inherit more than it does. */
  isIncomplete(cls: ClassElement): boolean {
    if (this.incompleteClasses.size === 0) return false;
    return this.hierarchyOf(cls).some(({ def }) => this.incompleteClasses.has(def));
  }
}
