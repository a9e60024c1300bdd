import { CodeView } from './code-view.ts';
import { fill, part } from './dom.ts';
import { functionLink } from './links.ts';
import type { Session } from './session.ts';
import { hostsOf, removalOf } from './stories.ts';

export function showJavaScript(session: Session): void {
  const { data } = session;
  const pane = part('#javascript .code');
  const view = new CodeView(data.javaScript);
  fill(pane, [view.node]);

  session.watch(['fn'], ({ fn }) => {
    const hosts = hostsOf(data, fn);
    const links = hosts.flatMap((host) => [', ', functionLink(session, host)]).slice(1);
    const how = removalOf(fn) === undefined ? 'written inside ' : 'inlined into ';
    const elsewhere = hosts.length > 0 ? [how, ...links] : [`nothing is left of ${fn.name}`];
    fill(part('#javascript .detail'), fn.code ? ['after the last pass'] : elsewhere);
    view.focus(pane, hosts[0]?.code);
  });

  pane.addEventListener('click', (event) => {
    const offset = view.offsetAt(event) ?? -1;
    const fn = data.functions.find(({ code }) => code && code.start <= offset && offset <= code.end);
    if (fn) session.open(fn);
  });
}
