import { Allocate, definePass, formatDiagnostic, interpret, lower, printIr, runPasses } from 'reifold';
import { describe, expect, test } from 'vitest';

const BOXES = `
class Unmade {}
class Box<T> {
  final unread = 'never read';
  T item;
  Box(this.item);
}
@pragma('reifold:never-inline')
Object? open(Box box, Object? Function(Object?) f) => f(box.item);
bool never() => false;
void main() {
  if (never()) print(Unmade());
  final box = Box<int>(1);
  print(open(box, (x) => x is Unmade));
  print(open(Box<String>('two'), (x) => x));
}`;

function ok(result) {
  expect(result.diagnostics.map(formatDiagnostic)).toEqual([]);
  return result;
}

const names = (fields) => fields.map(({ name }) => name);

function redeclare(module, change) {
  const pass = definePass({
    name: 'change',
    runOnModule: (_, cx) => void cx.rewrite(module, 'a test', (edit) => change(edit)),
  });
  return runPasses(module, 'change', { passes: [pass] });
}

describe('declarations', () => {
  test('the passes change the module, and no class, field or type variable', () => {
    const { module } = ok(lower(BOXES));
    for (const cls of module.allClasses()) {
      const fields = module.fieldsOf(cls);
      for (const each of [cls, fields, ...fields, ...cls.typeParameters]) Object.freeze(each);
    }
    const [box, unmade] = ['Box', 'Unmade'].map((name) => module.classes.get(name));
    const state = () => ({
      fields: names(module.fieldsOf(box)),
      erased: [box, box.typeParameters[0]].map((each) => module.isErased(each)),
      isAbstract: module.isAbstract(unmade),
    });
    expect(state()).toEqual({ fields: ['unread', 'item'], erased: [false, false], isAbstract: false });
    ok(runPasses(module, 'O2', { verify: true }));
    expect(state()).toEqual({ fields: ['item'], erased: [true, true], isAbstract: true });
    expect(ok(interpret(module)).output).toBe('false\ntwo\n');
  });

  test('a pass adds a field through the module', () => {
    const { module } = ok(lower(BOXES));
    const box = module.classes.get('Box');
    const allocations = [...module.functions.values()]
      .flatMap((fn) => [...fn.instructionsOf(Allocate)])
      .filter(({ data }) => data.class === box);
    ok(
      redeclare(module, (edit) => {
        edit.redeclare(() => module.addField(box, 'count', module.types.int, true));
        for (const each of allocations)
          edit.replaceWith(
            each,
            Allocate,
            each.data,
            [...each.inputs, module.constants.primitive(0)],
            each.type,
          );
      }),
    );
    expect(printIr(module)).toContain('  var item: T\n  var count: int\n');
  });

  test('a declaration reads its present state from the module, and cannot change it', () => {
    const { module } = ok(lower(BOXES));
    const box = module.classes.get('Box');
    ok(runPasses(module, 'O2'));
    expect([names(box.fields), names(box.allFields())]).toEqual([['item'], ['item']]);
    expect([box.isAbstract, box.typeParameters[0].isErased]).toEqual([false, true]);
    expect(() => Object.assign(box, { isAbstract: true })).toThrow(TypeError);
  });

  test('the fields of a record class are fixed', () => {
    const { module } = ok(lower('void main() { print((1, 2)); }'));
    const record = [...module.classes.values()].find(
      (cls) => cls.superclass.class === module.types.core.Record,
    );
    const result = redeclare(module, (edit) =>
      edit.redeclare(() => module.setFields(record, module.fieldsOf(record).toReversed())),
    );
    expect(result.diagnostics.map(formatDiagnostic).join()).toContain('make its type, so they cannot change');
  });
});

test('a function has the name that the source gives it, whatever the IR calls it', () => {
  const { module } = ok(
    lower(`
      mixin Runs { void run() {} }
      class Box<T> with Runs {
        T? item;
        Box.size();
        int size() => 0;
        set first(T value) {}
      }
      extension on int { int get twice => this * 2; }
      void main() {
        final Box<Object> box = Box<int>.size();
        box..item = 1..first = 2..run();
        print([box.size, 1.twice]);
      }`),
  );
  const sourceNames = Object.fromEntries([...module.functions].map(([name, fn]) => [name, fn.sourceName]));
  expect(sourceNames).toMatchObject({
    'Box&Runs.run': 'Runs.run',
    'Box.new.size': 'Box.size',
    'Box.size#tearOff': 'Box.size',
    'Box.item=#checked': 'Box.item=',
    'Box.first=#checked': 'Box.first=',
    'extension&1.twice': 'extension.twice',
  });
});
