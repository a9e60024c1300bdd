import type { Operation } from './scope.ts';
import * as types from './types.ts';

type Row = readonly [template: string, result: types.Type, ...parameters: types.Type[]];

/** The operators and library members that programs use, in groups that are taken or left together. */
export function libraryGroups(): Operation[][] {
  const { list, iterable, set, map, tag, signature, nullable } = types;
  const [int, double, num, bool] = [types.int(), types.double(), types.num(), types.bool()];
  const [string, top] = [types.string(), types.top()];
  const [E, R, C] = [types.variable('E'), types.variable('R'), types.variable('C')];
  C.bound = types.comparable(C);
  const on = (receiver: types.Type | undefined, ...rows: Row[]): Operation[] =>
    rows.map(([template, result, ...parameters]) => ({
      variables: [E, R],
      receiver,
      template,
      result,
      parameters,
    }));
  const binary = (operators: string, result: types.Type, operand: types.Type): Operation[] =>
    operators.split(' ').flatMap((each) => on(operand, [`(@ ${each} #0)`, result, operand]));
  const unary = (receiver: types.Type, result: types.Type, templates: string): Operation[] =>
    templates.split('; ').flatMap((template) => on(receiver, [template, result]));

  // No product grows without end, and no `%` is by 0: a type test on an `int` that is NaN is unspecified.
  return [
    [...binary('+ - + -', int, int), ...binary('< <= > >= == !=', bool, int)],
    [
      ...on(int, ['(@ ~/ #0)', int, int], ['(@ % (#0 | 1))', int, int]),
      ...unary(
        int,
        int,
        '(-@); @.abs(); @.sign; (@ % 3); (@ % -4); (@ ~/ 2); (@ * 0); (@ * -1); (@ * 65537)',
      ),
      ...on(int, ['(@ * #0).remainder(1000003)', int, int], ['(1 / @)', double], ['@.isNegative', bool]),
    ],
    [
      ...binary('& | ^ << >> >>>', int, int),
      ...unary(int, int, '(~@); (@ & 3); (@ >> 1); (@ >>> 30); (@ << 31); (@ | 0); @.toSigned(8)'),
    ],
    [
      ...binary('+ - * /', double, double),
      ...binary('< >= ==', bool, num),
      ...on(num, ['(@ + #0)', num, num], ['@.compareTo(#0)', int, num], ['@.toDouble()', double]),
      ...unary(num, int, '@.floor(); @.toInt(); @.round()'),
    ],
    [
      ...on(
        string,
        ['@.length', int],
        ['@.codeUnitAt(#0)', int, int],
        ["(@ + 'x')", string],
        ['(@ == #0)', bool, string],
      ),
      ...on(undefined, ["'<${#0}>'", string, nullable(num)], ['text(#0, 1)', string, top]),
    ],
    on(
      list(E),
      ['@[0]', E],
      ['@[#0]', E, int],
      ['(@[0] = #0)', E, E],
      ['(@[#0] = #1)', E, int, E],
      ['@.length', int],
      ['(@..add(#0))', list(E), E],
      ['@.removeLast()', E],
    ),
    on(
      list(E),
      ['(@..clear())', list(E)],
      ['(@..insert(0, #0))', list(E), E],
      ['@.sublist(0)', list(E)],
      ['@.reversed', iterable(E)],
      ['@.last', E],
    ),
    on(
      undefined,
      ['List<%E>.filled(2, #0)', list(E), E],
      ['List<%E>.generate(3, #0)', list(E), signature([int], E)],
      ['List<%E>.unmodifiable(#0)', list(E), iterable(E)],
      ['<%E>[...#0, if (#1) #2]', list(E), list(E), bool, E],
    ),
    on(
      iterable(E),
      ['@.map<%R>(#0)', iterable(R), signature([E], R)],
      ['@.where(#0)', iterable(E), signature([E], bool)],
      ['@.take(2)', iterable(E)],
      ['@.toList()', list(E)],
      ['@.first', E],
      ['@.length', int],
      ['@.fold<%R>(#0, #1)', R, R, signature([R, E], R)],
    ),
    on(
      iterable(E),
      ['@.whereType<%R>()', iterable(R)],
      ['@.cast<%R>()', iterable(R)],
      ['@.reduce(#0)', E, signature([E, E], E)],
      ['@.toSet()', set(E)],
    ),
    [
      ...on(set(E), ['@.add(#0)', bool, E], ['@.contains(#0)', bool, E]),
      ...on(map(E, R), ['@[#0]', nullable(R), E], ['(@[#0] = #1)', R, E, R], ['@.values', iterable(R)]),
      ...on(map(E, R), ['@.putIfAbsent(#0, #1)', R, E, signature([], R)], ['@.keys', iterable(E)]),
    ],
    on(
      tag(E),
      ['@.has(#0)', bool, top],
      ['@.cast(#0)', E, E],
      ['@.empty()', list(E)],
      ['@.wrap()', tag(list(E))],
    ),
    on(types.pair(E, R), ['@.$1', E], ['@.$2', R]),
    [
      ...on(signature([E], R), ['@(#0)', R, E], ['@.call(#0)', R, E]),
      ...on(signature([], R), ['@()', R]),
      ...on(signature([E, E], R), ['@(#0, #1)', R, E, E]),
    ],
    [
      {
        variables: [C],
        receiver: types.comparable(C),
        template: '@.compareTo(#0)',
        result: int,
        parameters: [C],
      },
    ],
  ];
}
