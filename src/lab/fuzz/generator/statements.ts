import { arithmetic, comparison } from './arithmetic.ts';
import { anyType, freshVariables, nearby } from './choose-types.ts';
import { anyCall, assignment, exactly, expression, typeTest, untyped } from './expressions.ts';
import { deeper, type Local, type Operation, type Production, produce, type Scope } from './scope.ts';
import * as types from './types.ts';
import { spell, type Type, type Variable } from './types.ts';
import { freshLocals, simpleValue, spellLocals } from './values.ts';

const shallow = (scope: Scope): Scope => ({ ...scope, depth: scope.random.between(1, 2) });
const value = (scope: Scope, type: Type): string => expression(shallow(scope), type);
const condition = (scope: Scope): string => value(scope, types.bool());

/** Statements, each on lines of its own. `last` sees the variables that they declare. */
export function block(outer: Scope, count: number, last?: (scope: Scope) => string): string {
  const { random, program } = outer;
  let scope = outer;
  const lines: string[] = [];
  for (let index = 0; index < count; index++) {
    if (random.chance(0.3)) {
      const local = { name: program.freshName('v'), type: anyType(scope), isMutable: random.chance(0.7) };
      const initial = random.chance(0.6) ? simpleValue(scope, local.type) : value(scope, local.type);
      const isLate = program.emphasisOn('late') > 0 && random.chance(0.1);
      lines.push(`${isLate ? 'late ' : ''}${spellLocals([local])} = ${initial};`);
      scope = { ...scope, locals: [...scope.locals, local] };
    } else if (scope.depth > 1 && random.chance(0.04 * program.emphasisOn('local function'))) {
      const header = freshHeader(scope, program.freshName('local'));
      lines.push(functionText(deeper(scope), header));
      scope = { ...scope, operations: [...scope.operations, operationOf(header)] };
    } else {
      const text = statement(scope);
      lines.push(!scope.returns && scope.depth > 1 ? `try {\n${text}\n} catch (e) { show(e); }` : text);
    }
  }
  return [...lines, ...(last ? [last(scope)] : [])].join('\n');
}

export interface Header {
  readonly name: string;
  readonly variables: readonly Variable[];
  readonly parameters: readonly Type[];
  readonly result: Type;
  /** An `int` that callers may leave out. */
  readonly extra: 'optional' | 'named' | undefined;
}

export function freshHeader(scope: Scope, name: string): Header {
  const { random } = scope;
  const variables = random.chance(0.5) ? freshVariables(scope, 2, scope.variables) : [];
  const inside = { ...scope, locals: [], variables: [...scope.variables, ...variables] };
  const parameters = [
    ...variables.filter((each) => !each.isPhantom),
    ...random.several(0, 2, () => anyType(inside)),
  ];
  const extra = random.chance(0.2) ? random.pick(['optional', 'named'] as const) : undefined;
  return { name, variables, parameters, result: anyType(inside), extra };
}

/** A call that leaves the extra parameter out, or else passes it. */
export function operationOf(header: Header, receiver?: types.Named, passesExtra = false): Operation {
  const { name, variables, result, extra } = header;
  const parameters = passesExtra ? [...header.parameters, types.int()] : header.parameters;
  const holes = parameters.map((_, index) =>
    index === header.parameters.length && extra === 'named' ? `extra: #${index}` : `#${index}`,
  );
  const typeHoles = variables.length > 0 ? `<${variables.map((each) => `%${each.name}`).join(', ')}>` : '';
  const callee = `${receiver ? '@.' : ''}${name}${typeHoles}`;
  return {
    variables: [...(receiver?.arguments.filter((each) => each.kind === 'variable') ?? []), ...variables],
    receiver,
    parameters,
    result,
    template: `${callee}(${holes.join(', ')})`,
    tearOff: passesExtra ? undefined : callee,
  };
}

export function functionText(
  scope: Scope,
  header: Header,
  { isCovariant = false, callsSuper = false } = {},
): string {
  const { random } = scope;
  const { name, variables, result, extra } = header;
  const parameters = freshLocals(scope, header.parameters);
  const declared = parameters.map((each) => `${isCovariant ? 'covariant ' : ''}${spellLocals([each])}`);
  const optional = `int extra = ${random.between(0, 9)}`;
  if (extra) declared.push(extra === 'named' ? `{${optional}}` : `[${optional}]`);
  const inside: Scope = {
    ...scope,
    locals: [...scope.locals, ...parameters, ...(extra ? [{ name: 'extra', type: types.int() }] : [])],
    variables: [...scope.variables, ...variables],
    returns: result,
    loops: [],
  };
  const inherited = `super.${name}${types.spellArguments(variables)}(${parameters.map((each) => each.name).join(', ')})`;
  const finish = (last: Scope): string => `return ${callsSuper ? inherited : value(last, result)};`;
  const body = block(inside, random.pick([0, 0, 1, 2, 3]), finish);
  // It may be torn off, and reach itself through a function value or a lazy iterable.
  const fuel = /\w\(|\)\(/.test(body.replace(/\b(show|print|C\d+)\(/g, '')) ? 'tick();\n' : '';
  return `${spell(result)} ${name}${types.spellParameters(variables)}(${declared.join(', ')}) {\n${fuel}${body}\n}`;
}

function statement(scope: Scope): string {
  const simple: Production<[]>[] = [
    [3, showValue],
    [3, store],
    [2, showTest],
    [0.7, showType],
    [1, jump],
    [1, widenedAlias],
  ];
  const nested: Production<[]>[] = [
    [2, ifElse],
    [1, promotion],
    [2, countedLoop],
    [2, indexedLoop],
    [1, forIn],
    [0.5, doWhile],
    [0.5, switchCases],
    [2, tryStatement],
    [2, arithmeticLoop],
    [2, genericClosure],
    [1, capturingLoop],
    [0.5, lateLocal],
  ];
  const called = scope.random.chance(0.35) ? anyCall(shallow(scope)) : undefined;
  if (called) return scope.random.chance(0.7) ? `show(${called});` : `${called};`;
  return produce(scope, scope.depth > 0 ? [...simple, ...nested] : simple) ?? showValue(scope);
}

function body(scope: Scope, ...locals: Local[]): string {
  return `{\n${block(deeper(scope, ...locals), scope.random.between(1, 3))}\n}`;
}

function showValue(scope: Scope): string {
  return `show(${value(scope, anyType(scope))});`;
}

function showTest(scope: Scope): string {
  return `print(${typeTest(shallow(scope), types.bool())});`;
}

/** Only of the program's own classes and of types: the library's private classes are free to differ. */
function showType(scope: Scope): string {
  const type = anyType(scope);
  const isOwn = scope.program.classes.some((cls) => types.isNamed(type, cls.type.name));
  if (isOwn) return `print(${exactly(shallow(scope), type)}${scope.random.pick(['.runtimeType', ''])});`;
  const other = scope.random.chance(0.5) ? ` == typeOf<${spell(nearby(scope, type))}>()` : '';
  return `print(typeOf<${spell(type)}>()${other});`;
}

function store(scope: Scope): string | undefined {
  const text = assignment(shallow(scope), types.top());
  return text && `${text};`;
}

function jump(scope: Scope): string | undefined {
  const { random, returns, loops } = scope;
  const jumps = loops.flatMap((label) => [`break ${label}`, `continue ${label}`]);
  if (returns) jumps.push(`return ${value(scope, returns)}`);
  return jumps.length > 0 ? `if (${condition(scope)}) ${random.pick(jumps)};` : undefined;
}

function ifElse(scope: Scope): string {
  return `if (${condition(scope)}) ${body(scope)}${scope.random.chance(0.5) ? ` else ${body(scope)}` : ''}`;
}

function promotion(scope: Scope): string {
  const [name, type] = [scope.program.freshName('v'), anyType(scope)];
  const subject = untyped(shallow(scope), scope.random.chance(0.6) ? type : anyType(scope));
  return `final Object? ${name} = ${subject};\nif (${name} is ${spell(type)}) ${body(scope, { name, type })}`;
}

function loop(scope: Scope, write: (inside: Scope, counter: Local) => string): string {
  const label = scope.program.freshName('loop');
  const counter = { name: scope.program.freshName('i'), type: types.int() };
  return `${label}: ${write({ ...scope, loops: [...scope.loops, label] }, counter)}`;
}

function countedLoop(scope: Scope): string {
  const { random } = scope;
  const from = random.pick([0, 0, 0, 1, -2, 30, 2147483646, 4294967294]);
  const to = from + random.between(0, 4);
  return loop(scope, (inside, counter) => {
    const i = counter.name;
    const header = random.pick([
      `${from}; ${i} < ${to}; ${i}++`,
      `${to}; ${i} >= ${from}; ${i}--`,
      `${from}; ${i} <= ${to}; ${i} += 2`,
    ]);
    return `for (int ${i} = ${header}) ${body(inside, counter, counter)}`;
  });
}

/** Its indexes are at the edge of what is in bounds, and its body may change the list. */
function indexedLoop(scope: Scope): string {
  const { random, program } = scope;
  const type = anyType(scope, 1);
  const list = { name: program.freshName('v'), type: types.list(type), isMutable: true };
  const length = `${list.name}.length`;
  const text = loop(scope, (inside, counter) => {
    const i = counter.name;
    const header = random.pick([
      `${random.pick([0, 0, 1, -1])}; ${i} ${random.pick(['<', '<', '<='])} ${length}${random.pick(['', '', ' - 1'])}; ${i}++`,
      `${length}${random.pick([' - 1', ' - 1', ''])}; ${i} ${random.pick(['>= 0', '> 0', '>= -1'])}; ${i}--`,
    ]);
    const index = random.pick([
      i,
      i,
      i,
      `${i} + 1`,
      `${i} - 1`,
      `${i} % ${length}`,
      `${i} & 1`,
      `${i} >> 1`,
      `-${i}`,
    ]);
    const read = (): string => `show(${list.name}[${index}]);`;
    const statements = block(deeper(inside, list, list, counter), random.between(0, 2), read);
    return `for (int ${i} = ${header}) {\nif (${i} > 6) break;\n${statements}\n}`;
  });
  return `${spellLocals([list])} = ${value(scope, list.type)};\n${text}`;
}

function arithmeticLoop(outer: Scope): string {
  const { random, program } = outer;
  const [total, counter] = [program.freshName('v'), program.freshName('i')];
  const scope = deeper(outer, { name: total, type: types.int() }, { name: counter, type: types.int() });
  const line = (): string =>
    (random.chance(0.5) ? `if (${comparison(scope, random.between(0, 1))}) ` : '') +
    random.pick([
      () => `${total} = ${arithmetic(scope, 2)};`,
      () => `print(${arithmetic(scope, 3)});`,
      () => `print(${comparison(scope, 2)});`,
      () => `print(const [5, 6, 7, 8][${arithmetic(scope, 1)}]);`,
    ])();
  const header = random.pick([`0; ${counter} < 4; ${counter}++`, `2; ${counter} > -3; ${counter}--`]);
  const lines = random.several(2, 4, line).join('\n');
  return `int ${total} = ${arithmetic(outer, 0)};\nfor (int ${counter} = ${header}) {\n${lines}\n}\nprint(${total});`;
}

/** Its type argument comes from polymorphic recursion, where an analysis has to lose track. */
function genericClosure(scope: Scope): string {
  const { random, program } = scope;
  const variable = types.variable(program.freshName('T'));
  const parameter = { name: program.freshName('p'), type: variable };
  const inside = { ...scope, variables: [...scope.variables, variable], returns: undefined, loops: [] };
  const type = anyType(scope, 1);
  const closure = `<${variable.name}>(${spellLocals([parameter])}) ${body(inside, parameter, parameter)}`;
  return `nest<${spell(type)}>(${random.pick([0, 0, 1, 6])}, ${value(scope, type)}, ${closure});`;
}

/** The closures run after the loop, and each has its own counter. */
function capturingLoop(scope: Scope): string {
  const [closures, counter] = [scope.program.freshName('v'), scope.program.freshName('i')];
  const inside = { ...scope, returns: undefined, loops: [] };
  const closure = `() ${body(inside, { name: counter, type: types.int(), isMutable: true })}`;
  return `final ${closures} = <void Function()>[];
for (int ${counter} = 0; ${counter} < 2; ${counter}++) ${closures}.add(${closure});
for (final run in ${closures}) run();`;
}

function lateLocal(scope: Scope): string {
  const local = { name: scope.program.freshName('v'), type: anyType(scope) };
  const maybeSet = (): string =>
    `if (id<bool>(${condition(scope)})) ${local.name} = ${value(scope, local.type)};`;
  const modifier = scope.random.pick(['late', 'late final']);
  return `${modifier} ${spellLocals([local])};\n${maybeSet()}\n${maybeSet()}\nshow(${local.name});`;
}

/** Uses a value at a wider type than its own, where stores need their checks. */
function widenedAlias(scope: Scope): string | undefined {
  const { random, program } = scope;
  const local = random.pickIfAny(scope.locals);
  if (local?.type.kind !== 'named') return undefined;
  const seen = random.pick([local.type, ...local.type.supertypes]);
  const cls = program.classes.find(({ type }) => type.name === seen.name);
  const pattern = cls?.type ?? (seen.name === 'List' ? types.list(types.top()) : undefined);
  if (!pattern || scope.depth <= 0) return undefined;
  const widest = (cls?.variables ?? []).map((each, index): [Variable, Type] => [
    each,
    each.bound ? (seen.arguments[index] ?? each) : types.top(),
  ]);
  const alias = { name: program.freshName('v'), type: types.substitute(pattern, new Map(widest)) };
  const isMember = ({ receiver }: Operation): boolean =>
    receiver !== undefined && types.isNamed(receiver, seen.name);
  const members = [...scope.operations, ...scope.library].filter(isMember);
  if (members.length === 0) return undefined;
  const use = anyCall(
    shallow({ ...scope, locals: [...scope.locals, alias] }),
    random.pick(members),
    alias.type,
  );
  return use && `${spellLocals([alias])} = ${local.name};\nshow(${use});`;
}

function forIn(scope: Scope): string {
  const element = { name: scope.program.freshName('v'), type: anyType(scope, 1) };
  const source = value(scope, scope.random.pick([types.list, types.iterable])(element.type));
  return loop(scope, (inside) => `for (${spellLocals([element])} in ${source}) ${body(inside, element)}`);
}

function doWhile(scope: Scope): string {
  const rounds = scope.program.freshName('i');
  const text = loop(scope, (inside) => `do ${body(inside)} while (++${rounds} < 3 && ${condition(scope)});`);
  return `int ${rounds} = 0;\n${text}`;
}

function switchCases(scope: Scope): string {
  const cases = ['case 0:', 'case 1: case 3:', 'default:'].map((label) => `${label} ${body(deeper(scope))}`);
  return `switch (${value(scope, types.int())}) {\n${cases.join('\n')}\n}`;
}

function tryStatement(scope: Scope): string {
  const { random } = scope;
  const caught = { name: scope.program.freshName('e'), type: anyType(scope, 1) };
  const canCatch = types.isSubtype(caught.type, types.object());
  const thrown = `if (${condition(scope)}) throw ${value(scope, canCatch ? caught.type : types.object())};`;
  const clauses = [
    canCatch && random.chance(0.3)
      ? ` on ${spell(caught.type)} catch (${caught.name}) ${body(scope, caught)}`
      : '',
    random.chance(0.6) ? ` catch (e) {\nshow(e);${random.chance(0.2) ? '\nrethrow;' : ''}\n}` : '',
  ].join('');
  const cleanUp = clauses === '' || random.chance(0.4) ? ` finally ${body(scope)}` : '';
  const statements = block(deeper(scope), random.between(1, 3), () => (random.chance(0.4) ? thrown : ''));
  return `try {\n${statements}\n}${clauses}${cleanUp}`;
}
