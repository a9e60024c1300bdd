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
  const name = fileName(at(session.data.files, span.file).path);
  return button('link place', () => session.update({ span }), `${name}:${span.line}:${span.column}`);
}

export function fileName(path: string): string {
  return path.slice(Math.max(path.lastIndexOf('/'), path.lastIndexOf('\\')) + 1);
}

/** Where there is too little room, the folders give way and the file's name stays. */
export function pathLabel(path: string): HTMLElement {
  const name = fileName(path);
  const folders = path.slice(0, path.length - name.length);
  const label = element('span', 'path', element('span', 'folders', folders), element('span', 'file', name));
  label.title = path;
  return label;
}
