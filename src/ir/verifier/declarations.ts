import type { IrFunction } from '../function.ts';
import { Helper } from '../helpers.ts';
import type { Module } from '../module.ts';
import type { Selector, Shape } from '../selector.ts';
import { spellSelector } from '../text/spelling.ts';
import { counted } from '../text/wording.ts';
import { isCoreClassName } from '../types/core-classes.ts';
import type { ClassDef } from '../types/declarations.ts';
import { hasShape, isRecordClass, tupleOf } from '../types/records.ts';
import { firstMistake, type Mistake, unless } from './mistake.ts';
import type { Verification } from './verification.ts';

const HELPER_PARAMETER_COUNTS: Readonly<Record<(typeof Helper)[keyof typeof Helper], number>> = {
  [Helper.throwTypeError]: 1,
  [Helper.throwIndexError]: 2,
  [Helper.throwNoSuchMethod]: 1,
  [Helper.describeUncaught]: 1,
};

/** Checks all of a module but its functions' own parts. */
export function checkDeclarations(verification: Verification): void {
  const { module, references } = verification;
  for (const table of [module.classes, module.functions, module.globals]) {
    for (const [key, { name }] of table) {
      if (key !== name) verification.report(name, `the module lists it under the name ${key}`);
    }
  }
  for (const cls of module.allClasses()) checkClass(verification, cls);
  for (const { name, type, initial } of module.globals.values()) {
    verification.report(`the global ${name}`, references.type(type) ?? references.constant(initial));
  }
  for (const { name, isRoot, span } of module.functions.values()) {
    if (isRoot && /\p{Surrogate}/u.test(name))
      verification.report(
        JSON.stringify(name),
        'a root is exported, so its name cannot hold a lone surrogate',
        span,
      );
  }
  for (const [name, { kind, function: fn }] of module.exports) {
    const mistake =
      references.function(fn) ??
      unless(!/\p{Surrogate}/u.test(name), 'its name cannot hold a lone surrogate') ??
      unless(fn.isRoot, `${fn.name} must be a root`) ??
      takesValues(fn, kind === 'const' ? 0 : fn.parameters.length);
    if (mistake) verification.report(`the export ${JSON.stringify(name)}`, mistake, fn.span);
  }
  const { main } = module;
  if (main) verification.report(main.name, references.function(main) ?? takesValues(main, 0), main.span);
  for (const [name, count] of Object.entries(HELPER_PARAMETER_COUNTS)) {
    const helper = module.functions.get(name);
    if (helper) verification.report(name, takesValues(helper, count), helper.span);
  }
}

export function shapeMistake({ names }: Shape): Mistake {
  const isSorted = names.every((name, index) => index === 0 || (names[index - 1] ?? '') < name);
  return unless(isSorted, 'named arguments must be distinct and sorted');
}

export function selectorMistake({ module }: Verification, selector: Selector): Mistake {
  const { access, shape } = selector;
  if (module.selector(selector) !== selector) return 'the selector belongs to another module';
  if (access === 'method') return shapeMistake(shape);
  const wanted = access === 'setter' ? 1 : 0;
  const fits = shape.typeCount === 0 && shape.names.length === 0 && shape.positionalCount === wanted;
  return fits ? undefined : `a ${access} takes ${counted(wanted, 'argument')}`;
}

function takesValues({ kind, isGenerator, parameters }: IrFunction, count: number): Mistake {
  if (isGenerator) return 'it cannot be a generator function';
  const fits =
    kind === 'plain' && parameters.length === count && parameters.every(({ role }) => role === 'value');
  return unless(fits, `it must be a plain function that takes ${counted(count, 'value')}`);
}

function checkClass(verification: Verification, cls: ClassDef): void {
  const { module, references } = verification;
  const inScope = new Set(cls.typeParameters);
  const fields = module.fieldsOf(cls);
  const types = [
    ...cls.typeParameters.map(({ bound }) => bound),
    ...cls.directSupertypes,
    ...fields.map(({ type }) => type),
  ];
  const fieldNames = new Set(fields.map(({ name }) => name));
  verification.report(
    `the class ${cls.name}`,
    firstMistake(types, (type) => references.type(type, inScope)) ??
      unless(
        cls.typeParameters.every(({ owner }) => owner === cls),
        'a type parameter has another owner',
      ) ??
      unless(
        fields.every(({ owner }) => owner === cls),
        'a field has another owner',
      ) ??
      unless(fieldNames.size === fields.length, 'two fields have the same name') ??
      unless(!cls.isNative || module.allFieldsOf(cls).length === 0, 'a native class can have no fields') ??
      unless(!cls.isNative || !module.isAbstract(cls), 'a native class is never abstract') ??
      (module.classes.get(cls.name) === cls ? hierarchyMistake(verification, cls) : undefined),
  );
  for (const [selector, entry] of module.methodsOf(cls)) {
    const mistake =
      selectorMistake(verification, selector) ??
      references.function(entry) ??
      entryMistake(verification, cls, selector.shape, entry);
    if (mistake)
      verification.report(`the method ${cls.name}.${spellSelector(selector)}`, mistake, entry.span);
  }
}

function hierarchyMistake({ module }: Verification, cls: ClassDef): Mistake {
  if (cls.isNative) return 'only a core class can be native';
  const { core } = module.types;
  if (isCoreClassName(cls.name)) return 'its name is that of a core class';
  if (!cls.superclass) return 'it has no superclass';
  if (cls.superclass.class.isNative) return `it cannot extend the native class ${cls.superclass.class.name}`;
  const isRecord = cls.directSupertypes.some(
    (type) => type.class === core.Record || isRecordClass(module.types, type.class),
  );
  if (isRecord) return recordMistake(module, cls);
  const sealed = [core.Null, core.bool, core.num, core.int, core.double, core.String, core.Function];
  const supertype = cls.directSupertypes.find((type) => sealed.includes(type.class));
  return supertype && `no class can be a subtype of ${supertype.class.name}`;
}

function recordMistake(module: Module, cls: ClassDef): Mistake {
  const { types } = module;
  const fields = module.fieldsOf(cls);
  const isPlain = isRecordClass(types, cls) && cls.interfaces.length + cls.typeParameters.length === 0;
  const areFixed = fields.every(({ mutable, type }) => !mutable && type === types.dynamic);
  return (
    unless(isPlain, 'a record class extends Record, and has no interfaces or type parameters') ??
    unless(
      fields === cls.declaredFields,
      'the fields of a record class make its type, so they cannot change',
    ) ??
    unless(areFixed, 'the fields of a record class must be final and dynamic') ??
    unless(
      hasShape(types, cls, tupleOf(types, cls)),
      'the fields of a record class must be _1, _2 and so on, then the named ones in sorted order',
    )
  );
}

function entryMistake({ module }: Verification, cls: ClassDef, shape: Shape, entry: IrFunction): Mistake {
  const [receiver, ...rest] = entry.parameters;
  if (entry.kind !== 'plain' || receiver?.role !== 'receiver') {
    return `${entry.name} must be a plain function with a receiver`;
  }
  if (receiver.type.kind === 'Interface' && !module.types.supertypesOf(cls).has(receiver.type.class)) {
    return `${entry.name} takes a receiver of the class ${receiver.type.class.name}`;
  }
  const typeCount = rest.filter(({ role }) => role === 'type').length;
  const valueCount = shape.positionalCount + shape.names.length;
  if (typeCount === shape.typeCount && rest.length - typeCount === valueCount) return undefined;
  return `${entry.name} must take ${counted(shape.typeCount, 'type')} and ${counted(valueCount, 'value')}`;
}
