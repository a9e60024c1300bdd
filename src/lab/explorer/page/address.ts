// What the page shows is kept after the `#` of its address, so that a reload shows the same.
import { REPORTS, SCOPES, type Session, VIEWS, WIDTHS } from './session.ts';

export function readAddress(): URLSearchParams {
  return new URLSearchParams(location.hash.slice(1));
}

/** The address with these fields changed, and the others as they are. */
export function addressWith(fields: Readonly<Record<string, string>>): string {
  return `#${new URLSearchParams({ ...Object.fromEntries(readAddress()), ...fields })}`;
}

export function restoreFromAddress(session: Session, query: URLSearchParams = readAddress()): void {
  const choice = <T extends string>(key: string, choices: readonly [T, ...T[]]): T =>
    choices.find((each) => each === query.get(key)) ?? choices[0];
  const step = Number(query.get('step'));
  const fn = session.functionNamed(query.get('function') ?? undefined);
  session.update({
    ...(fn && { fn, step: step in session.data.steps ? step : 0, value: undefined, span: undefined }),
    view: choice('view', VIEWS),
    scope: choice('scope', SCOPES),
    report: choice('report', REPORTS),
    width: choice('width', WIDTHS),
  });
}

/** With `push`, the browser's Back button leads to the function that was shown before. */
export function keepInAddress(session: Session, onNewFunction: 'push' | 'replace'): void {
  session.watch(['fn', 'step', 'view', 'scope', 'report', 'width'], (state) => {
    const { fn, step, view, scope, report, width } = state;
    const shown = session.functionNamed(readAddress().get('function') ?? undefined);
    const address = addressWith({ function: fn.name, step: `${step}`, view, scope, report, width });
    if (onNewFunction === 'push' && shown && shown !== fn) history.pushState(null, '', address);
    else history.replaceState(null, '', address);
  });
}
