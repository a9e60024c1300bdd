import type { Constant, Primitive } from '../../ir/constants.ts';
import { ListRestriction } from '../../ir/intrinsics/lists.ts';
import type { Global } from '../../ir/module.ts';
import { memoized } from '../../support/memoized.ts';
import { Effect, type Expression, type Name, type Statement, Variable } from '../js/ast.ts';
import { array, call, declareConstant, literal, member, name } from '../js/build.ts';
import { identifierFor } from '../js/names.ts';
import { allocate, newList, tagClosure } from './objects.ts';
import type { Output } from './output.ts';

/** A longer string is written once, however often inlining has copied its uses. */
const LONGEST_INLINE_STRING = 80;

function isLongString(value: Primitive): boolean {
  return typeof value === 'string' && value.length > LONGEST_INLINE_STRING;
}

/** A table of so many strings is written as one. */
const FEWEST_PACKED = 100;

/** `"a b c".split(" ")`, which spares each element its quotation marks. */
function packedStrings(elements: readonly Expression[]): Expression | undefined {
  const texts = elements.flatMap((each) =>
    each.kind === 'literal' && typeof each.value === 'string' ? each.value : [],
  );
  if (texts.length < FEWEST_PACKED || texts.length < elements.length) return undefined;
  const separator = [...' ,;|~^#@'].find((each) => !texts.some((text) => text.includes(each)));
  if (separator === undefined) return undefined;
  return call(member(literal(texts.join(separator)), 'split'), [literal(separator)], Effect.none);
}

/** The constants that are objects or long strings, each declared after its parts, and the module's variables. */
export class ConstantPool {
  readonly constants: Statement[] = [];
  readonly globals: Statement[] = [];
  readonly #output: Output;
  readonly #declared = new Map<Constant, Expression>();
  readonly #globals = new Map<Global, Name>();

  constructor(output: Output) {
    this.#output = output;
  }

  reference(root: Constant): Expression {
    const pending: Constant[] = [];
    for (let next = root; ; next = pending.pop() ?? root) {
      const known = this.#known(next);
      if (known && pending.length === 0) return known;
      if (known) continue;
      const missing = next.parts.filter((part) => !this.#known(part));
      if (missing.length === 0) this.#declare(next);
      else for (const constant of [next, ...missing.reverse()]) pending.push(constant);
    }
  }

  global(global: Global): Name {
    return memoized(this.#globals, global, () => {
      const variable = new Variable(identifierFor(global.name));
      variable.effect = Effect.reads;
      this.globals.push({ kind: 'assign', variable, value: this.reference(global.initial), declares: 'let' });
      return name(variable);
    });
  }

  #known(constant: Constant): Expression | undefined {
    const { info } = constant;
    if (info.kind === 'primitive' && !isLongString(info.value)) return literal(info.value);
    if (info.kind === 'unset') return literal(undefined);
    if (info.kind === 'type' || info.kind === 'descriptor') return this.#output.types.reference(info.value);
    return this.#declared.get(constant);
  }

  #declare(constant: Constant): void {
    const [hint, value] = this.#construct(constant);
    const variable = new Variable(identifierFor(hint));
    if (value.kind !== 'name') this.constants.push(declareConstant(variable, value));
    this.#declared.set(constant, value.kind === 'name' ? value : name(variable));
  }

  #construct(constant: Constant): [hint: string, value: Expression] {
    const output = this.#output;
    const { runtime, types } = output;
    const { info } = constant;
    const parts = constant.parts.map((part) => this.reference(part));
    const type = (): Expression => types.reference(constant.type);
    switch (info.kind) {
      case 'primitive':
        return ['text', literal(info.value)];
      case 'instance': {
        const cls = info.instanceType.class;
        return [`const${identifierFor(cls.name)}`, allocate(output, cls, type, parts)];
      }
      case 'closure': {
        const defaults = (): Expression[] => info.defaults.map((each) => types.reference(each));
        const closure = output.functions.closureWithoutCaptures(info.function);
        const tagged = tagClosure(output, info.function, closure, {
          signature: type,
          defaults,
          captures: [],
        });
        return [`${info.function.name}#closure`, tagged];
      }
      case 'instantiation': {
        const typeArguments = info.typeArguments.map((each) => types.reference(each));
        return ['instantiation', runtime.call('instantiate', [...parts, ...typeArguments])];
      }
      default: {
        const flags = literal(ListRestriction.unmodifiable);
        return [
          'constList',
          runtime.call('constantList', [newList(output, type, packedStrings(parts) ?? array(parts)), flags]),
        ];
      }
    }
  }
}
