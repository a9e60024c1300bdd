/** Mixin applications: a class with a copy of the mixin's members, over the superclass's constructors. */
import type { ClassDef } from '../../../ir/types/declarations.ts';
import { bind, substitute } from '../../../ir/types/substitution.ts';
import type { InterfaceType, Type } from '../../../ir/types/type.ts';
import { at } from '../../../support/fault.ts';
import type * as ast from '../../syntax/ast.ts';
import type { Context } from '../context.ts';
import type { ClassElement, ConstructorElement, MemberElement } from '../elements.ts';
import { copyMember } from '../inheritance/derived-members.ts';
import { isVisible, type Scope } from '../scope.ts';
import { ClassBase } from './class-base.ts';
import { DeclaredConstructor } from './constructor.ts';

export class AnonymousApplication extends ClassBase {
  readonly form = 'class';
  readonly modifier = undefined;
  readonly isAnonymous = true;
  readonly isAbstract = true;
  readonly hasSimpleBounds = true;
  readonly onTypes = [];
  readonly irName: string;
  readonly def: ClassDef;
  readonly scope: Scope;
  readonly staticScope: Scope;
  protected readonly writtenMixin: InterfaceType;

  /** `superclass` and `mixin` are in terms of the type parameters of `user`, whose clause has `written`. */
  constructor(
    context: Context,
    user: ClassElement,
    written: ast.NamedType,
    superclass: InterfaceType,
    mixin: InterfaceType,
  ) {
    const { types, publication } = context;
    const below = context.classOf(superclass.class);
    const name = `${user.form === 'enum' && !below.isAnonymous ? 'Enum' : below.name}${below.isAnonymous ? ',' : ' with'} ${mixin.class.displayName}`;
    super(context, user.ast, user.library, name, written.span);
    this.irName = context.irNames.forApplication(user, written.name.name);
    this.scope = user.library.scope;
    this.staticScope = user.library.scope;
    this.def = publication.builder.reserveClass(this.irName, user.span);
    this.def.displayName = name;
    context.classes.set(this.def, this);

    const typeParameters = user.typeParameters.map((variable) => types.newVariable(variable.name));
    const renaming = bind(
      user.typeParameters,
      typeParameters.map(({ type }) => type),
    );
    const rename = (type: Type): Type => substitute(types, type, renaming);
    const renameIn = (type: InterfaceType): InterfaceType =>
      types.interface(type.class, type.arguments.map(rename));
    for (const [index, own] of typeParameters.entries())
      own.bound = rename(at(user.typeParameters, index).bound);
    this.writtenMixin = renameIn(mixin);
    publication.builder.fillClass(this.def, {
      typeParameters,
      superclass: renameIn(superclass),
      interfaces: mixin === superclass ? [] : [this.writtenMixin],
      isAbstract: true,
    });
  }

  resolveBounds(): boolean {
    return true;
  }

  /** It is filled as it is made. */
  fillHeader(): void {}

  protected createMembers(): MemberElement[] {
    return mixedInMembers(this.context, this);
  }

  protected createConstructors(): Map<string, ConstructorElement> {
    return forwardingConstructors(this.context, this);
  }
}

export function mixedInMembers(context: Context, application: ClassElement): MemberElement[] {
  const { mixin } = application;
  if (!mixin) return [];
  return context
    .classOf(mixin.class)
    .members.filter(({ isStatic }) => !isStatic)
    .map((member) => copyMember(context, application, member, mixin));
}

export function forwardingConstructors(
  context: Context,
  application: ClassElement,
): Map<string, ConstructorElement> {
  return new Map(
    [...(application.superclass?.constructors.values() ?? [])]
      .filter((target) => !target.isFactory && isVisible(target, application.library))
      .map((target) => [target.name, new DeclaredConstructor(context, application, undefined, target)]),
  );
}
