import type { Exploration } from '../model.ts';
import { followAddress } from './address.ts';
import { fill, note, part } from './dom.ts';
import { showInspector } from './inspector.ts';
import { showIr } from './ir-pane.ts';
import { showJavaScript } from './javascript-pane.ts';
import { bindKeys } from './keyboard.ts';
import { Picker } from './picker.ts';
import { showReports } from './reports.ts';
import { Session } from './session.ts';
import { showSource } from './source-pane.ts';
import { showTimeline } from './timeline.ts';

const data: Exploration = JSON.parse(part('#exploration').textContent);
document.title = `${data.title} · Reifold explorer`;
part('#file-name').textContent = data.title;

if (data.functions.length === 0) fill(document.body, [note(`${data.title} has no function to explore.`)]);
else {
  const session = new Session(data);
  followAddress(session);
  for (const show of [showTimeline, showInspector, showReports, showIr, showSource, showJavaScript])
    show(session);
  bindKeys(session, new Picker(session));
}
