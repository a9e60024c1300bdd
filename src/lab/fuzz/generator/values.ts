import { at, fault } from '../../../support/fault.ts';
import type { Random } from '../../random.ts';
import { solve } from './choose-types.ts';
import { narrower } from './related-types.ts';
import type { Local, Operation, Scope } from './scope.ts';
import {
  type Bindings,
  future,
  hasVariables,
  isSubtype,
  type Named,
  seenAs,
  spell,
  spellArguments,
  substitute,
  type Type,
} from './types.ts';

const EDGE_INTS =
  '(-1) (-7) (-0) 31 32 33 255 2147483647 2147483648 (-2147483648) 4294967295 4294967296 9007199254740991';
const DOUBLES = '0.5 1.5 2.0 0.0 (-0.0) (-2.5) double.nan';

export function integerLiteral(random: Random): string {
  return random.chance(0.2) ? random.pick(EDGE_INTS.split(' ')) : `${random.between(0, 3)}`;
}

function localOf(scope: Scope, type: Type): Local | undefined {
  return scope.random.pickIfAny(scope.locals.filter((local) => isSubtype(local.type, type)));
}

export function freshLocals(scope: Scope, types: readonly Type[]): Local[] {
  return types.map((type) => ({ name: scope.program.freshName('p'), type }));
}

export function spellLocals(locals: readonly Local[]): string {
  return locals.map(({ name, type }) => `${spell(type)} ${name}`).join(', ');
}

/** Fills in a template. */
export function fill(
  template: string,
  bindings: Bindings,
  receiver: string,
  args: readonly string[],
): string {
  const spelled = new Map([...bindings].map(([{ name }, type]) => [`%${name}`, spell(type)]));
  return template.replace(/@|#\d|%[A-Z]\d*/g, (hole) =>
    hole === '@' ? receiver : (spelled.get(hole) ?? at(args, Number(hole.slice(1)))),
  );
}

/** A variable, a literal or a new object: a value that calls nothing but constructors. */
export function simpleValue(scope: Scope, type: Type): string {
  const { random } = scope;
  const local = localOf(scope, type);
  if (local && (type.kind === 'variable' || random.chance(0.7))) return local.name;
  switch (type.kind) {
    case 'variable':
      return `(id<Object?>(1) as ${type.name})`;
    case 'nullable': {
      const isPhantom = type.inner.kind === 'variable' && type.inner.isPhantom;
      return isPhantom || scope.depth < -3 || random.chance(0.3) ? 'null' : simpleValue(scope, type.inner);
    }
    case 'signature': {
      const parameters = freshLocals(scope, type.parameters);
      const inside = { ...scope, locals: [...scope.locals, ...parameters] };
      return `((${spellLocals(parameters)}) => ${simpleValue(inside, type.result)})`;
    }
    case 'named':
      return instance({ ...scope, depth: Math.min(scope.depth, 0) - 1 }, type, simpleValue);
  }
}

/** A literal or a constructor call, whose parts come from `part`. */
export function instance(scope: Scope, type: Named, part: (scope: Scope, type: Type) => string): string {
  const { random } = scope;
  const args = type.arguments.map((each) =>
    scope.depth > -3 && random.chance(0.3) ? narrower(scope, each) : each,
  );
  const elements = (most: number): string =>
    random
      .several(random.chance(0.9) ? 1 : 0, most, () => args.map((each) => part(scope, each)).join(': '))
      .join(', ');
  const isClosed = !args.some(hasVariables);
  switch (type.name) {
    case 'Null':
      return 'null';
    case 'bool':
      return random.pick(['true', 'false']);
    case 'int':
      return integerLiteral(random);
    case 'double':
      return random.pick(DOUBLES.split(' '));
    case 'String':
      return random.pick(["''", "'a'", "'bc'"]);
    case 'num':
      return part(scope, narrower(scope, type));
    case 'Object': {
      const chosen = narrower(scope, type);
      return scope.depth < -2 || spell(chosen) === 'Object'
        ? random.pick(['1', "'o'", '2.5'])
        : part(scope, chosen);
    }
    case 'Comparable':
      return part(scope, at(type.arguments, 0));
    case 'Iterable':
    case 'List':
      if (spellArguments(args) === '<int>' && random.chance(0.1)) return '(const <int>[3, 1, 2])';
      return `${spellArguments(args)}[${elements(scope.depth < -1 ? 1 : 3)}]`;
    case 'Set':
    case 'Map':
      return `(${spellArguments(args)}{${elements(1)}})`;
    case 'Pair':
      return `(${args.map((each) => part(scope, each)).join(', ')})`;
    case 'FutureOr':
      return random.chance(0.5) ? part(scope, at(args, 0)) : instance(scope, future(at(args, 0)), part);
    // These never end with an error, because nothing may be there to handle it.
    case 'Future':
      return `Future${spellArguments(args)}.value(${part(scope, at(args, 0))})`;
    case 'Stream':
      return `Stream${spellArguments(args)}.value(${part(scope, at(args, 0))})`;
    case 'Tag':
      return `(${isClosed && random.chance(0.5) ? 'const ' : ''}Tag${spellArguments(args)}())`;
    default: {
      const [create, bindings] = constructorFor(scope, type);
      const values = create.parameters.map((each) => part(scope, substitute(each, bindings)));
      return fill(create.template, bindings, '', values);
    }
  }
}

/** Of the class itself or, unless the value is already deep, of a subclass. */
function constructorFor(scope: Scope, type: Named): [Operation, Bindings] {
  const { classes } = scope.program;
  const subclasses = scope.depth > -3 ? classes.filter((cls) => seenAs(cls.type, type.name)) : [];
  for (let attempt = 0; attempt < 2 && subclasses.length > 0; attempt++) {
    const { create } = scope.random.pick(subclasses);
    const bindings = solve(scope, create, create.result, type);
    if (bindings) return [create, bindings];
  }
  const { create, variables } =
    classes.find((cls) => cls.type.name === type.name) ?? fault(`no class ${type.name}`);
  return [create, new Map(variables.map((each, index) => [each, at(type.arguments, index)]))];
}
