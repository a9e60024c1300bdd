import type { Session } from './session.ts';

/** Keeps the function and the step in the address, so that reloading and going back work. */
export function followAddress(session: Session): void {
  const read = (): void => {
    const query = new URLSearchParams(location.hash.slice(1));
    const step = Number(query.get('step'));
    const fn = session.functionNamed(query.get('function') ?? undefined);
    if (fn) session.open(fn, step in session.data.steps ? step : 0);
  };
  read();
  addEventListener('popstate', read);

  session.watch(['fn', 'step'], ({ fn, step }) => {
    const shown = new URLSearchParams(location.hash.slice(1)).get('function');
    const address = `#${new URLSearchParams({ function: fn.name, step: `${step}` })}`;
    if (shown === fn.name || !session.functionNamed(shown ?? undefined))
      history.replaceState(null, '', address);
    else history.pushState(null, '', address);
  });
}
