import { memoized } from '../../support/memoized.ts';
import type { Constant } from '../constants.ts';
import type { IrFunction } from '../function.ts';
import type { Module } from '../module.ts';
import { counted } from '../text/wording.ts';
import type { ClassDef, TypeVariable } from '../types/declarations.ts';
import { formatType } from '../types/format.ts';
import { freeVariables, partsOf, type SignatureType, type Type } from '../types/type.ts';
import { firstMistake, type Mistake, unless } from './mistake.ts';

const NO_VARIABLES: ReadonlySet<TypeVariable> = new Set();

/** Checks that what code names is well formed and in the module. Each type and constant is looked at once. */
export class References {
  readonly #module: Module;
  readonly #coreClasses: ReadonlySet<ClassDef>;
  readonly #soundTypes = new Set<Type>();
  readonly #soundConstants = new Set<Constant>();
  readonly #variables = new Map<Type, readonly TypeVariable[]>();

  constructor(module: Module) {
    this.#module = module;
    this.#coreClasses = new Set(Object.values(module.types.core));
  }

  class(cls: ClassDef): Mistake {
    if (this.#coreClasses.has(cls) || this.#module.classes.get(cls.name) === cls) return undefined;
    return `the class ${cls.name} is not in the module`;
  }

  function(fn: IrFunction): Mistake {
    return this.#module.functions.get(fn.name) === fn
      ? undefined
      : `the function ${fn.name} is not in the module`;
  }

  variablesOf(type: Type): readonly TypeVariable[] {
    return memoized(this.#variables, type, () => freeVariables(type));
  }

  /** The type of a value of the IR: a type of the language, or a descriptor's. */
  valueType(type: Type, inScope: ReadonlySet<TypeVariable>): Mistake {
    if (type.kind === 'Descriptor') return type.describes && this.class(type.describes);
    return this.type(type, inScope);
  }

  /** A type of the language, over the variables in scope. */
  type(type: Type, inScope: ReadonlySet<TypeVariable> = NO_VARIABLES): Mistake {
    const mistake = this.structure(type);
    if (mistake || !type.hasVariables) return mistake;
    const stray = this.variablesOf(type).find((variable) => !inScope.has(variable));
    return stray && `the type ${formatType(type)} mentions ${stray.name}, which is not in scope`;
  }

  /** All that `type` checks, but for scope. */
  structure(root: Type): Mistake {
    if (root.looseDepth > 0) return `the type ${formatType(root)} is cut out of a generic function type`;
    if (this.#soundTypes.has(root)) return undefined;
    const parts = new Set([root]);
    for (const type of parts) {
      const mistake = this.#typePart(type);
      if (mistake) return mistake;
      for (const part of partsOf(type)) if (!this.#soundTypes.has(part)) parts.add(part);
    }
    for (const type of parts) this.#soundTypes.add(type);
    return undefined;
  }

  constant(root: Constant): Mistake {
    if (this.#soundConstants.has(root)) return undefined;
    const parts = new Set([root]);
    for (const constant of parts) {
      const mistake = this.#constantPart(constant);
      if (mistake) return mistake;
      for (const part of constant.parts) if (!this.#soundConstants.has(part)) parts.add(part);
    }
    for (const constant of parts) this.#soundConstants.add(constant);
    return undefined;
  }

  #typePart(type: Type): Mistake {
    switch (type.kind) {
      case 'Interface': {
        if (type.class.isExtensionType) return `${formatType(type)} is a type of the checker alone`;
        const wanted = type.class.typeParameters.length;
        if (wanted === type.arguments.length) return this.class(type.class);
        return `${type.class.name} takes ${counted(wanted, 'type argument')}, not ${type.arguments.length}`;
      }
      case 'Signature':
        return unless(
          type.requiredCount === type.positional.length ||
            (type.requiredCount < type.positional.length && type.named.length === 0),
          'a function type has both optional positional and named parameters',
        );
      case 'Error':
      case 'Unknown':
      case 'Intersection':
      case 'Invariant':
        return `${formatType(type)} is a type of the checker alone`;
      case 'Struct':
      case 'Array':
      case 'Descriptor':
        return `${formatType(type)} cannot stand where a type of the language is needed`;
      default:
        return undefined;
    }
  }

  #constantPart(constant: Constant): Mistake {
    const { info } = constant;
    const closed = (...types: readonly Type[]): Mistake => firstMistake(types, (type) => this.type(type));
    if (this.#module.constants.intern(info) !== constant) return 'a constant belongs to another module';
    if (constant.parts.some((part) => part.info.kind === 'descriptor'))
      return 'a constant holds a descriptor';
    switch (info.kind) {
      case 'primitive':
      case 'unset':
        return undefined;
      case 'type':
      case 'descriptor':
        return closed(info.value);
      case 'list':
        return closed(info.elementType);
      case 'instance': {
        const cls = info.instanceType.class;
        const wanted = this.#module.allFieldsOf(cls).length;
        return (
          closed(info.instanceType) ??
          allocationMistake(this.#module, cls) ??
          unless(wanted === info.fields.length, `a constant ${cls.name} needs ${counted(wanted, 'field')}`)
        );
      }
      case 'closure': {
        const { function: fn, signature, defaults } = info;
        return (
          this.function(fn) ??
          closed(signature, ...defaults) ??
          unless(fn.kind !== 'plain', `a constant closure is made of the plain function ${fn.name}`) ??
          unless(
            !fn.parameters.some(({ isCaptured }) => isCaptured),
            `the constant ${fn.name} has captures`,
          ) ??
          signatureMistake(fn, signature) ??
          unless(
            defaults.length === signature.bounds.length,
            `${fn.name} needs a default for each type parameter`,
          )
        );
      }
      case 'instantiation':
        return (
          closed(...info.typeArguments) ??
          unless(info.generic.info.kind === 'closure', 'only a constant closure can be instantiated')
        );
    }
  }
}

export function allocationMistake(module: Module, cls: ClassDef): Mistake {
  if (!module.isAbstract(cls) && !cls.isNative) return undefined;
  return `the ${cls.isNative ? 'native' : 'abstract'} class ${cls.name} cannot be allocated`;
}

/** Whether a closure of `fn` takes the arguments that `signature` promises. */
export function signatureMistake(fn: IrFunction, signature: SignatureType): Mistake {
  const own = fn.parameters.filter(({ isCaptured }) => !isCaptured);
  const positional = own.filter(({ role, label }) => role === 'value' && label === undefined);
  const named = own.filter(({ label }) => label !== undefined);
  const agrees =
    own.length - positional.length - named.length === signature.bounds.length &&
    positional.length === signature.positional.length &&
    positional.every(({ defaultValue }, index) => defaultValue || index < signature.requiredCount) &&
    named.length === signature.named.length &&
    signature.named.every(
      ({ name, required }, index) => named[index]?.label === name && (required || named[index].defaultValue),
    );
  return agrees
    ? undefined
    : `the parameters of ${fn.name} do not fit the signature ${formatType(signature)}`;
}
