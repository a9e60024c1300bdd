import type { FunctionStory } from '../model.ts';
import { CodeView } from './code-view.ts';
import { button, type Child, fill, note, part } from './dom.ts';
import { functionLink } from './links.ts';
import type { Session } from './session.ts';
import { hostsOf, removalOf } from './stories.ts';
import { JAVASCRIPT } from './syntax.ts';

export function showJavaScript(session: Session): void {
  const pane = part('#javascript .code');
  let view: CodeView;
  const showModule = (shown: FunctionStory | undefined): void => {
    if (view.node.parentNode !== pane) fill(pane, [view.node]);
    view.focus(pane, shown?.code);
  };

  session.watch(['data'], ({ data }) => {
    view = new CodeView(data.javaScript, JAVASCRIPT);
  });

  session.watch(['fn'], ({ fn }) => {
    const { shown, caption } = locate(session, fn);
    fill(part('#javascript .detail'), caption);
    if (shown) return showModule(shown);
    const whole = button('link', () => showModule(undefined), 'Show the whole module');
    fill(pane, [note(`The JavaScript has no code of ${fn.name}. `, whole)]);
  });

  pane.addEventListener('click', (event) => {
    const offset = view.offsetAt(event) ?? -1;
    const fn = session.data.functions.find(({ code }) => code && code.start <= offset && offset <= code.end);
    if (fn) session.open(fn);
  });
}

/** The emitted function that best stands for `fn`, and why. */
function locate(session: Session, fn: FunctionStory): { shown: FunctionStory | undefined; caption: Child[] } {
  const body = session.functionNamed(fn.body);
  if (body?.code) return { shown: body, caption: ['its body is ', functionLink(session, body)] };
  if (fn.code) return { shown: fn, caption: ['after the last pass'] };
  const hosts = hostsOf(session.data, fn);
  const isRemoved = removalOf(fn) !== undefined;
  if (hosts.length === 0)
    return { shown: undefined, caption: [isRemoved ? `nothing is left of ${fn.name}` : 'not emitted'] };
  const links = hosts.flatMap((host) => [', ', functionLink(session, host)]).slice(1);
  return { shown: hosts[0], caption: [isRemoved ? 'inlined into ' : 'written inside ', ...links] };
}
