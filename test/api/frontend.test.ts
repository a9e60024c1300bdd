// A frontend that uses the public API alone, and nothing of the library but `print`.
import { runInNewContext } from 'node:vm';
import {
  Allocate,
  BoundsCheck,
  buildModule,
  emit,
  FieldGet,
  FieldSet,
  formatDiagnostic,
  interpret,
  intrinsics,
  NewList,
  parseIr,
  printIr,
  Rethrow,
  runPasses,
  Throw,
  Yield,
} from 'reifold';
import { describe, expect, test } from 'vitest';

function ok(result) {
  expect(result.diagnostics.map(formatDiagnostic)).toEqual([]);
  return result;
}

/** The statements of a small language, over one function's builder. */
function statements(m, b) {
  const value = (input) => (input?.kind ? input : b.constant(input));
  const apply = (name, ...inputs) => b.intrinsic(intrinsics[name], inputs.map(value));
  return {
    b,
    apply,
    print: (input) => b.call(m.libraryFunction('print'), [value(input)], m.types.void),
    list(elementType, ...elements) {
      const type = m.types.list(elementType);
      return b.emit(NewList, {}, [b.descriptor(type), ...elements.map(value)], type);
    },
    at: (list, index) =>
      apply('list.get', list, b.emit(BoundsCheck, {}, [value(index), apply('list.length', list)])),
    raise(op, input) {
      b.emit(op, {}, [value(input)]);
      b.unreachable();
    },
    attempt(body, rescue) {
      const [outer, handler, after] = [b.handler, b.newBlock(), b.newBlock()];
      b.handler = handler;
      body();
      b.handler = outer;
      b.jump(after);
      rescue(b.enterHandler(handler));
      b.continueIn(after);
    },
    repeat(condition, body) {
      const header = b.enterLoop();
      const [inside, after] = [b.newBlock(), b.newBlock()];
      b.branch(condition(), inside, after);
      b.enter(inside);
      body();
      b.jump(header);
      b.enter(after);
    },
  };
}

const programs = {
  exceptions: {
    output: ['boom', 'again boom', 'IndexError', 'true'],
    main({ apply, print, raise, attempt, list, at }, m) {
      const rethrow = (exception) => {
        print(apply('exception.value', exception));
        raise(Rethrow, exception);
      };
      attempt(
        () => attempt(() => raise(Throw, 'boom'), rethrow),
        (exception) => print(apply('string.concat', 'again ', apply('exception.value', exception))),
      );
      attempt(
        () => print(at(list(m.types.int, 1), 1)),
        (exception) => print(apply('type.toString', apply('type.of', apply('exception.value', exception)))),
      );
      attempt(
        () => print(apply('string.repeat', 'a', -1)),
        (exception) => print(apply('identical', apply('exception.value', exception), null)),
      );
    },
  },
  lists: {
    output: ['4', '0', '2', 'false', 'true'],
    main({ apply, print, list, at }, m) {
      const items = list(m.types.int, 1, 2, 3);
      apply('list.push', items, 4);
      apply('list.insert', items, 0, 0);
      apply('list.remove', items, 1, 1);
      print(apply('list.pop', items));
      print(at(items, 0));
      print(at(items, 1));
      print(apply('list.isFixedLength', items));
      apply('list.markUnmodifiable', items);
      print(apply('list.isFixedLength', items));
    },
  },
  maps: {
    output: ['1', 'null', 'true', 'b', 'two', '1'],
    main({ apply, print }) {
      const map = apply('map.new');
      apply('map.set', map, 'a', 1);
      apply('map.set', map, 'b', 'two');
      print(apply('map.get', map, 'a'));
      print(apply('map.get', map, 'c'));
      print(apply('map.delete', map, 'a'));
      print(apply('cursor.next', apply('map.keys', map)));
      print(apply('cursor.next', apply('map.values', map)));
      print(apply('map.size', map));
    },
  },
  strings: {
    output: ['"A 1.50"', '1.50', 'null'],
    main({ apply, print }) {
      const text = apply('string.concat', 'a ', apply('num.toFixed', 1.5, 2));
      print(apply('string.quote', apply('string.toUpperCase', text)));
      const match = apply('regexp.match', apply('regexp.new', '([\\d.]+)(x)?', 'g'), text, 0);
      print(apply('match.group', match, 1));
      print(apply('match.group', match, 2));
    },
  },
  generators: {
    output: ['first', '2', 'done'],
    main({ b, apply, print, repeat }, m) {
      const { types } = m;
      const channel = m.addClass('Channel');
      const field = channel.addField('current', types.dynamic, true);
      const type = types.thisType(channel);
      const produce = m.addFunction({ name: 'produce', resultType: types.object, isGenerator: true }, (b) => {
        const out = b.addParameter({ role: 'value', name: 'out', type });
        for (const item of ['first', 2]) {
          b.emit(FieldSet, { field }, [out, b.constant(item)]);
          b.emit(Yield, {}, []);
        }
      });
      const out = b.emit(Allocate, { class: channel }, [b.constant(null)], type);
      const generator = b.call(produce, [out], types.object);
      repeat(
        () => apply('generator.resume', generator),
        () => print(b.emit(FieldGet, { field }, [out])),
      );
      print('done');
    },
  },
};

describe.each(Object.entries(programs))('%s', (_name, { main, output }) => {
  test.each(['O0', 'O2'])('run at %s, on the IR, as text and as JavaScript', (level) => {
    const { module } = ok(
      buildModule({ functions: ['print'] }, (m) =>
        m.setMain(
          m.addFunction({ name: 'main', resultType: m.types.void }, (b) => main(statements(m, b), m)),
        ),
      ),
    );
    ok(runPasses(module, level, { verify: true }));
    for (const each of [module, ok(parseIr(printIr(module))).module]) {
      expect(ok(interpret(each)).output).toBe(`${output.join('\n')}\n`);
    }
    const printed = [];
    runInNewContext(ok(emit(module)).code, { console: { log: (line) => printed.push(line) } });
    expect(printed).toEqual(output);
  });
});

test('a misspelled intrinsic is reported', () => {
  const { diagnostics } = buildModule({}, (m) =>
    m.addFunction({ name: 'f', resultType: m.types.void }, (b) => b.intrinsic(intrinsics['map.make'], [])),
  );
  expect(diagnostics).toMatchObject([{ message: expect.stringContaining('is not an intrinsic') }]);
});
