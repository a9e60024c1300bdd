import { Random } from '../random.ts';
import { anyType } from './choose-types.ts';
import { type DeclaredClass, declareClass } from './classes.ts';
import { expression } from './expressions.ts';
import { libraryGroups, PRELUDE } from './library.ts';
import { Program, type Scope } from './scope.ts';
import { block, freshHeader, functionText, operationOf } from './statements.ts';
import { freshLocals, simpleValue, spellLocals } from './values.ts';

/** A well-typed program that ends, and prints what it observes. The seed decides all of it. */
export function generateProgram(seed: number): string {
  const random = new Random(seed);
  const program = new Program(random);
  const library = libraryGroups().flatMap((group, index) => (index === 0 || random.chance(0.4) ? group : []));
  let scope: Scope = {
    program,
    random,
    locals: [],
    variables: [],
    operations: [],
    library,
    depth: 2,
    loops: [],
  };
  const parts = [PRELUDE];
  const classes: DeclaredClass[] = [];

  for (let count = random.between(2, 7); count > 0; count--) {
    const kind = random.pick(['class', 'class', 'class', 'function', 'function', 'global'] as const);
    if (kind === 'class') {
      const declared = declareClass(scope, classes);
      classes.push(declared);
      parts.push(declared.text);
      scope = { ...scope, operations: [...scope.operations, ...declared.operations] };
    } else if (kind === 'function') {
      const header = freshHeader(scope, program.freshName('fn'));
      parts.push(
        `${random.chance(0.3) ? "@pragma('reifold:never-inline') " : ''}${functionText(scope, header)}`,
      );
      const added = [operationOf(header), operationOf(header, undefined, header.extra !== undefined)];
      scope = { ...scope, operations: [...scope.operations, ...added] };
    } else {
      const global = { name: program.freshName('g'), type: anyType(scope), isMutable: true };
      parts.push(`${spellLocals([global])} = ${expression({ ...scope, depth: 1 }, global.type)};`);
      scope = { ...scope, locals: [...scope.locals, global] };
    }
  }

  const scenarios = random.several(1, 3, () => program.freshName('scenario'));
  parts.push(...scenarios.map((name) => `void ${name}() {\n${scenario(scope)}\n}`));
  const calls = scenarios.map((name) => `fuel = 150;\ntry { ${name}(); } catch (e) { show(e); }`);
  return indent([...parts, `void main() {\n${calls.join('\n')}\n}`].join('\n'));
}

function scenario(outer: Scope): string {
  const { random } = outer;
  let scope = outer;
  const lines: string[] = [];
  for (const fresh of freshLocals(
    outer,
    random.several(2, 4, () => anyType(outer)),
  )) {
    lines.push(`${spellLocals([fresh])} = ${simpleValue(scope, fresh.type)};`);
    scope = { ...scope, locals: [...scope.locals, { ...fresh, isMutable: true }] };
  }
  const showAll = ({ locals }: Scope): string => locals.map(({ name }) => `show(${name});`).join('\n');
  return [...lines, block(scope, random.between(3, 8), showAll)].join('\n');
}

function indent(text: string): string {
  let depth = 0;
  const lines = text
    .split('\n')
    .filter(Boolean)
    .map((line) => {
      if (line.startsWith('}')) depth--;
      const indented = `${'  '.repeat(depth)}${line}\n`;
      if (line.endsWith('{')) depth++;
      return indented;
    });
  return lines.join('');
}
