import { isCoreClassName } from '../../../ir/types/core-classes.ts';
import type { ClassDef } from '../../../ir/types/declarations.ts';
import type { InterfaceType, Type } from '../../../ir/types/type.ts';
import type { TypeAnnotation } from '../../syntax/ast.ts';
import type { Context } from '../context.ts';
import { reportDuplicate } from '../duplicates.ts';
import type { ClassElement, ClassSyntax, ConstructorElement, Library, MemberElement } from '../elements.ts';
import type { Scope } from '../scope.ts';
import { TypeParameterList } from '../types/parameters.ts';
import { resolveBound, resolveType } from '../types/resolution.ts';
import { forwardingConstructors, mixedInMembers } from './application.ts';
import { ClassBase } from './class-base.ts';
import { DeclaredConstructor } from './constructor.ts';
import { enumMembers } from './enum-members.ts';
import { memberScope } from './member-table.ts';
import { createMembers } from './members.ts';
import { hasStaticInterop, pragmasOf } from './pragmas.ts';
import { type Clauses, fillSupertypes, isNamedApplication } from './supertypes.ts';

interface Header {
  readonly def: ClassDef;
  readonly parameters: TypeParameterList;
}

const FORMS = {
  ClassDeclaration: 'class',
  MixinDeclaration: 'mixin',
  EnumDeclaration: 'enum',
  ExtensionTypeDeclaration: 'extension type',
} as const;

export class DeclaredClass extends ClassBase {
  readonly form: ClassElement['form'];
  readonly modifier: ClassElement['modifier'];
  readonly isAnonymous = false;
  readonly isAbstract: boolean;
  /** Set if this declares one of the classes that every module has. */
  readonly #coreDef: ClassDef | undefined;
  #knownHeader: Header | undefined;
  #clauses: Clauses | undefined;
  #representationType: Type | undefined;
  #scope: Scope | undefined;
  #staticScope: Scope | undefined;

  constructor(context: Context, declaration: ClassSyntax, library: Library) {
    const { name, span } = declaration.name;
    super(context, declaration, library, name, span);
    this.form = FORMS[declaration.kind];
    this.modifier = modifierOf(declaration);
    this.isAbstract =
      declaration.kind === 'ClassDeclaration'
        ? declaration.isAbstract || this.modifier === 'sealed'
        : this.form === 'mixin';
    this.#coreDef = library.isPlatform && isCoreClassName(name) ? context.types.core[name] : undefined;
    if (this.#coreDef) context.classes.set(this.#coreDef, this);
  }

  get irName(): string {
    return this.context.irNames.of(this.name, this.library);
  }

  get def(): ClassDef {
    return this.#coreDef ?? this.#header.def;
  }

  get hasSimpleBounds(): boolean {
    return this.#header.parameters.hasSimpleBounds;
  }

  get onTypes(): readonly InterfaceType[] {
    if (this.form !== 'mixin') return [];
    const { interfaces } = this.def;
    const written = this.#clauses?.onTypes.filter((type) => interfaces.includes(type)) ?? [];
    return written.length > 0 ? written : [this.context.types.object];
  }

  get scope(): Scope {
    this.#scope ??= memberScope(this, this.#header.parameters);
    return this.#scope;
  }

  get staticScope(): Scope {
    this.#staticScope ??= memberScope(this, this.#header.parameters.outOfReach());
    return this.#staticScope;
  }

  resolveBounds(): boolean {
    return this.#header.parameters.resolveBounds(resolveBound);
  }

  fillHeader(): void {
    if (this.#clauses || this.#coreDef) return;
    // What a cycle of supertypes sees meanwhile.
    this.#clauses = { mixin: undefined, onTypes: [] };
    this.resolveBounds();
    this.#clauses = fillSupertypes(this.context, this, this.library.scope.nested(this.#header.parameters));
  }

  protected get writtenMixin(): InterfaceType | undefined {
    return isNamedApplication(this.ast) && this.def ? this.#clauses?.mixin : undefined;
  }

  protected createMembers(): MemberElement[] {
    const { context, ast, library } = this;
    if (isNamedApplication(ast)) return mixedInMembers(context, this);
    const written = ast.members.flatMap((member) =>
      member.kind === 'ConstructorDeclaration' ? [] : createMembers(context, member, library, this),
    );
    if (ast.kind === 'EnumDeclaration') return [...enumMembers(context, this, ast), ...written];
    if (ast.kind !== 'ExtensionTypeDeclaration') return written;
    const type = (): Type => this.#resolveRepresentation(ast.representation.type);
    return [...createMembers(context, ast.representation, library, this, { type }), ...written];
  }

  /** It is known before the checks that resolving it sets off, which may ask for it. */
  #resolveRepresentation(written: TypeAnnotation): Type {
    return this.context.publication.resolve(() => {
      this.#representationType ??= resolveType(this.context, written, this.scope);
      return this.#representationType;
    });
  }

  protected createConstructors(): Map<string, ConstructorElement> {
    const { context, ast, form } = this;
    if (isNamedApplication(ast)) return forwardingConstructors(context, this);
    const constructors = new Map<string, ConstructorElement>();
    const primary = ast.kind === 'ExtensionTypeDeclaration' ? [ast.primaryConstructor] : [];
    for (const declaration of [...primary, ...ast.members]) {
      if (declaration.kind !== 'ConstructorDeclaration') continue;
      const element = new DeclaredConstructor(context, this, declaration);
      const rival = constructors.get(element.name);
      const name = declaration.name ? `${this.name}.${element.name}` : this.name;
      if (rival) reportDuplicate(context.diagnostics, rival, { name, span: element.span });
      else constructors.set(element.name, element);
    }
    const needsDefault =
      form === 'enum'
        ? [...constructors.values()].every(({ isFactory, name }) => isFactory && name !== 'new')
        : form === 'class' && constructors.size === 0;
    if (needsDefault) constructors.set('new', new DeclaredConstructor(context, this, undefined));
    return constructors;
  }

  get #header(): Header {
    return this.#knownHeader ?? this.context.publication.resolve(() => this.#reserve());
  }

  #reserve(): Header {
    const { context } = this;
    const { publication } = context;
    const def =
      this.#coreDef ??
      (this.form === 'extension type'
        ? publication.builder.reserveExtensionType(this.irName, this.span)
        : publication.builder.reserveClass(this.irName, this.span));
    // Such a class is only a static type of JavaScript's objects, so it is erased as an extension type is.
    if (
      this.form !== 'enum' &&
      !this.library.isPlatform &&
      hasStaticInterop(this.ast.annotations, this.library.scope)
    )
      def.isExtensionType = true;
    if (def.isExtensionType) context.reification.isNeeded = true;
    const parameters = new TypeParameterList(
      context,
      this.ast.typeParameters,
      this.library.scope,
      def.typeParameters,
    );
    this.#knownHeader = { def, parameters };
    if (this.#coreDef) return this.#knownHeader;
    def.displayName = this.#displayName();
    def.typeParameters = parameters.variables;
    context.classes.set(def, this);
    publication.fillLater(() => this.fillHeader());
    return this.#knownHeader;
  }

  /** A private class of the platform may print under the name that Dart's users know from error messages. */
  #displayName(): string {
    const pragmas = this.library.isPlatform ? pragmasOf(this.ast.annotations, this.library.scope) : [];
    return pragmas.find(({ name }) => name === 'reifold:display-name')?.option ?? this.name;
  }
}

function modifierOf(declaration: ClassSyntax): ClassElement['modifier'] {
  if (declaration.kind === 'ClassDeclaration') return declaration.modifier;
  return declaration.kind === 'MixinDeclaration' && declaration.isBase ? 'base' : undefined;
}
