// Exceptions of the program's own classes that pass through several handlers, some of which look at the stack.
import { type Code, condition, type Idiom, pragma, use } from './code.ts';

/** Stacks differ between engines, so only their presence is printed. */
const showing = (trace: string): string => `print('\${${trace} ?? ''}'.isEmpty);`;

function clause({ random }: Code, classes: readonly string[]): string {
  const on = random.pick([...classes.map((name) => `on ${name}`), 'on Exception', '']);
  const ending = random.pick(['', '', '', 'rethrow;', 'if (n > 2) rethrow;', 'if (n == 1) throw e;']);
  if (random.chance(0.15)) return `${on} catch (e, trace) {\n${showing('trace')}\n${ending}\n}`;
  const look = random.chance(0.1) ? `if (e case Error error) ${showing('error.stackTrace')}` : 'shared++;';
  return `${on} catch (e) {\n${look}\n${ending}\n}`;
}

function guardedBy(code: Code, body: string, classes: readonly string[]): string {
  const { random } = code;
  const clauses = random.several(0, 2, () => clause(code, classes));
  const ending = clauses.length === 0 || random.chance(0.2) ? 'finally {\nshared += 2;\n}' : '';
  return `try {\n${body}\n} ${clauses.join(' ')} ${ending}`;
}

/** A function that runs `body`: at once, under handlers, in a closure, or in a generator that is resumed twice. */
function layer(code: Code, body: string, classes: readonly string[]): string {
  const { random, program, declarations } = code;
  const name = program.freshName('layer');
  const guarded = (text: string): string => guardedBy(code, text, classes);
  const inside = random.pick([
    () => body,
    () => guarded(body),
    () => guarded(body),
    () => `far(() {\n${body}\n})();`,
    () => {
      const steps = `Iterable<int> steps() sync* {\ntry {\n${body}\n} finally {\nyield 1;\n}\n}`;
      return `${steps}\nfinal each = steps().iterator;\n${guarded('each.moveNext();')}\neach.moveNext();`;
    },
  ])();
  declarations.push(`${pragma(code)}void ${name}(int n) {\n${inside}\n}`);
  return `${name}(n);`;
}

function relay(code: Code): string {
  const { random, program, declarations } = code;
  const classes = random.several(1, 2, () => program.freshName('Signal'));
  for (const name of classes)
    declarations.push(`class ${name} ${random.pick(['', 'implements Exception', 'extends Error'])} {}`);
  const throws = classes.map((name, index) => `if (n % 3 == ${index}) throw ${name}();`).join('\n');
  const calls = [layer(code, throws, classes)];
  for (let depth = random.between(0, 2); depth > 0; depth--)
    calls.push(layer(code, random.pick(calls), classes));
  const attempt = (): string => guardedBy(code, random.pick([...calls, ...calls, throws]), classes);
  const last = `try {\n${random.pick(calls)}\n} catch (e, trace) {\n${showing('trace')}\n}`;
  return `try {\nif (${condition(code)}) ${attempt()}\n${attempt()}\n} catch (e, trace) {\n${showing('trace')}\n}\n${last}\n${use(code, 'shared')}`;
}

export const exceptions: readonly Idiom[] = [relay];
