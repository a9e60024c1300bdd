/** The rules for the uses of external members, and of those of `dart:js_interop` that go by static types. */
import type { Type } from '../../../ir/types/type.ts';
import { withoutQuestionMark } from '../../../ir/types/unions.ts';
import { at } from '../../../support/fault.ts';
import type { Span } from '../../../support/source.ts';
import type { ConstructorElement, FunctionElement } from '../../declarations/elements.ts';
import { quoteMember, quoteType } from '../../declarations/wording.ts';
import type * as tree from '../../tree/index.ts';
import { isForeign, specialFormOf } from '../../tree/interop.ts';
import type { Program } from '../context.ts';
import { checkCrossing, hasExportMark } from './declarations.ts';

/** `typeof` tests for these, so it cannot tell a type that wraps one from the type itself. */
const PRIMITIVES: ReadonlySet<string> = new Set([
  'JSBoolean',
  'JSNumber',
  'JSString',
  'JSSymbol',
  'JSBigInt',
]);

/** An external member passes on just the arguments that were written, which a closure cannot know. */
export function checkTearOff(
  program: Program,
  target: FunctionElement | ConstructorElement,
  span: Span,
): void {
  if (target.kind === 'constructor') checkConstruction(program, target, span);
  const form = specialFormOf(target);
  if (!isForeign(target) || form === '[]' || form === 'typeofEquals') return;
  program.diagnostics.error('invalid-interop-use', span, `${quoteMember(target)} can't be torn off`, {
    help: 'write a closure that calls it',
  });
}

export function checkConstruction({ diagnostics }: Program, target: ConstructorElement, span: Span): void {
  if (target.ast || !target.owner.def.isExtensionType) return;
  const message = `'${target.owner.name}' has '@staticInterop', so it has no default constructor`;
  diagnostics.error('invalid-interop-use', span, message, { help: "declare an 'external factory'" });
}

export function checkSpecialForm(program: Program, call: tree.StaticCall): void {
  const form = specialFormOf(call.target);
  if (form === 'isA') checkTestedType(program, at(call.typeArguments, 0), call.span);
  else if (form === 'createJSInteropWrapper') checkWrapped(program, at(call.typeArguments, 0), call.span);
  else if (form === 'toJS' || form === 'toJSCaptureThis')
    checkCallback(program, at(call.arguments, 0).value.type, call.span, `a function for '${form}'`);
}

function checkCallback(program: Program, type: Type, span: Span, subject: string): void {
  const refuse = (complaint: string): void =>
    program.diagnostics.error('invalid-interop-use', span, `${subject} ${complaint}`);
  if (type === program.system.error) return;
  if (type.kind !== 'Signature')
    refuse(`needs a static type with its signature, which ${quoteType(type)} lacks`);
  else if (type.bounds.length > 0) refuse("can't have type parameters");
  else if (type.named.length > 0) refuse("can't have named parameters");
  else {
    for (const part of type.positional) checkCrossing(program, part, span, `a parameter of ${subject}`);
    checkCrossing(program, type.result, span, `the return type of ${subject}`);
  }
}

function checkTestedType(
  { interop, diagnostics, declarations, system }: Program,
  type: Type,
  span: Span,
): void {
  const refuse = (reason: string): void =>
    diagnostics.error('invalid-interop-use', span, `'isA' can't test for ${quoteType(type)}, ${reason}`);
  const tested = withoutQuestionMark(type);
  if (tested === system.error) return;
  const core = interop.types.coreOf(tested);
  if (tested.kind !== 'Interface' || !core) {
    refuse('which is not the name of a JavaScript type');
    return;
  }
  const cls = declarations.classOf(tested.class);
  if (cls.library.isPlatform) return;
  if (core.library.isPlatform && PRIMITIVES.has(core.name)) refuse(`which only wraps '${core.name}'`);
  else if ([...cls.constructors.values()].some((own) => interop.isLiteralConstructor(own)))
    refuse('whose values are object literals');
}

function checkWrapped(program: Program, type: Type, span: Span): void {
  const { interop, declarations, diagnostics, system } = program;
  if (type === system.error) return;
  if (type.kind !== 'Interface' || !hasExportMark(interop, declarations.classOf(type.class))) {
    const message = `${quoteType(type)} can't be wrapped, because it is not a class with '@JSExport' on itself or a member`;
    diagnostics.error('invalid-export', span, message);
    return;
  }
  for (const { read, write } of interop.exportsOf(type).values()) {
    for (const { element, type: own } of [read ?? [], write ?? []].flat()) {
      const subject = `the exported ${quoteMember(element)}`;
      if (element.kind === 'function') checkCallback(program, own, span, subject);
      else checkCrossing(program, own, span, `the type of ${subject}`);
    }
  }
}
