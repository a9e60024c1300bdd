import type { ClassDef, TypeVariable } from '../../../ir/types/declarations.ts';
import type { InterfaceType } from '../../../ir/types/type.ts';
import type { Span } from '../../../support/source.ts';
import type { Context } from '../context.ts';
import type {
  ClassElement,
  ClassSyntax,
  ConstructorElement,
  Library,
  MemberElement,
  VariableElement,
} from '../elements.ts';
import type { Scope, Sides } from '../scope.ts';
import { tableOf } from './member-table.ts';

/** What a declared class has in common with an anonymous application. */
export abstract class ClassBase implements ClassElement {
  readonly kind = 'class';
  readonly name: string;
  readonly span: Span;
  readonly library: Library;
  readonly ast: ClassSyntax;
  protected readonly context: Context;
  #thisType: InterfaceType | undefined;
  #members: readonly MemberElement[] | undefined;
  #declared: ReadonlyMap<string, Sides<MemberElement>> | undefined;
  #fields: readonly VariableElement[] | undefined;
  #constructors: ReadonlyMap<string, ConstructorElement> | undefined;

  abstract readonly form: ClassElement['form'];
  abstract readonly modifier: ClassElement['modifier'];
  abstract readonly isAnonymous: boolean;
  abstract readonly isAbstract: boolean;
  abstract readonly irName: string;
  abstract readonly def: ClassDef;
  abstract readonly hasSimpleBounds: boolean;
  abstract readonly scope: Scope;
  abstract readonly staticScope: Scope;
  abstract readonly onTypes: readonly InterfaceType[];
  abstract resolveBounds(): boolean;
  /** Gives `def` its supertypes now, if that is still waiting its turn. */
  abstract fillHeader(): void;
  /** The last type after `with`, if this class is its application. */
  protected abstract readonly writtenMixin: InterfaceType | undefined;
  protected abstract createMembers(): MemberElement[];
  protected abstract createConstructors(): Map<string, ConstructorElement>;

  constructor(context: Context, declaration: ClassSyntax, library: Library, name: string, span: Span) {
    this.name = name;
    this.span = span;
    this.library = library;
    this.ast = declaration;
    this.context = context;
  }

  get typeParameters(): readonly TypeVariable[] {
    return this.def.typeParameters;
  }

  get thisType(): InterfaceType {
    this.#thisType ??= this.context.types.thisType(this.def);
    return this.#thisType;
  }

  get superclass(): ClassElement | undefined {
    const { superclass } = this.def;
    return superclass && this.context.classOf(superclass.class);
  }

  get mixin(): InterfaceType | undefined {
    const written = this.writtenMixin;
    // A mixin on a cycle of supertypes has been cut off.
    if (!written || !this.def.directSupertypes.includes(written)) return undefined;
    // `mixin class A = Object with M` stands for `M`.
    const inner = this.context.classOf(written.class).mixin;
    return inner ? this.context.types.asInstanceOf(written, inner.class) : written;
  }

  get members(): readonly MemberElement[] {
    this.#members ??= this.createMembers();
    return this.#members;
  }

  get declared(): ReadonlyMap<string, Sides<MemberElement>> {
    this.#declared ??= tableOf(this.context, this.members);
    return this.#declared;
  }

  get fields(): readonly VariableElement[] {
    this.#fields ??= this.members
      .filter((member) => member.kind === 'variable')
      .filter(({ isStatic, isAbstract, isExternal }) => !isStatic && !isAbstract && !isExternal);
    return this.#fields;
  }

  get representation(): VariableElement | undefined {
    return this.form === 'extension type' ? this.fields[0] : undefined;
  }

  get enumValues(): readonly VariableElement[] {
    if (this.ast.kind !== 'EnumDeclaration' || this.isAnonymous) return [];
    return this.members.slice(0, this.ast.values.length).filter((member) => member.kind === 'variable');
  }

  get constructors(): ReadonlyMap<string, ConstructorElement> {
    if (this.#constructors) return this.#constructors;
    // An application forwards those of its superclass. From the top down, a long chain needs no recursion.
    const waiting: ClassBase[] = [];
    for (let above = this.#forwardsTo; above && !above.#constructors; above = above.#forwardsTo)
      waiting.push(above);
    for (const above of waiting.reverse()) above.#constructors ??= above.createConstructors();
    this.#constructors = this.createConstructors();
    return this.#constructors;
  }

  get #forwardsTo(): ClassBase | undefined {
    const superclass = this.writtenMixin && this.def.superclass;
    return superclass && this.context.classes.get(superclass.class);
  }
}
