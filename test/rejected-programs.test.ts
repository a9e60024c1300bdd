import { expect, test } from 'vitest';
import { checkFile } from '../src/driver/load.ts';
import { Diagnostics } from '../src/support/diagnostics.ts';
import { SourceFile } from '../src/support/source.ts';
import { programsIn, read } from './support/compile.ts';

// Each program marks the line of its one mistake with `// error`, or `// error: words of the message`.
test.each(programsIn('reject'))('$name is refused at its mark', ({ path }) => {
  const file = new SourceFile(path, read(path));
  const mark = /\/\/ error(?:: (.*))?$/m.exec(file.text);
  const diagnostics = new Diagnostics();
  checkFile(file, {}, diagnostics);
  const [first] = diagnostics.sorted();
  expect(file.position(first.span.start).line).toBe(file.position(mark.index).line);
  if (mark[1]) expect(first.message).toContain(mark[1]);
  else expect(first.message).not.toContain('not supported');
});
