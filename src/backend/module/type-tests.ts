import type { ClassDef } from '../../ir/types/declarations.ts';
import type { Type } from '../../ir/types/type.ts';
import { withoutQuestionMark } from '../../ir/types/unions.ts';
import { memoized } from '../../support/memoized.ts';
import { Effect, type Expression } from '../js/ast.ts';
import { binary, call, literal, member, not } from '../js/build.ts';
import type { ClassSet } from '../program/reached-code.ts';
import { CLASS_PROPERTY, type SharedShape } from '../program/shapes.ts';
import { orErased, TYPE_PROPERTY } from './objects.ts';
import type { Output } from './output.ts';

/** Beyond this many `instanceof` tests, one read of a marker is quicker. */
const MOST_INSTANCEOF_TESTS = 2;

/** It may name its subject more than once, so the subject is a name or a literal. */
type Test = (subject: () => Expression) => Expression;

/** Writes each type test in the cheapest way that the classes which can arrive allow. */
export class TypeTests {
  readonly #output: Output;
  readonly #tests = new Map<ClassSet, Map<Type, Test>>();
  readonly #markers = new Map<ClassDef, string>();
  readonly #carriers = new Map<ClassSet, boolean>();

  constructor(output: Output) {
    this.#output = output;
  }

  /** For a type that the class of a value decides. */
  byClass(subject: () => Expression, arriving: ClassSet, type: Type): Expression {
    const known = memoized(this.#tests, arriving, () => new Map());
    return memoized(known, type, () => this.#plan(arriving, type))(subject);
  }

  /** For any run-time type. `descriptor` is the subject's, if that has been read. */
  byType(
    subject: () => Expression,
    arriving: ClassSet,
    type: Expression,
    descriptor?: Expression,
  ): Expression {
    const { runtime } = this.#output;
    if (!descriptor && !this.#allCarryTypes(arriving)) return runtime.call('isInstance', [subject(), type]);
    return runtime.call('isSubtype', [descriptor ?? this.descriptorOf(subject(), arriving), type]);
  }

  /** Reading the property here, not in a helper, gives V8 feedback by site. */
  descriptorOf(subject: Expression, arriving: ClassSet): Expression {
    if (this.#allCarryTypes(arriving))
      return orErased(this.#output, arriving, member(subject, TYPE_PROPERTY));
    return this.#output.runtime.call('testedTypeOf', [subject]);
  }

  /** Whether the subject has one of these native classes. */
  native(subject: Expression, classes: readonly ClassDef[]): Expression {
    const { module, runtime } = this.#output;
    const { core } = module.types;
    const typeIs = (word: string): Expression =>
      binary('===', { kind: 'unary', operator: 'typeof', operand: subject }, literal(word));
    const isAnyNumber = classes.includes(core.int) && classes.includes(core.double);
    const tests = classes.flatMap((cls): Expression | [] => {
      if (cls === core.Null) return binary('===', subject, literal(null));
      if (cls === core.bool) return typeIs('boolean');
      if (cls === core.String) return typeIs('string');
      if (cls === core.Function) return typeIs('function');
      if (cls === core.Type) return binary('instanceof', subject, runtime.reference('RuntimeType'));
      if (cls === core.List)
        return call(member(runtime.reference('Array'), 'isArray'), [subject], Effect.none);
      if (isAnyNumber) return cls === core.int ? typeIs('number') : [];
      const isWhole = binary(
        '===',
        call(member(runtime.reference('Math'), 'floor'), [subject], Effect.none),
        subject,
      );
      return binary('&&', typeIs('number'), cls === core.int ? isWhole : not(isWhole));
    });
    return anyOf(tests);
  }

  #allCarryTypes(arriving: ClassSet): boolean {
    const { reached } = this.#output;
    return memoized(this.#carriers, arriving, () =>
      reached.live(arriving).every((cls) => reached.alwaysHasType(cls)),
    );
  }

  /** It looks only at the classes that pass, since a switch over a large family has a test for each. */
  #plan(arriving: ClassSet, type: Type): Test {
    const { module, reached } = this.#output;
    const { core } = module.types;
    const inner = withoutQuestionMark(type);
    // Every number is a `double`, but only a whole one is an `int`.
    const accepted = reached.hierarchy.classesOfType(type);
    const passes = (cls: ClassDef): boolean =>
      accepted.has(cls) && !(cls === core.double && inner === module.types.int);
    const arrives = (cls: ClassDef): boolean => arriving.has(cls) && reached.instantiated.has(cls);
    const total = reached.live(arriving).length;
    const passing = reached
      .live(accepted.size < arriving.size ? accepted : arriving)
      .filter((cls) => arrives(cls) && passes(cls));
    const isNullFailing = arrives(core.Null) && !passes(core.Null);
    if (passing.length === total || passing.length === 0) return () => literal(passing.length === total);
    if (isNullFailing && passing.length === total - 1)
      return (subject) => binary('!==', subject(), literal(null));
    const natives = passing.filter(({ isNative }) => isNative);
    const roots = new Set(this.#rootsOf(passing, inner));
    const shapes = new Set(passing.flatMap((cls) => this.#shapeToAsk(cls, inner) ?? []));
    const byShape = [...shapes].map((shape) => {
      const present = shape.members.filter(arrives);
      return this.#testOfMembers(shape, present, passes, present.length === total);
    });
    if (roots.size <= MOST_INSTANCEOF_TESTS || inner.kind !== 'Interface') {
      const classes = [...roots].map((root) => this.#output.classes.reference(root));
      return (subject) =>
        anyOf([
          this.native(subject(), natives),
          ...classes.map((cls) => binary('instanceof', subject(), cls)),
          ...byShape.map((test) => test(subject)),
        ]);
    }
    const marker = this.#markerOf(inner.class, inner);
    return (subject) => {
      const isMarked = binary('===', member(subject(), marker), literal(true));
      const isSafe = isNullFailing ? binary('!==', subject(), literal(null)) : literal(true);
      return anyOf([
        this.native(subject(), natives),
        binary('&&', isSafe, isMarked),
        ...byShape.map((test) => test(subject)),
      ]);
    };
  }

  /** The class's shared shape, unless that inherits the type for all its members. */
  #shapeToAsk(cls: ClassDef, type: Type): SharedShape | undefined {
    const shape = this.#output.shapes.of(cls);
    return shape?.base.superclassChain().includes(this.#rootOf(cls, type)) ? undefined : shape;
  }

  /** `present` are the members that can arrive. With `isAlone`, nothing else can. */
  #testOfMembers(
    shape: SharedShape,
    present: readonly ClassDef[],
    passes: (cls: ClassDef) => boolean,
    isAlone: boolean,
  ): Test {
    const indexesOf = (answer: boolean): number[] =>
      present.filter((cls) => passes(cls) === answer).map((cls) => shape.members.indexOf(cls));
    const [yes, no] = [indexesOf(true), indexesOf(false)];
    const maker = this.#output.classes.reference(shape);
    const isAmong = (index: Expression): Expression => {
      if (yes.length === 1) return binary('===', index, literal(yes[0]));
      if (no.length === 1) return binary('!==', index, literal(no[0]));
      const bits = literal(yes.reduce((mask, each) => mask | (1 << each), 0));
      return binary('===', binary('&', binary('>>', bits, index), literal(1)), literal(1));
    };
    return (subject) =>
      binary(
        '&&',
        isAlone ? literal(true) : binary('instanceof', subject(), maker),
        no.length === 0 ? literal(true) : isAmong(member(subject(), CLASS_PROPERTY)),
      );
  }

  /** The classes whose prototypes show that instances of these have the type. */
  #rootsOf(classes: readonly ClassDef[], type: Type): ClassDef[] {
    return classes
      .filter((cls) => !cls.isNative && !this.#shapeToAsk(cls, type))
      .map((cls) => this.#rootOf(cls, type));
  }

  /** The highest superclass of `cls` that still has the type. */
  #rootOf(cls: ClassDef, type: Type): ClassDef {
    const { types } = this.#output.module;
    const passes = (above: ClassDef): boolean =>
      type.kind === 'Interface' && types.supertypesOf(above).has(type.class);
    return cls.superclassChain().findLast(passes) ?? cls;
  }

  #markerOf(cls: ClassDef, type: Type): string {
    const { classes, reached } = this.#output;
    return memoized(this.#markers, cls, () => {
      const implementers = reached.live(reached.hierarchy.subtypesOf(cls));
      return classes.addMarker(cls.name, [...new Set(this.#rootsOf(implementers, type))]);
    });
  }
}

function anyOf(tests: readonly Expression[]): Expression {
  return tests.reduce((left, right) => binary('||', left, right), literal(false));
}
