/**
 * For a finished module, which the core library can no longer be linked into. Its passes may have relied on there
 * being no other class of lists, so a list comes in as an unmodifiable copy. Maps, sets and futures cannot cross.
 */
import type { IrFunction } from '../ir/function.ts';
import { Helper } from '../ir/helpers.ts';
import type { Module } from '../ir/module.ts';
import { parseModule } from '../ir/text/index.ts';
import { hasShape } from '../ir/types/records.ts';
import { Diagnostics } from '../support/diagnostics.ts';
import { fault } from '../support/fault.ts';
import { SourceFile } from '../support/source.ts';
import type { Linker } from './model.ts';

/** The classes of the core library that would otherwise be taken for the module's own, and go out as wrappers. */
const CONVERTED =
  /^(Map|Set|Future|Stream|BigInt|DateTime|Byte(Buffer|Data)|(U?[iI]nt|Float)\d+(Clamped)?List)(@core)?$/;

export function finishedLinker(module: Module): Linker {
  const functions = addStandIns(module);
  const core = new Set(Object.values(module.types.core));
  return {
    function: (name) =>
      functions.get(name === '_receiveNumbers' ? '_receiveList' : name.replace('ByValue', '')),
    nameOf: (cls) => (core.has(cls) ? cls.name : CONVERTED.exec(cls.name)?.[1]),
    recordClass: (type) =>
      [...module.classes.values()].find(
        (cls) => hasShape(module.types, cls, type) && !module.isAbstract(cls),
      ),
    representationOf: (type) => type,
    reified: (type) => type,
    flush: () => [],
  };
}

/** Adds text IR that does the least of what the functions of these names do in `lib/js_interop`. */
function addStandIns(module: Module): Map<string, IrFunction> {
  const { main, functions } = module;
  const before = new Set(functions.values());
  const diagnostics = new Diagnostics();
  if (!parseModule(new SourceFile('boundary.rir', standIns(module)), diagnostics, () => module))
    fault(
      diagnostics
        .sorted()
        .map(({ message }) => message)
        .join('\n'),
    );
  module.main = main;
  const added = [...functions.values()].filter((fn) => !before.has(fn));
  for (const fn of added) {
    fn.span = undefined;
    for (const instruction of fn.instructions()) instruction.span = undefined;
  }
  // A name that was taken has got a suffix.
  return new Map(added.map((fn) => [fn.name.replace(/@.*/, ''), fn]));
}

function standIns({ functions, classes }: Module): string {
  const typeError = classes.get('TypeError@core') ?? classes.get('TypeError');
  return `rir 1

function _enterLibrary(): dynamic {
  Return null
}

function _leaveLibrary(%mark: dynamic): void {
  Return null
}

function _throwOutOfLibrary(%exception: Object, %mark: dynamic): Never {
b0:
  %isForeign = Intrinsic exception.isForeign %exception
  Branch %isForeign, b1, b2
b1:
  %thrown = Intrinsic exception.foreign %exception
  Intrinsic foreign.throw %thrown
  Unreachable
b2:
  %value: Object = Intrinsic exception.value %exception
  %text: String = ${functions.has(Helper.describeUncaught) ? `Call ${Helper.describeUncaught} %value` : 'Intrinsic exception.message %exception'}
  %frames = Intrinsic exception.stack %exception
  %isTypeError = Is %value, type(${typeError?.name ?? 'Never'})
  %cause: Object = Call _sendAny %value, false
  %error = Intrinsic boundary.error %cause, %value, %text, %frames, %isTypeError
  Intrinsic foreign.throw %error
  Unreachable
}

function _wrap(%object: Object): Object {
b0:
  %known = Intrinsic boundary.wrapperOf %object
  %isNew = Intrinsic foreign.isNullish %known
  Branch %isNew, b1, b2
b1:
  %prototype = Intrinsic foreign.newObject
  %wrapper = Intrinsic boundary.wrap %prototype, %object
  Return %wrapper
b2:
  Return %known
}

function _sendAny(%value: dynamic, %isReadOnly: bool): Object {
b0:
  %foreign = Intrinsic foreign.of %value
  %isObject = Intrinsic foreign.isObject %foreign
  Branch %isObject, b1, b2
b1:
  %object = Refine Object %value
  %wrapper: Object = Call _wrap %object
  Return %wrapper
b2:
  Return %foreign
}

function _sendAsItCame(%value: dynamic, %isReadOnly: bool): Object {
  %foreign: Object = Call _sendAny %value, %isReadOnly
  Return %foreign
}

function _receiveAny(%foreign: Object, %place: String): dynamic {
b0:
  %isNull = Intrinsic foreign.isNullish %foreign
  Branch %isNull, absent, b1
absent:
  Return null
${[
  ['number', 'asNum'],
  ['string', 'asString'],
  ['boolean', 'asBool'],
]
  .map(
    ([word, row], index) => `b${index + 1}:
  %type${index} = Intrinsic foreign.typeOf %foreign
  %is${index} = Intrinsic identical %type${index}, "${word}"
  Branch %is${index}, ${word}, b${index + 2}
${word}:
  %${word} = Intrinsic foreign.${row} %foreign
  Return %${word}`,
  )
  .join('\n')}
b4:
  %object = Intrinsic boundary.unwrap %foreign
  %isOther = Intrinsic identical %object, null
  Branch %isOther, other, instance
instance:
  Return %object
other:
  Intrinsic boundary.refuse %foreign, %place, "a primitive or one of the module's objects"
  Unreachable
}

function _receiveAs(type %T: T, %foreign: Object, %place: String): T {
b0:
  %value = Call _receiveAny %foreign, %place
  %fits = Is %value, %T
  Branch %fits, b1, b2
b1:
  %checked = Refine T %value
  Return %checked
b2:
  Intrinsic boundary.refuse %foreign, %place, "of the type that its type parameter stands for"
  Unreachable
}

function _receiveList(type %E: E, %array: Object, %place: String, %receive: Function, %send: Function): List<E> {
b0:
  %isArray = Intrinsic foreign.isArray %array
  Branch %isArray, start, typed
typed:
  %isTyped = Intrinsic boundary.isTypedArray %array
  Branch %isTyped, start, other
other:
  Intrinsic boundary.refuse %array, %place, "an array"
  Unreachable
start:
  %descriptor = TypeInfoExpression INSTANCE List %E
  %list: List<E> = NewList %descriptor
  %length = Intrinsic boundary.length %array
  %inner = Intrinsic string.concat %place, "[i]"
  Jump loop
loop:
  %i: int = Phi start: 0, body: %next
  %more = Intrinsic num.less %i, %length
  Branch %more, body, end
body:
  %foreign = Intrinsic foreign.get %array, %i
  %element = CallClosure (2) %receive, %foreign, %inner
  Intrinsic list.push %list, %element
  %next: int = Intrinsic num.add %i, 1
  Jump loop
end:
  Intrinsic list.markUnmodifiable %list
  Return %list
}

function _sendList(type %E: E, %list: List<E>, %isReadOnly: bool, %send: Function): Object {
b0:
  %isNative = Intrinsic list.isNative %list
  Branch %isNative, start, other
other:
  %wrapper: Object = Call _wrap %list
  Return %wrapper
start:
  %copy = Intrinsic foreign.newArray
  Jump loop
loop:
  %i: int = Phi start: 0, body: %next
  %length = Intrinsic list.length %list
  %more = Intrinsic num.less %i, %length
  Branch %more, body, end
body:
  %element = Intrinsic list.get %list, %i
  %foreign: Object = CallClosure (2) %send, %element, %isReadOnly
  %count = Intrinsic foreign.invoke1 %copy, "push", %foreign
  %next: int = Intrinsic num.add %i, 1
  Jump loop
end:
  Return %copy
}
`;
}
