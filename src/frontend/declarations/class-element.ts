import { isCoreClassName } from '../../ir/types/core-classes.ts';
import type { ClassDef, TypeVariable } from '../../ir/types/declarations.ts';
import type { InterfaceType } from '../../ir/types/type.ts';
import type { Span } from '../../support/source.ts';
import type * as ast from '../syntax/ast.ts';
import { DeclaredConstructor } from './constructor-element.ts';
import type { Context } from './context.ts';
import { declare, reportDuplicate } from './duplicates.ts';
import type {
  ClassElement,
  ConstructorElement,
  Library,
  MemberElement,
  VariableElement,
} from './elements.ts';
import { createMembers } from './member-elements.ts';
import { type Namespace, type Scope, type Sides, selectorName } from './scope.ts';
import { fillSupertypes } from './supertypes.ts';
import { TypeParameterList } from './type-parameters.ts';
import { resolveBound } from './type-resolution.ts';

interface Header {
  readonly def: ClassDef;
  readonly parameters: TypeParameterList;
}

interface Body {
  readonly members: readonly MemberElement[];
  readonly declared: ReadonlyMap<string, Sides<MemberElement>>;
  readonly fields: readonly VariableElement[];
  readonly constructors: ReadonlyMap<string, ConstructorElement>;
}

export class DeclaredClass implements ClassElement {
  readonly kind = 'class';
  readonly name: string;
  readonly span: Span;
  readonly library: Library;
  readonly ast: ast.ClassDeclaration;
  readonly isAbstract: boolean;
  readonly #context: Context;
  /** Set if this declares one of the classes that every module has. */
  readonly #coreDef: ClassDef | undefined;
  #knownHeader: Header | undefined;
  #knownBody: Body | undefined;
  #thisType: InterfaceType | undefined;
  #scope: Scope | undefined;
  #staticScope: Scope | undefined;

  constructor(context: Context, declaration: ast.ClassDeclaration, library: Library) {
    const { name, span } = declaration.name;
    this.name = name;
    this.span = span;
    this.library = library;
    this.ast = declaration;
    this.isAbstract = declaration.isAbstract || declaration.modifier === 'sealed';
    this.#context = context;
    this.#coreDef = library.isPlatform && isCoreClassName(name) ? context.types.core[name] : undefined;
    if (this.#coreDef) context.classes.set(this.#coreDef, this);
  }

  get irName(): string {
    return this.#context.irNames.of(this.name, this.library);
  }

  get def(): ClassDef {
    return this.#coreDef ?? this.#header.def;
  }

  get typeParameters(): readonly TypeVariable[] {
    return this.def.typeParameters;
  }

  get hasSimpleBounds(): boolean {
    return this.#header.parameters.hasSimpleBounds;
  }

  get thisType(): InterfaceType {
    this.#thisType ??= this.#context.types.thisType(this.def);
    return this.#thisType;
  }

  get superclass(): ClassElement | undefined {
    const { superclass } = this.def;
    return superclass && this.#context.classOf(superclass.class);
  }

  get members(): readonly MemberElement[] {
    return this.#body.members;
  }

  get declared(): ReadonlyMap<string, Sides<MemberElement>> {
    return this.#body.declared;
  }

  get fields(): readonly VariableElement[] {
    return this.#body.fields;
  }

  get constructors(): ReadonlyMap<string, ConstructorElement> {
    return this.#body.constructors;
  }

  get scope(): Scope {
    this.#scope ??= this.library.scope.nested(this.#header.parameters).nested(this.#memberNamespace());
    return this.#scope;
  }

  get staticScope(): Scope {
    this.#staticScope ??= this.library.scope
      .nested(this.#header.parameters.outOfReach())
      .nested(this.#memberNamespace());
    return this.#staticScope;
  }

  resolveBounds(): boolean {
    return this.#header.parameters.resolveBounds(resolveBound);
  }

  get #header(): Header {
    return this.#knownHeader ?? this.#context.publication.resolve(() => this.#reserve());
  }

  #reserve(): Header {
    const context = this.#context;
    const { publication } = context;
    const { scope } = this.library;
    const def = this.#coreDef ?? publication.builder.reserveClass(this.irName, this.span);
    const parameters = new TypeParameterList(context, this.ast.typeParameters, scope, def.typeParameters);
    this.#knownHeader = { def, parameters };
    if (this.#coreDef) return this.#knownHeader;
    def.displayName = this.name;
    def.typeParameters = parameters.variables;
    context.classes.set(def, this);
    publication.fillLater(() => {
      this.resolveBounds();
      fillSupertypes(context, this, scope.nested(parameters));
    });
    return this.#knownHeader;
  }

  get #body(): Body {
    this.#knownBody ??= this.#declareMembers();
    return this.#knownBody;
  }

  #declareMembers(): Body {
    const context = this.#context;
    const members: MemberElement[] = [];
    const declared = new Map<string, Sides<MemberElement>>();
    const constructors = new Map<string, ConstructorElement>();
    for (const declaration of this.ast.members) {
      if (declaration.kind !== 'ConstructorDeclaration') {
        members.push(...createMembers(context, declaration, this.library, this));
        continue;
      }
      const element = new DeclaredConstructor(context, declaration, this);
      const rival = constructors.get(element.name);
      const name = declaration.name ? `${this.name}.${element.name}` : this.name;
      if (rival) reportDuplicate(context.diagnostics, rival, { name, span: element.span });
      else constructors.set(element.name, element);
    }
    for (const member of members) declare(context.diagnostics, declared, member.selectorName, member);
    if (constructors.size === 0) constructors.set('new', new DeclaredConstructor(context, undefined, this));
    const fields = members
      .filter((member) => member.kind === 'variable')
      .filter(({ isStatic, isAbstract, isExternal }) => !isStatic && !isAbstract && !isExternal);
    return { members, declared, fields, constructors };
  }

  #memberNamespace(): Namespace {
    return {
      get: (name) => this.declared.get(selectorName(name, this.library)),
      keys: () => this.members.map(({ name }) => name),
    };
  }
}
