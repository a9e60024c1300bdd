import type { ClassDef, TypeVariable } from '../../ir/types/declarations.ts';
import type { TypeStore } from '../../ir/types/store.ts';
import type { Type } from '../../ir/types/type.ts';
import type { Diagnostics } from '../../support/diagnostics.ts';
import { fault } from '../../support/fault.ts';
import { CovarianceTable } from './covariance.ts';
import type { DeclarationsInput } from './declarations.ts';
import type { ClassElement, VariableElement } from './elements.ts';
import { IrNames } from './ir-names.ts';
import { MemberLookup } from './member-lookup.ts';
import { PromotableMembers } from './promotable.ts';
import { Publication } from './publication.ts';

/** What the elements of one program share. */
export class Context {
  readonly types: TypeStore;
  readonly diagnostics: Diagnostics;
  readonly errorType: Type;
  readonly inferInitializer: (variable: VariableElement) => Type;
  readonly publication: Publication;
  readonly irNames = new IrNames();
  readonly members: MemberLookup = new MemberLookup(this);
  readonly covariance: CovarianceTable = new CovarianceTable(this);
  readonly promotable = new PromotableMembers();
  readonly classes = new Map<ClassDef, ClassElement>();
  /** `T extends Object?` and a plain `T` have the same bound, but a raw type tells them apart. */
  readonly explicitlyBounded = new Set<TypeVariable>();
  /** The classes that lost a supertype to an error. */
  readonly incompleteClasses = new Set<ClassDef>();

  constructor(input: DeclarationsInput, diagnostics: Diagnostics) {
    this.types = input.types;
    this.diagnostics = diagnostics;
    this.inferInitializer = (variable) => input.inferInitializer(variable);
    this.publication = new Publication(input.types, diagnostics);
    const error = input.types.newVariable('<error>');
    error.matchesAnything = true;
    this.errorType = error.type;
  }

  classOf(def: ClassDef): ClassElement {
    return this.classes.get(def) ?? fault(`the class '${def.name}' has no declaration`);
  }

  directSupertypesOf(cls: ClassElement): ClassElement[] {
    return cls.def.directSupertypes.map((supertype) => this.classOf(supertype.class));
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
