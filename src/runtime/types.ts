// A run-time type is a form applied to other types. Types are interned, so `===` is their equality.

export interface ClassForm {
  readonly kind: 'class' | 'top' | 'never';
  readonly name: string;
  /** What a private collection is called where an argument of it was erased. */
  erasedName?: string;
  /** The nearest supertypes that a test can ask for, with holes for the class's arguments. */
  supertypes: RuntimeType[];
}

/** Its parts are the result, the positional parameters, the named ones, then the bounds. */
export interface SignatureForm {
  readonly kind: 'signature';
  readonly positionalCount: number;
  readonly requiredCount: number;
  readonly names: readonly string[];
  readonly requiredNames: readonly string[];
  readonly typeCount: number;
}

export type Form =
  | ClassForm
  | SignatureForm
  /** Its parts are the positional fields, then the named ones. */
  | { readonly kind: 'record'; readonly names: readonly string[] }
  /** Its parts are `T`, then `Null` or `Future<T>`. `make` takes them, and gives the union in its normal form. */
  | { readonly kind: 'union'; make(...parts: RuntimeType[]): RuntimeType }
  /** A parameter of the generic signature that lies `depth` generic signatures out; a hole if that is -1. */
  | { readonly kind: 'parameter'; readonly depth: number; readonly index: number }
  /** Stands for a type parameter while two generic signatures are compared. */
  | { readonly kind: 'variable'; readonly bounds: RuntimeType[]; readonly index: number };

export const noAnswers = new Uint8Array(0);

export let nextTypeId = 0;

export class RuntimeType {
  readonly id = nextTypeId++;
  /** By the id of another type: 1 if that is a subtype of this one, 2 if not, 0 if not yet asked. */
  answers = noAnswers;
  /** The types that templates made from this one, by the template's slot. */
  readonly derived: RuntimeType[] = [];
  readonly form: Form;
  readonly parts: readonly RuntimeType[];
  /** Whether a parameter or a hole occurs inside. */
  readonly isOpen: boolean;

  constructor(form: Form, parts: readonly RuntimeType[]) {
    this.form = form;
    this.parts = parts;
    this.isOpen = form.kind === 'parameter' || parts.some((part) => part.isOpen);
  }
}

/** For lists whose length a form decides. */
export function nth<T>(items: readonly T[], index: number): T {
  return items[index] as T;
}

export const typesByForm = new Map<Form, Map<string, RuntimeType>>();

export function makeType(form: Form, parts: readonly RuntimeType[]): RuntimeType {
  const known = typesByForm.get(form) ?? new Map<string, RuntimeType>();
  const key = parts.map((part) => part.id).join();
  const type = known.get(key) ?? new RuntimeType(form, parts);
  typesByForm.set(form, known.set(key, type));
  return type;
}

export const formsByKey = new Map<string, Form>();

/** The one form with these contents. Classes are told apart by identity instead. */
export function sharedForm(form: Form): Form {
  const key = JSON.stringify(form);
  const shared = formsByKey.get(key) ?? form;
  formsByKey.set(key, shared);
  return shared;
}

/** The type of a class. That of a generic class serves only to name it, as `generic` does. */
export function classType(name: string, kind: ClassForm['kind'] = 'class'): RuntimeType {
  return makeType({ kind, name, supertypes: [] }, []);
}

export function generic(cls: RuntimeType, ...typeArguments: RuntimeType[]): RuntimeType {
  return makeType(cls.form, typeArguments);
}

export function extend(cls: RuntimeType, ...supertypes: RuntimeType[]): RuntimeType {
  Object.assign(cls.form, { supertypes });
  return cls;
}

export function knownAs(erasedName: string, cls: RuntimeType): RuntimeType {
  Object.assign(cls.form, { erasedName });
  return cls;
}

export const dynamicType = classType('dynamic', 'top');
export const voidType = classType('void', 'top');
export const NeverType = classType('Never', 'never');
export const NullType = classType('Null');
export const ObjectType = classType('Object');
export const boolType = classType('bool');
export const intType = classType('int');
export const doubleType = classType('double');
export const StringType = classType('String');
export const FunctionType = classType('Function');
export const RecordType = classType('Record');
export const ListType = classType('List');

/** Stands for a type argument that was not kept, because no answer depends on it. */
export const erasedType = classType('?');
export const erasedListType = generic(ListType, erasedType);

/** What a whole number is tested as, for it is both an `int` and a `double`. */
export const wholeNumberType = extend(classType('int'), intType, doubleType);

export const nullableForm: Form = { kind: 'union', make: nullable };

export function nullable(inner: RuntimeType): RuntimeType {
  if (inner.form.kind === 'never') return NullType;
  return hasNull(inner) ? inner : makeType(nullableForm, [inner, NullType]);
}

export function hasNull(type: RuntimeType): boolean {
  const { kind } = type.form;
  return kind === 'union' ? type.parts.some(hasNull) : kind === 'top' || type === NullType;
}

export const futureOrForm: Form = { kind: 'union', make: (_, future) => futureOr(future) };

/** `FutureOr<T>`, given `Future<T>`. */
export function futureOr(future: RuntimeType): RuntimeType {
  const inner = nth(future.parts, 0);
  const { form, parts } = inner;
  if (form.kind === 'top' || (form.kind === 'union' ? parts[0] : inner) === ObjectType) return inner;
  if (form.kind === 'never') return future;
  return inner === NullType ? nullable(future) : makeType(futureOrForm, [inner, future]);
}

/** The last of `parameters` are those that `names` lists. */
export function signature(
  result: RuntimeType,
  parameters: readonly RuntimeType[],
  requiredCount = parameters.length,
  names: readonly string[] = [],
  requiredNames: readonly string[] = [],
  bounds: readonly RuntimeType[] = [],
): RuntimeType {
  const positionalCount = parameters.length - names.length;
  return makeType(
    sharedForm({
      kind: 'signature',
      positionalCount,
      requiredCount,
      names,
      requiredNames,
      typeCount: bounds.length,
    }),
    [result, ...parameters, ...bounds],
  );
}

export function recordType(fields: readonly RuntimeType[], names: readonly string[] = []): RuntimeType {
  return makeType(sharedForm({ kind: 'record', names }), fields);
}

export function typeParameter(depth: number, index: number): RuntimeType {
  return makeType(sharedForm({ kind: 'parameter', depth, index }), []);
}

export function hole(index: number): RuntimeType {
  return typeParameter(-1, index);
}
