/** Calls and tears off constructors, named through their class or through a typedef. */

import { functionType, instantiate, substituteArguments } from '../../../ir/types/substitution.ts';
import type { SignatureType, Type } from '../../../ir/types/type.ts';
import { fault } from '../../../support/fault.ts';
import type { Span } from '../../../support/source.ts';
import type { ClassElement, ConstructorElement, TypedefElement } from '../../declarations/elements.ts';
import { isVisible } from '../../declarations/scope.ts';
import type * as ast from '../../syntax/ast.ts';
import type { Checked, Context } from '../context.ts';
import { checkConstruction, checkTearOff } from '../interop/uses.ts';
import { checked } from '../nodes.ts';
import { noteAt } from '../wording.ts';
import { abandonCall, type Callee, checkArguments, type Invocation, invocationOf } from './arguments.ts';
import { instantiateValue } from './coercion.ts';
import { evaluateCreation } from './constants.ts';
import { guardCreation } from './deferred.ts';
import type { Name } from './members.ts';
import { classNamedBy, reportUnknownStatic, resolveInPrefix, resolveName, type TypeName } from './names.ts';
import { resolveTypeArguments } from './type-arguments.ts';

/** A constructor as a function that is generic in the parameters of the name it was reached by. */
export interface ConstructorCallee extends Callee {
  readonly element: ConstructorElement;
  readonly through: ClassElement | TypedefElement;
}

export function checkInstanceCreation(cx: Context, node: ast.InstanceCreation, context: Type): Checked {
  const call = invocationOf(node, context);
  if (cx.isConstant && !node.isConst) {
    cx.error('not-constant', node.span, "'new' can't be used in a constant", { help: "remove 'new'" });
    return cx.invalid(node.span);
  }
  const named = resolveConstructorName(cx, node.constructorName);
  if (!named) return abandonCall(cx, call);
  return guardCreation(cx, node, () =>
    cx.withConstness(node.isConst, () => construct(cx, named.type, named.name, call)),
  );
}

export function construct(cx: Context, type: TypeName, name: Name, call: Invocation): Checked {
  const callee = findConstructor(cx, type, name);
  return callee
    ? callConstructor(cx, callee, { ...call, typeArguments: type.typeArguments })
    : abandonCall(cx, call);
}

/** Makes a value of an enum, which nothing else may do. */
export function checkEnumValue(cx: Context, owner: ClassElement, node: ast.InstanceCreation): Checked {
  const { type, name = { name: 'new', span: node.span } } = node.constructorName;
  const call = { ...invocationOf(node, cx.system.unknown), typeArguments: type.typeArguments };
  const element = owner.constructors.get(name.name);
  if (element && !element.isFactory) return callConstructor(cx, constructorCallee(cx, element, owner), call);
  if (element) cx.error('enum-constructor', name.span, "a factory can't make a value of an enum");
  else reportUnknownStatic(cx, owner, name);
  return abandonCall(cx, call);
}

function callConstructor(cx: Context, callee: ConstructorCallee, call: Invocation): Checked {
  const target = callee.element;
  const { passed, result } = checkArguments(cx, callee, call);
  if (result.kind !== 'Interface') return cx.invalid(call.span);
  checkConstruction(cx, target, call.span);
  if (cx.isConstant && !target.isConst) {
    const message = `'${callee.name}' is not a const constructor, so it can't be used in a constant`;
    return cx.error('not-constant', call.span, message, {
      notes: [noteAt(target, 'it is declared without const')],
    });
  }
  const node = {
    kind: 'New',
    target,
    ...passed,
    typeArguments: result.arguments,
    type: result,
    span: call.span,
  } as const;
  return cx.isConstant ? evaluateCreation(cx, node) : checked(node);
}

export function tearOffConstructor(cx: Context, type: TypeName, name: Name, span: Span): Checked {
  const callee = findConstructor(cx, type, name);
  if (!callee) return cx.invalid(span);
  // The parser has seen to `.new`.
  if (name.name !== 'new') cx.require('constructorTearOffs', span);
  const { element: target, through, signature } = callee;
  checkTearOff(cx, target, span);
  const generic = signatureOf(cx, target, target.owner);
  const direct = checked({ kind: 'StaticTearOff', target, alias: undefined, type: generic, span });
  const written = type.typeArguments && resolveTypeArguments(cx, callee, type.typeArguments);
  if (through.kind === 'class') return written ? instantiateValue(cx, direct, generic, written) : direct;

  if (!written && through.typeParameters.length > 0) {
    // A typedef that merely renames its class gives that class's own tear-off.
    if (signature === generic) return direct;
    return checked({ kind: 'StaticTearOff', target, alias: through, type: signature, span });
  }
  return tearOffMaking(cx, target, instantiate(cx.types, signature, written ?? []).result, span);
}

/** Once its arguments are known, a typedef is just a way to write the class type `made`. */
export function tearOffMaking(cx: Context, target: ConstructorElement, made: Type, span: Span): Checked {
  const generic = signatureOf(cx, target, target.owner);
  const direct = checked({ kind: 'StaticTearOff', target, alias: undefined, type: generic, span });
  if (made.kind !== 'Interface' || made.arguments.length === 0) return direct;
  return instantiateValue(cx, direct, generic, made.arguments);
}

/** For `C.name<int>`. */
export function refuseTypeArguments(cx: Context, { type, name }: { type: TypeName; name: Name }): Checked {
  if (!findConstructor(cx, type, name)) return cx.invalid(name.span);
  const message = "a constructor's type arguments follow the name of its class";
  return cx.error('constructor-type-arguments', name.span, message, {
    help: `write '${type.element.name}<...>.${name.name}'`,
  });
}

/** The name after `new` or `const`, or after the `=` of a redirecting factory. */
export function resolveConstructorName(
  cx: Context,
  { type, name, span }: ast.ConstructorName,
): { readonly type: TypeName; readonly name: Name } | undefined {
  let denotation = resolveName(cx, type.prefix ?? type.name);
  let member: Name | undefined = name;
  if (type.prefix && denotation.kind === 'prefix') {
    denotation = resolveInPrefix(cx, denotation.element, type.name, type.span);
  } else if (type.prefix && denotation.kind === 'type') {
    if (name || type.typeArguments) {
      const message = name
        ? `'${type.prefix.name}' is not an import prefix`
        : "a constructor's type arguments follow the name of its class";
      cx.error('bad-constructor-name', type.span, message);
      return undefined;
    }
    member = type.name;
  }
  if (denotation.kind === 'type') {
    return {
      type: { ...denotation, typeArguments: type.typeArguments },
      name: member ?? { name: 'new', span },
    };
  }
  if (denotation.kind !== 'value')
    cx.error('not-a-class', denotation.span, 'this is not the name of a class');
  return undefined;
}

export function findConstructor(cx: Context, type: TypeName, name: Name): ConstructorCallee | undefined {
  const { element: through } = type;
  const cls = classNamedBy(cx, type);
  if (!cls || (through.kind !== 'class' && through.kind !== 'typedef')) {
    if (through.kind === 'typedef' && cx.system.hasError(through.aliased)) return undefined;
    cx.error(
      'not-a-class',
      type.span,
      `'${through.name}' is not a class, so it has no constructors or static members`,
    );
    return undefined;
  }
  if (cls.form === 'mixin' && name.name === 'new') {
    cx.error('abstract-instantiation', type.span, `'${cls.name}' is a mixin, so it can't be instantiated`);
    return undefined;
  }
  const element = cls.constructors.get(name.name);
  if (!element || !isVisible(element, cx.scope.library)) {
    reportUnknownStatic(cx, cls, name);
    return undefined;
  }
  if (cls.form === 'enum' && !element.isFactory) {
    cx.error(
      'enum-constructor',
      type.span,
      `'${cls.name}' is an enum, so it has no values but those that it lists`,
    );
    return undefined;
  }
  if (cls.isAbstract && !element.isFactory) {
    const notes = cls.library.isPlatform ? [] : [noteAt(cls, 'it is declared here')];
    cx.error('abstract-instantiation', type.span, `'${cls.name}' is abstract, so it can't be instantiated`, {
      notes,
    });
    return undefined;
  }
  return constructorCallee(cx, element, through);
}

export function constructorCallee(
  cx: Context,
  element: ConstructorElement,
  through: ClassElement | TypedefElement,
): ConstructorCallee {
  return {
    signature: signatureOf(cx, element, through),
    name: element.name === 'new' ? through.name : `${through.name}.${element.name}`,
    element,
    through,
    parameters: element.parameters,
    typeParameters: through.ast.typeParameters,
  };
}

/** The type of `element` where it makes a `made`. */
export function constructorTypeFor(cx: Context, element: ConstructorElement, made: Type): SignatureType {
  const type = made.kind === 'Interface' ? substituteArguments(cx.types, element.type, made) : element.type;
  return type.kind === 'Signature' ? type : fault('substitution changed the kind of a type');
}

function signatureOf(
  cx: Context,
  element: ConstructorElement,
  through: ClassElement | TypedefElement,
): SignatureType {
  const parts = through.kind === 'class' ? element.type : constructorTypeFor(cx, element, through.aliased);
  return through.typeParameters.length === 0 ? parts : functionType(cx.types, through.typeParameters, parts);
}
