// The built package has the precompiled library, and the source that the other tests import has none.
import { lower, printIr } from 'reifold';
import { expect, test } from 'vitest';
import { printModule } from '../../src/ir/text/index.ts';
import { compile, read, root } from '../support/compile.ts';

/** Without what follows from the order of the functions: the numbers of constants and of namesakes. */
function declarationsIn(text) {
  const plain = text.replace(/\.\d+\b|(?<=@)\d+\b| of \S+?( as \w+)?(?=[,) ])/g, '');
  return plain
    .split(/\n(?=[^\s}b])/)
    .map((each) =>
      /^(\w+ )*(class|extend) /.test(each) ? each.trim().split('\n').sort().join('\n') : each.trim(),
    )
    .sort();
}

/** What stack traces and source maps show, and the text form leaves out. */
function placesIn(module) {
  const place = (span) => span && [span.file.path, span.start, span.end, span.focus].join();
  return Object.fromEntries(
    [...module.functions].map(([name, fn]) => [
      name,
      [fn.sourceName, fn.isHiddenInTraces, ...[fn, ...fn.instructions()].map(({ span }) => place(span))],
    ]),
  );
}

const SOURCES = {
  'an app': read(`${root}test/programs/apps-full/markdown_html.dart`),
  'streams and URIs': `import 'dart:convert';
    void main() async {
      await for (final line in Stream.value(Uri.parse('a/b').pathSegments).map(jsonEncode)) print(line);
    }`,
  'a list of its own': `import 'dart:collection';
    class Ones with ListMixin<int> {
      int length = 2;
      int operator [](int index) => 1;
      void operator []=(int index, int value) {}
    }
    void main() => print([Uri(pathSegments: ['a']).pathSegments, ...Ones(), Ones().join()]);`,
  "the platform's names": `import 'dart:math' as math;
    import 'dart:developer' as developer;
    class Point { final int x = 1; }
    class StringBuffer { String toString() => 'mine'; }
    class Duration { static const zero = 0; }
    int max(int a, int b) => a;
    void log(String text) => developer.log(text);
    void core() => log('core');
    void main() {
      core();
      print([Point().x, math.Point(1, 2).x, StringBuffer(), max, math.max, math.log(1), Stopwatch().elapsed, (1, 2)]);
    }`,
};

test.each(Object.entries(SOURCES))(
  'the precompiled library is what its source lowers to, in a program with %s',
  (_, source) => {
    const fromSource = compile(source, { passes: 'O0' });
    const { module } = lower(source);
    expect(declarationsIn(printIr(module))).toEqual(declarationsIn(printModule(fromSource)));
    expect(placesIn(module)).toEqual(placesIn(fromSource));
  },
);
