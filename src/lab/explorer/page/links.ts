import { at } from '../../../support/fault.ts';
import type { FunctionStory, SourceSpan } from '../model.ts';
import { button, element } from './dom.ts';
import type { Session } from './session.ts';

export function functionLink(session: Session, fn: FunctionStory): HTMLElement {
  return button('link', () => session.open(fn), fn.name);
}

export function stepLink(session: Session, step: number): HTMLElement {
  return button('pass', () => session.update({ step }), element('i', '', `${step}`), session.passAt(step));
}

export function sourceLink(session: Session, span: SourceSpan): HTMLElement {
  const name = at(session.data.files, span.file).path.split(/[/\\]/).at(-1);
  return button('link place', () => session.update({ span }), `${name}:${span.line}:${span.column}`);
}
