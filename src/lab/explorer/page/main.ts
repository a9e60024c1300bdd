import type { Exploration } from '../model.ts';
import { keepInAddress, restoreFromAddress } from './address.ts';
import { fill, note, part } from './dom.ts';
import { fileName, pathLabel } from './links.ts';
import { showPanes } from './panes.ts';
import { Session } from './session.ts';
import { restoreTheme } from './theme.ts';

const data: Exploration = JSON.parse(part('#exploration').textContent);
document.title = `${fileName(data.title)} · Reifold explorer`;
fill(part('#file-name'), [pathLabel(data.title)]);
restoreTheme();

if (data.functions.length === 0) fill(document.body, [note(`${data.title} has no function to explore.`)]);
else {
  const session = new Session(data);
  restoreFromAddress(session);
  addEventListener('popstate', () => restoreFromAddress(session));
  keepInAddress(session, 'push');
  showPanes(session);
}
