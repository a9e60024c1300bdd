import type { Module } from '../../src/ir/module.ts';
import { parseModule } from '../../src/ir/text/index.ts';
import { Diagnostics } from '../../src/support/diagnostics.ts';
import { formatLocation, SourceFile } from '../../src/support/source.ts';

function attempt(text: string) {
  const diagnostics = new Diagnostics();
  const whole = /^\W*rir /.test(text) ? text : `rir 1\n${text}`;
  const module = parseModule(new SourceFile('test.rir', whole), diagnostics);
  const errors = diagnostics
    .sorted()
    .map(
      ({ span, message, help }) => `${span && formatLocation(span)}: ${message}${help ? ` (${help})` : ''}`,
    );
  return { module, errors };
}

/** The module that a text describes, unlinked. The header may be left out. */
export function parse(text: string): Module {
  const { module, errors } = attempt(text);
  if (!module) throw new Error(errors.join('\n'));
  return module;
}

export function parseErrors(text: string): string[] {
  return attempt(text).errors;
}
