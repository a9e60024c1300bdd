/** Decides which extension gives a value a member, and with which type arguments. */
import { bind, boundsFor, functionType, instantiate, substitute } from '../../../ir/types/substitution.ts';
import type { SignatureType, Type } from '../../../ir/types/type.ts';
import { at } from '../../../support/fault.ts';
import type { Access, Element, ExtensionElement, FunctionElement } from '../../declarations/elements.ts';
import { memberType } from '../../declarations/inheritance/member-lookup.ts';
import { selectorName } from '../../declarations/scope.ts';
import type * as ast from '../../syntax/ast.ts';
import type { Checked, Context } from '../context.ts';
import { Inference } from '../inference/inference.ts';
import { fit } from '../nodes.ts';
import { aValueOf, didYouMean, noteAt, quoteType } from '../wording.ts';
import { abandonCall, invocationOf } from './arguments.ts';
import { adaptToFunction, coerce } from './coercion.ts';
import { inferValue } from './expression.ts';
import { reportWrongAccess, spelling } from './member-errors.ts';
import { classTypeOf, type FoundMember, type Name, type Receiver } from './members.ts';
import { checkBounds, resolveTypeArguments } from './type-arguments.ts';

/** An extension with its type arguments. */
export interface Application {
  readonly extension: ExtensionElement;
  readonly typeArguments: readonly Type[];
  readonly onType: Type;
}

/** A method or an accessor of an extension or an extension type. */
export interface ExtensionMember {
  readonly kind: 'extension';
  /** It fits the `on` type. */
  readonly receiver: Checked;
  /** Those of the extension. */
  readonly typeArguments: readonly Type[];
  readonly member: FunctionElement;
  /** With the extension's type arguments put in. */
  readonly type: Type;
}

/** The most specific extension in sight that gives a `type` this member. It reports a tie. */
export function findExtension(cx: Context, type: Type, { name, span }: Name): Application | undefined {
  const { declarations, scope } = cx;
  const applicable = declarations
    .extensionCandidates(scope.library, name)
    .flatMap(({ extension }) => tryApplication(cx, extension, type) ?? []);
  const [first] = applicable;
  if (!first) return undefined;
  // In Dart, a member that the library lacks here would come before the user's extension.
  if (cx.system.isNonNullable(type) && applicable.some(({ extension }) => !extension.library.isPlatform)) {
    declarations.reportMissingMember(
      declarations.classOf(classTypeOf(cx, type).class),
      name,
      'instance',
      span,
    );
  }
  const best = applicable.find((own) =>
    applicable.every((other) => other === own || isMoreSpecific(cx, own, other)),
  );
  if (best || cx.system.hasError(type)) return best ?? first;
  const message = `several extensions give ${aValueOf(type)} a '${spelling(name)}', and none is the most specific`;
  cx.error('ambiguous-extension', span, message, {
    notes: applicable.map(({ extension }) => noteAt(extension, `one is on ${quoteType(extension.onType)}`)),
    help: "apply one by its name, as in 'Name(value)', or hide the others in their imports",
  });
  return first;
}

export function memberOfExtension(
  cx: Context,
  value: Checked,
  application: Application,
  { name, span }: Name,
  access: Access,
): FoundMember {
  const { extension, typeArguments, onType } = application;
  const sides = extension.declared.get(selectorName(name, cx.scope.library));
  const member = sides?.[access];
  if (member && member.kind !== 'variable' && !member.isStatic) {
    const type = substitute(cx.types, memberType(member), bind(extension.typeParameters, typeArguments));
    const receiver = { node: fit(cx, value, onType), type: value.type };
    return { kind: 'extension', receiver, typeArguments, member, type };
  }
  const other = member ?? sides?.read ?? sides?.write;
  if (other && !other.isStatic) return { kind: 'none', receiver: reportWrongAccess(cx, other, span, access) };
  const names = extension.members.map((own) => own.name);
  const message = `the extension on ${quoteType(extension.onType)} has no instance member '${spelling(name)}'`;
  const help = other ? `it is static: write '${extension.name}.${name}'` : didYouMean(name, names);
  return { kind: 'none', receiver: cx.error('unknown-member', span, message, { help }) };
}

/** Inside an extension, that extension with its own type parameters. */
export function ownApplication(extension: ExtensionElement): Application {
  return {
    extension,
    typeArguments: extension.typeParameters.map(({ type }) => type),
    onType: extension.onType,
  };
}

/** `E(value)`, as it is written. */
export interface WrittenApplication {
  readonly extension: ExtensionElement;
  readonly call: ast.Call;
}

export function asApplication({ scope }: Context, call: ast.Expression): WrittenApplication | undefined {
  if (call.kind !== 'Call') return undefined;
  const lookup = (node: ast.Expression): Element | 'value' | undefined =>
    node.kind === 'Identifier' ? scope.lookupType(node.name) : undefined;
  const { callee } = call;
  let element = lookup(callee);
  if (callee.kind === 'PropertyAccess' && !callee.isNullAware) {
    const prefix = lookup(callee.target);
    if (prefix !== 'value' && prefix?.kind === 'prefix') element = prefix.scope.lookupType(callee.name.name);
  }
  return element !== 'value' && element?.kind === 'extension' ? { extension: element, call } : undefined;
}

/** Checks `E(value)`. Before a `?.`, the extension is applied to what `guard` makes of the value. */
export function checkApplication(
  cx: Context,
  { extension, call }: WrittenApplication,
  guard?: (value: Checked) => Checked,
): Receiver {
  const { name, ast } = extension;
  const [argument, extra] = call.arguments.items;
  if (!argument || argument.name || extra) {
    cx.error('argument-count', call.arguments.span, `the extension '${name}' applies to exactly one value`);
    return abandonCall(cx, invocationOf(call, cx.system.unknown));
  }
  const signature = signatureOf(cx, extension);
  const generic = { signature, name, element: extension, typeParameters: ast.typeParameters };
  const written = call.typeArguments && resolveTypeArguments(cx, generic, call.typeArguments);
  const context = applied(cx, extension, written ?? signature.bounds.map(() => cx.system.unknown)).onType;
  const whole = inferValue(cx, argument.value, guard ? cx.system.nullable(context) : context);
  const value = adaptToFunction(cx, guard ? guard(whole) : whole, context);
  const application = applied(cx, extension, written ?? inferArguments(cx, extension, value.type));
  if (!written) checkBounds(cx, generic, application.typeArguments, call.span);
  const { node, type } = coerce(cx, value, {
    type: application.onType,
    use: 'used',
    origin: () => noteAt(extension, `'${name}' is an extension on ${quoteType(extension.onType)}`),
  });
  return { node, type, application };
}

/** An extension is inferred like a function that takes the receiver. */
function signatureOf({ types }: Context, { typeParameters, onType }: ExtensionElement): SignatureType {
  return functionType(types, typeParameters, {
    positional: [onType],
    requiredCount: 1,
    named: [],
    result: types.void,
  });
}

function inferArguments(cx: Context, extension: ExtensionElement, receiver: Type): Type[] {
  if (extension.typeParameters.length === 0) return [];
  const inference = new Inference(cx, signatureOf(cx, extension), extension.ast.typeParameters);
  inference.constrain(receiver, at(inference.signature.positional, 0));
  return inference.solve();
}

function applied(cx: Context, extension: ExtensionElement, typeArguments: readonly Type[]): Application {
  const { positional } = instantiate(cx.types, signatureOf(cx, extension), typeArguments);
  return { extension, typeArguments, onType: at(positional, 0) };
}

function tryApplication(cx: Context, extension: ExtensionElement, receiver: Type): Application | undefined {
  const { types } = cx;
  const typeArguments = inferArguments(cx, extension, receiver);
  const application = applied(cx, extension, typeArguments);
  const bounds = boundsFor(types, signatureOf(cx, extension), typeArguments);
  const fits =
    types.isSubtype(receiver, application.onType) &&
    bounds.every((bound, index) => types.isSubtype(at(typeArguments, index), bound));
  return fits ? application : undefined;
}

function isMoreSpecific(cx: Context, a: Application, b: Application): boolean {
  const { types, declarations } = cx;
  if (a.extension.library.isPlatform !== b.extension.library.isPlatform)
    return b.extension.library.isPlatform;
  if (!types.isSubtype(a.onType, b.onType)) return false;
  if (!types.isSubtype(b.onType, a.onType)) return true;
  const widest = ({ extension }: Application): Type =>
    applied(cx, extension, declarations.instantiateToBounds(extension.typeParameters)).onType;
  const [first, second] = [widest(a), widest(b)];
  return types.isSubtype(first, second) && !types.isSubtype(second, first);
}
