/**
 * Instrumentation: counts the type tests and casts that each function runs, and reports them when `main` ends, by a
 * return or by an exception.
 *
 *                                       %n = GlobalGet tests
 *   %is = Is %x, %T        becomes      %more = Intrinsic num.add %n, 1
 *                                       GlobalSet tests %more
 *                                       %is = Is %x, %T
 *
 * The report goes to standard error, so the program's output stays as it is, and `fuzz` and `bisect` can still compare it.
 * It is made of intrinsics alone, because an earlier `shake` may have removed `print`. The new `main` calls it, so a
 * later `shake` keeps it. Put the pass first to count the tests that the source asks for, and last to count those that are left.
 */
import {
  As,
  definePass,
  type FunctionBuilder,
  type Global,
  GlobalGet,
  GlobalSet,
  Intrinsic,
  type IrFunction,
  Is,
  intrinsics,
  type ModuleBuilder,
  Rethrow,
} from 'reifold/passes';

export default definePass({
  name: 'count-tests',
  summary: 'makes the program report how many type tests each function has run',
  runOnModule(module, cx) {
    const { main } = module;
    if (!main) return cx.missed(module, "without 'main', there is no end at which to report");

    const counters = new Map<IrFunction, Global>();
    for (const fn of module.functions.values()) {
      const tests = [...fn.instructionsOf(Is), ...fn.instructionsOf(As)];
      if (tests.length === 0) continue;
      cx.rewrite(fn, 'its type tests are counted', (edit) => {
        const global = edit.declare((m) =>
          m.addGlobal(`${fn.name}#tests`, m.types.int, m.constants.primitive(0)),
        );
        for (const test of tests) {
          const count = edit.insert(test, GlobalGet, { global }, []);
          const inputs = [count, cx.constants.primitive(1)];
          const more = edit.insert(
            test,
            Intrinsic,
            { intrinsic: intrinsics['num.add'] },
            inputs,
            cx.types.int,
          );
          edit.insert(test, GlobalSet, { global }, [more]);
        }
        // Inside the rewrite, which a tool may refuse.
        counters.set(fn, global);
      });
    }
    if (counters.size === 0) return;
    cx.rewrite(main, 'the counts are reported when it ends', (edit) =>
      edit.declare((m) => m.setMain(addWrapper(m, main, addReport(m, counters)))),
    );
  },
});

function addReport(m: ModuleBuilder, counters: ReadonlyMap<IrFunction, Global>): IrFunction {
  return m.addFunction({ name: 'reportTests', resultType: m.types.void }, (b) => {
    for (const [fn, global] of counters) {
      const count = b.emit(GlobalGet, { global }, []);
      b.when(b.intrinsic(intrinsics['num.less'], [b.constant(0), count]), () => {
        const digits = b.intrinsic(intrinsics['num.toString'], [count]);
        const line = b.intrinsic(intrinsics['string.concat'], [
          b.constant(`type tests in ${fn.name}: `),
          digits,
        ]);
        b.intrinsic(intrinsics['io.log'], [line]);
      });
    }
  });
}

/** `try { main(); } finally { report(); }`. The program may call `main` itself, so that function stays as it is. */
function addWrapper(m: ModuleBuilder, main: IrFunction, report: IrFunction): IrFunction {
  const run = (b: FunctionBuilder, fn: IrFunction) => b.call(fn, [], m.types.void);
  return m.addFunction({ name: 'countedMain', resultType: m.types.void, span: main.span }, (b) => {
    const handler = b.newBlock();
    b.handler = handler;
    run(b, main);
    b.handler = undefined;
    run(b, report);
    b.return();

    const exception = b.enterHandler(handler);
    run(b, report);
    b.emit(Rethrow, {}, [exception]);
    b.unreachable();
  });
}
