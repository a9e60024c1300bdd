// Random reducible graphs, with the phis, handlers, captures and effects that a backend can get wrong.

const PRELUDE = `
global fuel: int = 12
global state: int = 1

function note(%x: int): int {
  %old = GlobalGet state
  %sum: int = Intrinsic num.add %old, %x
  %new: int = Intrinsic num.remainder %sum, 97
  GlobalSet state %new
  %text = Intrinsic num.toString %x
  Intrinsic io.print %text
  Return %new
}

function risky(%x: int): int {
b0:
  %y: int = Call note %x
  %rest: int = Intrinsic num.remainder %y, 3
  %fails = Intrinsic identical %rest, 0
  Branch %fails, b1, b2
b1:
  Throw %y
  Unreachable
b2:
  Return %y
}

function more(): bool {
  %old = GlobalGet fuel
  %new: int = Intrinsic num.subtract %old, 1
  GlobalSet fuel %new
  %more = Intrinsic num.greater %new, 0
  Return %more
}

function main(): void {
b0:
  %closures: List<dynamic> = NewList descriptor(List<dynamic>)
  %result: int = Call subject %closures, 5, 7
  Guard b1, b2
b1:
  Call note %result
  Jump b3
b2:
  %exception = Catch
  Jump b3
b3:
  %i: int = Phi b1: 0, b2: 0, b4: %next
  %length = Intrinsic list.length %closures
  %more = Intrinsic num.less %i, %length
  Branch %more, b4, b5
b4:
  %closure: int Function() = Intrinsic list.get %closures, %i
  %captured: int = CallClosure () %closure
  Call note %captured
  %next: int = Intrinsic num.add %i, 1
  Jump b3
b5:
  Return null
}
`;

type Kind = 'int' | 'bool' | 'int?';
type Scope = Record<Kind, string[]>;
type Pick = (bound: number) => number;

interface Node {
  readonly from: number[];
  readonly to: number[];
  end: 'Return' | 'Jump' | 'Branch' | 'Guard';
  isHandler: boolean;
  /** The block and those that dominate it. */
  above: number[];
}

function randomGraph(pick: Pick): Node[] {
  const nodes: Node[] = [];
  const add = (isHandler = false) =>
    nodes.push({ from: [], to: [], end: 'Return', isHandler, above: [] }) - 1;
  const size = 3 + pick(22);
  const waiting = [add()];
  const sealed = new Set<number>();
  for (let id = waiting.pop(); id !== undefined; id = waiting.pop()) {
    const node = nodes[id];
    const sides = node.from.map((from) => nodes[from].above);
    node.above = [...(sides[0] ?? []).filter((each) => sides.every((side) => side.includes(each))), id];
    const link = (to: number) => {
      node.to.push(to);
      nodes[to].from.push(id);
    };
    const forward = (isHandler: boolean) => {
      const known = waiting.filter(
        (each) => nodes[each].isHandler === isHandler && !sealed.has(each) && !node.to.includes(each),
      );
      if (known.length > 0 && pick(3) > 0) return known[known.length - 1 - pick(Math.min(2, known.length))];
      waiting.splice(pick(4) === 0 ? pick(waiting.length + 1) : waiting.length, 0, add(isHandler));
      return nodes.length - 1;
    };
    const headers = node.above.filter((each) => each > 0 && !sealed.has(each) && !nodes[each].isHandler);
    const choice = nodes.length > size ? (waiting.length > 0 ? 1 : 0) : 1 + pick(9);
    if (choice === 0 || (choice === 1 && pick(4) === 0)) continue;
    node.end = choice <= 2 ? 'Jump' : choice <= 7 ? 'Branch' : 'Guard';
    if (node.end === 'Guard') {
      const handler = forward(true);
      waiting.push(add());
      sealed.add(nodes.length - 1);
      link(nodes.length - 1);
      link(handler);
      continue;
    }
    if (choice >= 6 && headers.length > 0) link(headers[pick(headers.length)]);
    else if (node.end === 'Branch') link(forward(false));
    link(forward(false));
  }
  return nodes;
}

export function randomModule(pick: Pick): string {
  const nodes = randomGraph(pick);
  const closures: string[] = [];
  const constants: Scope = { int: ['1', '2', '3'], bool: ['true', 'false'], 'int?': ['null', '4'] };
  const defined = nodes.map((): Scope => ({ int: [], bool: [], 'int?': [] }));
  const unguarded = new Map<number, string>();
  defined[0].int.push('%a', '%b');
  let count = 0;
  const choose = (id: number, kind: Kind) => {
    const values = nodes[id].above.flatMap((each) => defined[each][kind]);
    if (values.length === 0 || pick(8) === 0) return constants[kind][pick(constants[kind].length)];
    return values[values.length - 1 - pick(pick(2) === 0 ? values.length : Math.min(2, values.length))];
  };
  const define = (id: number, kind: Kind) => {
    defined[id][kind].push(`%v${++count}`);
    return `%v${count}: ${kind}`;
  };
  const phis = nodes.map((): [string, Kind][] => []);
  const bodies = nodes.map((): string[] => []);
  const byDepth = [...nodes.keys()].sort((a, b) => nodes[a].above.length - nodes[b].above.length);
  for (const id of byDepth) {
    const { from, to, end, isHandler, above } = nodes[id];
    const lines = bodies[id];
    const int = () => choose(id, 'int');
    const assign = (kind: Kind, text: string) => lines.push(`${define(id, kind)} = ${text}`);
    const result = unguarded.get(id);
    if (result) defined[id].int.push(result);
    for (let left = from.length > 1 ? pick(4) : 0; left > 0; left--) {
      const kind = (['int', 'int', 'int', 'bool', 'int?'] as const)[pick(5)];
      phis[id].push([define(id, kind), kind]);
    }
    if (isHandler) lines.push(`%e${id} = Catch`);
    const mayThrow = end !== 'Guard';
    for (let left = pick(2) * pick(6); left > 0; left--) {
      const choice = pick(10);
      if (choice < 2) assign('int', `Intrinsic num.${['add', 'subtract'][choice]} ${int()}, ${int()}`);
      else if (choice === 2) assign('int', `Intrinsic int.${['and', 'xor'][pick(2)]} ${int()}, ${int()}`);
      else if (choice === 3) assign('int', 'GlobalGet state');
      else if (choice === 4) lines.push(`GlobalSet state ${int()}`);
      else if (choice === 5) assign('bool', `Intrinsic num.less ${int()}, ${int()}`);
      else if (choice === 6) assign('bool', `Intrinsic identical ${choose(id, 'int?')}, null`);
      else if (choice === 7) {
        const name = `subject#${closures.length}`;
        closures.push(`closure function ${name}(captured %x: int): int {\n  Return %x\n}`);
        lines.push(`%c${closures.length} = Closure ${name} null, ${int()}`);
        lines.push(`Intrinsic list.push %closures, %c${closures.length}`);
      } else if (mayThrow) assign('int', `Call note ${int()}`);
    }
    if (end === 'Guard') {
      lines.push(`%g${id}: int = Call risky ${int()}`);
      unguarded.set(to[0], `%g${id}`);
    } else if (end === 'Branch' && above.includes(to[0])) assign('bool', 'Call more');
    else if (end === 'Branch' && pick(3) > 0) assign('bool', `Intrinsic num.less ${int()}, ${int()}`);
    const targets = to.map((each) => `b${each}`);
    const test = above.includes(to[0]) ? `%v${count}` : choose(id, 'bool');
    lines.push(`${end} ${{ Return: [int()], Branch: [test, ...targets] }[end] ?? targets}`);
  }
  const blocks = nodes.flatMap(({ from }, id) => [
    `b${id}:`,
    ...phis[id].map(
      ([name, kind]) => `${name} = Phi ${from.map((each) => `b${each}: ${choose(each, kind)}`)}`,
    ),
    ...bodies[id],
  ]);
  const subject = `function subject(%closures: List<dynamic>, %a: int, %b: int): int {\n${blocks.join('\n')}\n}`;
  return [PRELUDE, subject, ...closures].join('\n');
}
