/** Records: a class for each shape, with generated members. */
import type { IrFunction } from '../../../ir/function.ts';
import type { Value } from '../../../ir/instruction.ts';
import { languageIntrinsics } from '../../../ir/intrinsics/language.ts';
import { Allocate, FieldGet, Is } from '../../../ir/ops/index.ts';
import { argumentCount, type Selector } from '../../../ir/selector.ts';
import type { ClassDef, Field } from '../../../ir/types/declarations.ts';
import { recordFieldNames, tupleOf } from '../../../ir/types/records.ts';
import type { TupleType, Type } from '../../../ir/types/type.ts';
import { at } from '../../../support/fault.ts';
import { memoized } from '../../../support/memoized.ts';
import type * as tree from '../../tree/index.ts';
import type { Body } from '../body.ts';
import { addUntypedParameters } from '../dispatch/dynamic-entries.ts';
import { callHelper, inputsOf, lowerArguments } from '../expressions/calls.ts';
import { newClosure } from '../expressions/closures.ts';
import { areEqual } from '../expressions/conditions.ts';
import { lowerExpression } from '../expressions/expression.ts';
import { stringOf } from '../expressions/literals.ts';
import { callDynamic, getMemberNamed, memberNamed } from '../expressions/members.ts';
import type { Program } from '../program.ts';
import { formatShape, memberNameOf } from '../signatures.ts';

/** `Record#2#name` has two positional fields and one called `name`. */
export function recordClassOf({ module, types }: Program, type: TupleType): ClassDef {
  const name = ['Record', type.positional.length, ...type.named.map((field) => field.name)].join('#');
  return memoized(module.classes, name, () => {
    const cls = types.newClass(name);
    cls.superclass = types.interface(types.core.Record);
    for (const field of recordFieldNames(type)) cls.addField(field, types.dynamic, false);
    return cls;
  });
}

export function lowerRecord(b: Body, { type, fields }: tree.RecordLiteral): Value {
  const cls = recordClassOf(b.program, type);
  const values = inputsOf(b, lowerArguments(b, { typeArguments: [], arguments: fields }));
  if (b.isReachable) b.program.dispatch.instantiate(cls);
  return b.refine(b.emit(Allocate, { class: cls }, values), type);
}

export function lowerRecordGet(b: Body, { receiver, receiverType, index, type }: tree.RecordGet): Value {
  const field = at(recordClassOf(b.program, receiverType).declaredFields, index);
  return b.emit(FieldGet, { field }, [b.refine(lowerExpression(b, receiver), receiverType)], type);
}

/** What a record class has for a selector, unless it inherits that from `Object`. */
export function recordEntry(program: Program, cls: ClassDef, selector: Selector): IrFunction | undefined {
  const { access, name, shape, isDynamic } = selector;
  const { types } = program;
  const members = new RecordMembers(program, cls);
  const isGetter = access === 'getter';
  if (access === 'setter') return undefined;
  if (name === '==') return members.equals();
  if (name === 'hashCode' && isGetter) return members.hashCode();
  if (name === 'toString' && argumentCount(shape) === 0)
    return isGetter ? members.textTearOff() : members.text();
  if (name === '_hasOwnEquality@core') return members.define(name, types.bool, (b) => b.constant(true));
  const field = isDynamic
    ? cls.declaredFields.find((each) => getterNameOf(each) === memberNameOf(selector))
    : undefined;
  if (!field || (name === 'call' && !isGetter)) return undefined;
  if (isGetter) return members.define(name, types.dynamic, (b, record) => read(b, record, field));
  return members.define(`${name}#dynamic${formatShape(shape)}`, types.dynamic, (b, record) =>
    callDynamic(b, read(b, record, field), 'method', 'call', addUntypedParameters(b, shape)),
  );
}

class RecordMembers {
  readonly #program: Program;
  readonly #class: ClassDef;

  constructor(program: Program, cls: ClassDef) {
    this.#program = program;
    this.#class = cls;
  }

  define(
    member: string,
    resultType: Type,
    result: (b: Body, record: Value) => Value,
    kind: 'plain' | 'tearOff' = 'plain',
  ): IrFunction {
    const name = `${this.#class.name}.${member}`;
    return this.#program.define({ name, kind, resultType }, (b) => {
      const type = b.types.interface(this.#class);
      const record = b.addParameter({ role: 'receiver', name: 'this', type, isCaptured: kind === 'tearOff' });
      b.return(result(b, record));
    });
  }

  equals(): IrFunction {
    const { types } = this.#program;
    return this.define('==', types.bool, (b, record) => {
      const shape = tupleOf(types, this.#class);
      const other = b.addParameter({ role: 'value', name: 'other', type: types.object });
      const operator = memberNamed(b, types.object, '==');
      const demand = (holds: Value): void => b.unless(holds, () => b.return(b.constant(false)));
      demand(b.emit(Is, {}, [other, b.typeValue(shape)]));
      const alike = b.refine(other, shape);
      for (const field of this.#class.declaredFields) {
        demand(areEqual(b, read(b, record, field), read(b, alike, field), types.object, operator));
      }
      return b.constant(true);
    });
  }

  hashCode(): IrFunction {
    const { int, object } = this.#program.types;
    const { fields } = this.#class;
    return this.define('hashCode', int, (b, record) =>
      fields.reduce((hash, field) => {
        const own = getMemberNamed(b, { value: read(b, record, field), type: object }, 'hashCode', int);
        return callHelper(b, '_mixHash', [hash, own]);
      }, b.constant(fields.length)),
    );
  }

  text(): IrFunction {
    return this.define('toString', this.#program.types.string, (b, record) => {
      const join = (left: Value, right: Value): Value =>
        b.intrinsic(languageIntrinsics.concat, [left, right]);
      let text = b.constant('(');
      for (const [index, field] of this.#class.declaredFields.entries()) {
        const label = `${index > 0 ? ', ' : ''}${getterNameOf(field) === field.name ? `${field.name}: ` : ''}`;
        text = join(label === '' ? text : join(text, b.constant(label)), stringOf(b, read(b, record, field)));
      }
      return join(text, b.constant(')'));
    });
  }

  textTearOff(): IrFunction {
    const { types } = this.#program;
    const { string } = types;
    const signature = types.signature({
      bounds: [],
      positional: [],
      requiredCount: 0,
      named: [],
      result: string,
    });
    const bound = this.define(
      'toString#tearOff',
      string,
      (b, record) => b.call(this.text(), [record], string),
      'tearOff',
    );
    return this.define('toString#get', signature, (b, record) =>
      newClosure(b, bound, signature, [], [record]),
    );
  }
}

function read(b: Body, record: Value, field: Field): Value {
  return b.emit(FieldGet, { field }, [record]);
}

function getterNameOf({ name }: Field): string {
  return name.replace(/^_/, '$$');
}
