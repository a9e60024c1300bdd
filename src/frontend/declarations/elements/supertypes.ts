/** Resolves what a class extends, mixes in and implements, and drops what it may not. */
import type { InterfaceType, Type } from '../../../ir/types/type.ts';
import type * as ast from '../../syntax/ast.ts';
import type { Context } from '../context.ts';
import type { ClassElement, ClassSyntax } from '../elements.ts';
import { inferMixinArguments } from '../inheritance/mixin-inference.ts';
import { type Relation, whyNotSupertype } from '../inheritance/modifiers.ts';
import type { TypeScope } from '../scope.ts';
import { applyType, findTypeElement, resolveType } from '../types/resolution.ts';
import { Variance, varianceIn } from '../types/variance.ts';
import { quoteType } from '../wording.ts';
import { AnonymousApplication } from './application.ts';

/** What a class's header says beyond the supertypes of its `def`. */
export interface Clauses {
  /** The last mixin of `class A = S with M`. */
  readonly mixin: InterfaceType | undefined;
  readonly onTypes: readonly InterfaceType[];
}

export function isNamedApplication(declaration: ClassSyntax): boolean {
  return declaration.kind === 'ClassDeclaration' && declaration.isMixinApplication;
}

export function fillSupertypes(context: Context, cls: ClassElement, scope: TypeScope): Clauses {
  const { types, publication } = context;
  const { def, ast: declaration } = cls;
  const header = new Header(context, cls, scope);
  if (cls.form === 'extension type') return fillExtensionType(context, cls, header);
  const extended = header.extended();
  // Old code may inherit from `Type` or `List`. In Dart they have no code to inherit, so it only implements them.
  const isBareInterface = (type: InterfaceType): boolean => type.class.isNative && !cls.library.isPlatform;
  const bareInterfaces = extended && isBareInterface(extended) ? [extended] : [];
  let superclass = extended && !isBareInterface(extended) ? extended : types.object;
  let mixin: InterfaceType | undefined;
  const mixins = 'mixins' in declaration ? declaration.mixins : [];
  for (const written of mixins) {
    const type = header.mixedIn(written, superclass);
    if (type && isBareInterface(type)) bareInterfaces.push(type);
    else if (type && isNamedApplication(declaration) && written === mixins.at(-1)) mixin = type;
    else if (type) {
      const application = new AnonymousApplication(context, cls, written, superclass, type);
      superclass = types.interface(application.def, cls.thisType.arguments);
    }
  }
  const onTypes = declaration.kind === 'MixinDeclaration' ? header.distinct(declaration.onTypes, 'on') : [];
  const implemented = header.distinct(
    declaration.interfaces,
    'implements',
    mixins.length > 0 || onTypes.length > 1 ? undefined : (onTypes[0] ?? extended),
  );
  const interfaces = [...new Set([mixin ?? [], bareInterfaces, onTypes, implemented].flat())].filter(
    (type) => type !== superclass,
  );

  const { typeParameters, isAbstract, span } = cls;
  publication.builder.fillClass(def, { typeParameters, superclass, interfaces, isAbstract, span });
  publication.checkLater(() => {
    const wasCut = def.superclass !== superclass || def.interfaces.length < interfaces.length;
    if (wasCut) context.incompleteClasses.add(def);
  });
  return { mixin, onTypes };
}

function fillExtensionType(context: Context, cls: ClassElement, header: Header): Clauses {
  const { def, typeParameters, span } = cls;
  const interfaces = header.distinct(cls.ast.interfaces, 'implements');
  context.publication.builder.fillClass(def, { typeParameters, interfaces, span });
  context.publication.checkLater(() => {
    if (def.interfaces.length < interfaces.length) context.incompleteClasses.add(def);
  });
  return { mixin: undefined, onTypes: [] };
}

const PARTICIPLES: Readonly<Record<Relation, string>> = {
  extends: 'extended',
  with: 'mixed in',
  on: "an 'on' type",
  implements: 'implemented',
};

class Header {
  readonly #context: Context;
  readonly #cls: ClassElement;
  readonly #scope: TypeScope;

  constructor(context: Context, cls: ClassElement, scope: TypeScope) {
    this.#context = context;
    this.#cls = cls;
    this.#scope = scope;
  }

  extended(): InterfaceType | undefined {
    const { ast } = this.#cls;
    if (ast.kind === 'EnumDeclaration') return this.#context.platformClass('_Enum').thisType;
    if (ast.kind !== 'ClassDeclaration' || !ast.superclass) return this.#context.types.object;
    return this.#accept(this.#resolve(ast.superclass), ast.superclass, 'extends');
  }

  mixedIn(written: ast.NamedType, superclass: InterfaceType): InterfaceType | undefined {
    const context = this.#context;
    const element = written.typeArguments ? undefined : findTypeElement(context, written, this.#scope);
    if (element?.kind !== 'class' || element.typeParameters.length === 0) {
      return this.#accept(this.#resolve(written), written, 'with');
    }
    const inferred = inferMixinArguments(context, element, superclass);
    return this.#accept(applyType(context, element, inferred, written.span, 'regular'), written, 'with');
  }

  distinct(list: readonly ast.NamedType[], relation: Relation, extended?: InterfaceType): InterfaceType[] {
    const types: InterfaceType[] = [];
    for (const written of list) {
      const type = this.#accept(this.#resolve(written), written, relation);
      if (!type) continue;
      if (type.class !== extended?.class && !types.some((other) => other.class === type.class)) {
        types.push(type);
        continue;
      }
      const clause =
        type.class !== extended?.class ? relation : this.#cls.form === 'mixin' ? 'on' : 'extends';
      const message = `'${this.#cls.name}' already ${clause === 'on' ? 'is on' : clause} '${type.class.displayName}'`;
      this.#context.diagnostics.error('repeated-supertype', written.span, message);
    }
    return types;
  }

  #resolve(written: ast.NamedType): Type {
    return resolveType(this.#context, written, this.#scope, 'regular');
  }

  #accept(type: Type, written: ast.NamedType, relation: Relation): InterfaceType | undefined {
    const context = this.#context;
    // Before class modifiers, `Function` was allowed in any of these clauses, and meant nothing.
    if (type === context.types.function && !this.#cls.library.version.has('classModifiers')) return undefined;
    const reason = type === context.errorType ? undefined : this.#whyNot(type, written, relation);
    if (!reason && type.kind === 'Interface') {
      this.#checkVariance(type, written);
      return type;
    }
    context.incompleteClasses.add(this.#cls.def);
    if (reason) {
      const name = type.kind === 'Interface' ? `'${type.class.displayName}'` : quoteType(type);
      const message = `${name} can't be ${PARTICIPLES[relation]}, because ${reason}`;
      context.diagnostics.error('invalid-supertype', written.span, message);
    }
    return undefined;
  }

  #whyNot(type: Type, written: ast.NamedType, relation: Relation): string | undefined {
    if (type.kind === 'Nullable') return 'it is nullable';
    if (type.kind !== 'Interface') return "it isn't a class";
    const element = findTypeElement(this.#context, written, this.#scope);
    // `typedef Same<T> = T` is no class, whatever `T` is.
    if (element?.kind === 'typedef' && element.aliased.kind === 'Variable') {
      return `'${written.name.name}' stands for one of its own type parameters`;
    }
    if (this.#cls.form === 'extension type') {
      // No class's modifiers bind an extension type, which makes no new objects.
      const { Null, Function: functions, Record } = this.#context.types.core;
      return [Null, functions, Record].includes(type.class) ? 'no extension type may' : undefined;
    }
    return whyNotSupertype(this.#context.classOf(type.class), relation, this.#cls.library);
  }

  /** A class is covariant in its parameters, so its supertypes must be too. */
  #checkVariance(type: InterfaceType, written: ast.NamedType): void {
    for (const variable of this.#cls.typeParameters) {
      if (!(varianceIn(type, (other) => other === variable) & Variance.contravariant)) continue;
      const message = `'${variable.name}' can only be used covariantly in a supertype, and isn't in ${quoteType(type)}`;
      this.#context.diagnostics.error('supertype-variance', written.span, message);
    }
  }
}
