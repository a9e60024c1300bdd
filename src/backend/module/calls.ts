import type { IrFunction } from '../../ir/function.ts';
import { argumentCount, type Selector } from '../../ir/selector.ts';
import { at } from '../../support/fault.ts';
import { memoized } from '../../support/memoized.ts';
import { type Expression, type Statement, type TopLevel, Variable } from '../js/ast.ts';
import { call, callable, member, name } from '../js/build.ts';
import { identifierFor } from '../js/names.ts';
import type { Route, SharedSlot, Slot } from '../program/members.ts';
import type { ClassSet } from '../program/reached-code.ts';
import { CLASS_PROPERTY, MOST_POLYMORPHIC } from '../program/shapes.ts';
import { THIS } from './class-table.ts';
import type { Output } from './output.ts';

/** Writes calls of functions and methods, and the dispatchers that native receivers need. */
export class Calls {
  readonly dispatchers: TopLevel[][] = [];
  readonly #output: Output;
  readonly #byKey = new Map<Selector, Map<string, Expression>>();

  constructor(output: Output) {
    this.#output = output;
  }

  /** A call of exactly `fn`. `receivers` are the classes that its receiver can have, if they are known. */
  direct(fn: IrFunction, inputs: readonly Expression[], receivers?: ClassSet): Expression {
    const { classes, functions, members, reached, shapes } = this.#output;
    const home = members.homeOf(fn);
    const [receiver, ...rest] = inputs;
    if (!home || !receiver) return call(functions.reference(fn), inputs);
    functions.need(fn);
    const live = receivers && reached.live(receivers);
    const shapeCount = new Set(live?.map((cls) => shapes.of(cls) ?? cls)).size;
    if (live && shapeCount <= MOST_POLYMORPHIC && members.isFinalFor(home, live)) {
      return call(member(receiver, home.name), rest);
    }
    const method = member(member(classes.reference(home.owner), 'prototype'), home.name);
    return call(member(method, 'call'), inputs);
  }

  method(
    selector: Selector,
    receivers: ClassSet,
    receiver: Expression,
    rest: readonly Expression[],
  ): Expression {
    const route = this.#output.members.routeOf(selector, receivers);
    if (route.cases.size === 0) return this.#otherwise(selector, route, receiver, rest);
    const targets = [...route.cases].map(([fn, classes]) => [fn.name, classes.map((cls) => cls.name)]);
    const key = JSON.stringify([targets, route.otherwise === 'property' ? null : route.otherwise.name]);
    const known = memoized(this.#byKey, selector, () => new Map());
    return call(
      memoized(known, key, () => this.#addDispatcher(selector, route)),
      [receiver, ...rest],
    );
  }

  /** Fills a slot: with its target, if that lives there, or else with a method that passes the call on. */
  fill(slot: Slot): void {
    const { classes, functions, members } = this.#output;
    if (members.homeOf(slot.target) === slot) {
      functions.need(slot.target);
      return;
    }
    const parameters = parametersAfterReceiver(slot.target);
    const value = this.direct(slot.target, [THIS, ...parameters.map(name)]);
    classes.addMethod(slot.owner, { name: slot.name, ...callable(parameters, [{ kind: 'return', value }]) });
  }

  fillShared({ shape, name: property, cases }: SharedSlot): void {
    const parameters = parametersAfterReceiver(at([...cases.keys()], 0));
    const arms = [...cases]
      .sort(([, a], [, b]) => a.length - b.length)
      .map(([target, classes]) => ({
        labels: classes.map((cls) => shape.members.indexOf(cls)),
        result: this.direct(target, [THIS, ...parameters.map(name)]),
      }));
    const otherwise = at(arms, arms.length - 1).result;
    const body: Statement =
      arms.length > 1
        ? { kind: 'switch', value: member(THIS, CLASS_PROPERTY), arms: arms.slice(0, -1), otherwise }
        : { kind: 'return', value: otherwise };
    this.#output.classes.addMethod(shape, { name: property, ...callable(parameters, [body]) });
  }

  #otherwise(
    selector: Selector,
    { otherwise }: Route,
    receiver: Expression,
    rest: readonly Expression[],
  ): Expression {
    if (otherwise !== 'property') return this.direct(otherwise, [receiver, ...rest]);
    return call(member(receiver, this.#output.members.selectorName(selector)), rest);
  }

  #addDispatcher(selector: Selector, route: Route): Expression {
    const { members, tests } = this.#output;
    const receiver = new Variable('receiver');
    const parameters = Array.from({ length: argumentCount(selector.shape) }, () => new Variable('a'));
    const rest = parameters.map(name);
    const body = [...route.cases].map(
      ([fn, classes]): Statement => ({
        kind: 'if',
        test: tests.native(name(receiver), classes),
        yes: [{ kind: 'return', value: this.direct(fn, [name(receiver), ...rest]) }],
        no: [],
      }),
    );
    body.push({ kind: 'return', value: this.#otherwise(selector, route, name(receiver), rest) });
    const variable = new Variable(`$${members.selectorName(selector)}`);
    this.dispatchers.push([
      { kind: 'function', variable, callable: callable([receiver, ...parameters], body) },
    ]);
    return name(variable);
  }
}

function parametersAfterReceiver({ parameters }: IrFunction): Variable[] {
  return parameters.slice(1).map((each) => new Variable(identifierFor(each.name ?? 'a')));
}
