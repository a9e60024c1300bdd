/** The rules for declarations that are `external`, or have an annotation of `dart:js_interop`. They are dart2js's. */
import type { Type } from '../../../ir/types/type.ts';
import type { Span } from '../../../support/source.ts';
import type {
  ClassElement,
  ConstructorElement,
  FunctionElement,
  Library,
  MemberElement,
} from '../../declarations/elements.ts';
import { noteAt, quoteMember, quoteType } from '../../declarations/wording.ts';
import type { Program } from '../context.ts';
import { canBeExported } from './index.ts';

export function checkInteropDeclarations(program: Program, library: Library): void {
  for (const element of library.elements) {
    if (element.kind === 'typedef') continue;
    if (element.kind === 'class') checkType(program, element);
    const members = element.kind === 'class' || element.kind === 'extension' ? element.members : [element];
    for (const member of members) if (!member.origin) checkMember(program, member);
    if (element.kind === 'class') for (const own of element.constructors.values()) checkMember(program, own);
  }
}

/** `subject` names what has the type, for the message. */
export function checkCrossing(program: Program, type: Type, span: Span, subject: string): void {
  if (program.interop.types.mayCross(type)) return;
  program.diagnostics.error('invalid-interop-type', span, `${subject} can't be ${quoteType(type)}`, {
    help: "use a JavaScript type such as 'JSAny', a bool, a number, a string or an 'ExternalDartReference'",
  });
}

function checkType(program: Program, cls: ClassElement): void {
  const { interop, diagnostics } = program;
  const refuse = (message: string, help?: string): void =>
    diagnostics.error('invalid-interop-declaration', cls.span, message, { help });
  const hasJs = interop.markOn(cls, 'JS') !== undefined;
  if (cls.representation) {
    if (hasJs && !cls.library.isPlatform && !interop.types.isInterop(cls.thisType))
      refuse(
        `'${cls.name}' can't have '@JS', because ${quoteType(cls.representation.type)} is no JavaScript type`,
      );
    return;
  }
  const isStaticInterop = interop.markOn(cls, '_StaticInterop') !== undefined;
  if (isStaticInterop && !hasJs) refuse(`'${cls.name}' has '@staticInterop', so it needs '@JS' too`);
  else if (hasJs && !isStaticInterop)
    refuse(`the ${cls.form} '${cls.name}' can't have '@JS'`, "declare an extension type on 'JSObject'");
  else if (isStaticInterop && !cls.def.isExtensionType)
    refuse(
      `'${cls.name}' can't have '@staticInterop' like this`,
      'declare a class, and name the annotation itself',
    );
  else checkSupertypes(program, cls);
  if (cls.def.isExtensionType) checkStaticInteropBody(program, cls);
  checkExports(program, cls);
}

/** A class is static interop if and only if its supertypes are. */
function checkSupertypes({ types, diagnostics }: Program, cls: ClassElement): void {
  const isStatic = cls.def.isExtensionType;
  const odd = cls.def.directSupertypes.find(
    (type) => type !== types.object && type.class.isExtensionType !== isStatic,
  );
  if (!odd) return;
  const message = `'${cls.name}' and its supertype ${quoteType(odd)} must both have '@staticInterop', or neither`;
  diagnostics.error('invalid-interop-declaration', cls.span, message);
}

function checkStaticInteropBody({ diagnostics }: Program, cls: ClassElement): void {
  const refuse = (span: Span, what: string, help: string): void =>
    diagnostics.error('invalid-interop-declaration', span, `a '@staticInterop' class can't have ${what}`, {
      help,
    });
  for (const { isStatic, span } of cls.members)
    if (!isStatic) refuse(span, 'an instance member', 'move it to an extension');
  for (const { isFactory, ast, span } of cls.constructors.values())
    if (ast && !isFactory) refuse(span, 'a generative constructor', 'make it a factory');
}

function checkExports({ interop, diagnostics }: Program, cls: ClassElement): void {
  if (!hasExportMark(interop, cls)) return;
  const properties = interop.exportsOf(cls.thisType, (name, member, rival) => {
    const message = `${quoteMember(member)} and ${quoteMember(rival)} are both exported as '${name}'`;
    diagnostics.error('invalid-export', cls.span, message, noteAt(member.span, 'rename one of them'));
  });
  if (properties.size === 0 && interop.markOn(cls, 'JSExport') !== undefined)
    diagnostics.error('invalid-export', cls.span, `'${cls.name}' has '@JSExport', but no member to export`);
}

/** Whether the class or one of its own members has `@JSExport`. */
export function hasExportMark(interop: Program['interop'], cls: ClassElement): boolean {
  const own = cls.members.filter(({ origin }) => !origin);
  return [cls, ...own].some((element) => interop.markOn(element, 'JSExport') !== undefined);
}

function checkMember(program: Program, member: MemberElement | ConstructorElement): void {
  const { interop, diagnostics } = program;
  if (member.library.isPlatform) return;
  const isRepresentation = member.kind === 'variable' && member.extension && !member.isStatic;
  if (interop.markOn(member, 'JSExport') !== undefined && !isRepresentation) {
    if (member.kind === 'constructor' || !canBeExported(member)) {
      const message = `${quoteMember(member)} can't be exported: only a concrete instance member with no type parameters can`;
      diagnostics.error('invalid-export', member.span, message);
    }
  }
  if (!member.isExternal) return;
  if (member.kind !== 'variable' && mayBeExternal(program, member)) {
    checkExternalSignature(program, member);
    return;
  }
  const isTopLevel = member.kind !== 'constructor' && !member.owner && !member.extension;
  const message = `${quoteMember(member)} can't be 'external': on the web, only a JavaScript interop member can`;
  diagnostics.error('invalid-external', member.span, message, {
    help: isTopLevel ? "import 'dart:js_interop', and give it the annotation '@JS()'" : undefined,
  });
}

function mayBeExternal({ interop }: Program, member: FunctionElement | ConstructorElement): boolean {
  const container = member.kind === 'constructor' ? member.owner : (member.owner ?? member.extension);
  if (!container)
    return (interop.markOn(member, 'JS') ?? interop.markOnLibrary(member.library)) !== undefined;
  if (container.kind === 'class') return interop.types.isInterop(container.thisType);
  return member.kind !== 'constructor' && !member.isStatic && interop.types.isInterop(container.onType);
}

function checkExternalSignature(program: Program, member: FunctionElement | ConstructorElement): void {
  const { interop, diagnostics } = program;
  const refuse = (span: Span, message: string): void => diagnostics.error('invalid-external', span, message);
  const isLiteral = member.kind === 'constructor' && interop.isLiteralConstructor(member);
  for (const { isNamed, type, span, name } of member.parameters) {
    if (isLiteral && !isNamed)
      refuse(span, "a constructor of an object literal can't have a positional parameter");
    else if (isNamed && !isLiteral)
      refuse(
        span,
        'JavaScript has no named arguments, so only a constructor of an object literal can have them',
      );
    const subject = member.kind === 'setter' ? quoteMember(member) : `the parameter '${name}'`;
    checkCrossing(program, type, span, `in JavaScript, the type of ${subject}`);
  }
  if (member.kind === 'constructor') return;
  const subject = `${member.kind === 'getter' ? 'type' : 'return type'} of ${quoteMember(member)}`;
  checkCrossing(program, member.returnType, member.span, `in JavaScript, the ${subject}`);
  if (member.ast.form !== 'operator') return;
  if (member.name !== '[]' && member.name !== '[]=')
    refuse(member.span, "of the operators, only '[]' and '[]=' can be 'external'");
  else if (interop.markOn(member, 'JS')) refuse(member.span, "an operator can't be renamed by '@JS'");
}
