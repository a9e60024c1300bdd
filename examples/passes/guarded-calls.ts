/**
 * Guarded devirtualization: where type flow finds that a receiver has one of a few classes, tests choose among direct
 * calls, which `inline` can then take.
 *
 *                                                    b0: %is = Is %shape, type(Square)
 *   %a = CallMethod Shape.area %shape     becomes        Branch %is, b1, b2
 *                                                    b1: %a.1 = Call Square.area %square
 *                                                    b2: %a.2 = Call Circle.area %circle
 *
 * Type flow sees the whole program, so the last class needs no test, and no virtual call stays as a fallback.
 */
import {
  at,
  CallMethod,
  type ClassDef,
  definePass,
  type FunctionBuilder,
  type Instruction,
  type IrFunction,
  Is,
  instanceBound,
  isRecordClass,
  type Module,
  typeFlow,
  type Value,
} from 'reifold/passes';

interface Case {
  readonly cls: ClassDef;
  readonly target: IrFunction;
}

export default definePass({
  name: 'guarded-calls',
  summary: 'turns a method call with few receiver classes into tests and direct calls',
  bestAfter: { devirtualize: 'it takes the calls that need no test' },
  options: { classes: { default: 3, summary: 'how many classes a receiver may have' } },
  runOnModule(module, cx) {
    const flow = cx.get(typeFlow);
    if (!flow.ok) return cx.missed(module, flow.reason);

    // The analysis knows nothing of the values that a rewrite makes, so all questions come first.
    const sites = [...module.functions.values()]
      .flatMap((fn) => [...fn.instructionsOf(CallMethod)])
      .map((call) => ({ call, classes: [...flow.classesOf(call.input(0))] }));

    for (const { call, classes } of sites) {
      // A call that never returns takes the code after it along.
      if (!call.block) continue;
      const cases = classes.flatMap((cls) => {
        const target = module.lookUp(cls, call.data.selector);
        return target ? { cls, target } : [];
      });
      if (new Set(cases.map(({ target }) => target)).size < 2) continue;

      if (classes.length > cx.option('classes'))
        cx.missed(call, `the receiver has ${classes.length} classes`);
      else if (!classes.every((cls) => canBeTested(cls, module)))
        cx.missed(call, 'no test tells the classes apart');
      else {
        // A test for a class also holds for its subtypes, so these must be ruled out before it.
        const depth = ({ cls }: Case): number => cx.types.supertypesOf(cls).size;
        cases.sort((a, b) => depth(b) - depth(a));
        const names = cases.map(({ cls }) => cls.name).join(' or ');
        cx.rewrite(call, `the receiver is a ${names}`, (edit) =>
          edit.expand(call, (b) => dispatch(b, call, cases)),
        );
      }
    }
  },
});

/** Numbers and records are tested by value, and after `erase` some objects no longer know their type. */
function canBeTested(cls: ClassDef, module: Module): boolean {
  return !cls.isNative && !isRecordClass(module.types, cls) && !module.isErased(cls);
}

function dispatch(b: FunctionBuilder, call: Instruction, cases: readonly Case[]): Value {
  const { cls, target } = at(cases, 0);
  const receiver = call.input(0);
  const callTarget = (): Value => {
    const refined = b.refine(receiver, instanceBound(b.types, receiver.type, cls));
    return b.call(target, [refined, ...call.inputs.slice(1)], call.type);
  };
  if (cases.length === 1) return callTarget();
  const isInstance = b.emit(Is, {}, [receiver, b.module.constants.type(b.types.rawType(cls))]);
  return b.choose(isInstance, call.type, callTarget, () => dispatch(b, call, cases.slice(1)));
}
