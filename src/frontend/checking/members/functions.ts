import type { Span } from '../../../support/source.ts';
import type {
  ClassElement,
  ConstructorElement,
  ExtensionElement,
  FunctionElement,
} from '../../declarations/elements.ts';
import { receiverTypeOf } from '../../declarations/parameters.ts';
import type * as ast from '../../syntax/ast.ts';
import type * as tree from '../../tree/index.ts';
import { LocalVariable } from '../../tree/index.ts';
import { Context, type Program } from '../context.ts';
import { checkDefaultValue, declareParameter } from '../expressions/functions.ts';
import { checkBody } from '../statements/body.ts';
import { Returns } from '../statements/returns.ts';

/** Checks a function, a method, an accessor or a factory that does not redirect. */
export function checkFunction(
  program: Program,
  element: FunctionElement | ConstructorElement,
  node: ast.FunctionDeclaration | ast.ConstructorDeclaration,
): tree.FunctionBody {
  const cx = new Context(program, node, element.scope, element.owner);
  const defaults = element.parameters.map(({ ast, type }) => checkDefaultValue(cx, ast, type));
  const parameters = element.parameters.map(({ ast, type }, index) =>
    declareParameter(cx, ast, type, defaults[index]),
  );
  const extension = element.kind === 'constructor' || element.isStatic ? undefined : element.extension;
  if (extension) {
    const variable = declareReceiver(cx, extension, element.span);
    parameters.unshift({ variable, kind: 'required', defaultValue: undefined });
  }
  if (node.body.kind === 'EmptyBody') return { kind: 'FunctionBody', parameters, body: undefined };
  const isFactory = element.kind === 'constructor';
  cx.hasThis = !isFactory && !element.isStatic;
  const returns = isFactory
    ? new Returns(cx, { declared: element.owner.thisType }, { name: element.owner.name, span: element.span })
    : new Returns(cx, { declared: element.returnType }, element);
  const body = checkBody(cx, node.body, returns);
  return { kind: 'FunctionBody', parameters, coroutine: cx.frame.coroutine, body };
}

/** Makes the variable that `this` is in an extension or an extension type. */
export function declareReceiver(
  cx: Context,
  extension: ExtensionElement | ClassElement,
  span: Span,
): LocalVariable {
  const variable = new LocalVariable('this', receiverTypeOf(extension), span);
  variable.isFinal = true;
  cx.extensionReceiver = { extension, variable, frame: cx.frame };
  return variable;
}
