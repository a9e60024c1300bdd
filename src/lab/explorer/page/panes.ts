import { showInspector } from './inspector.ts';
import { showIr } from './ir-pane.ts';
import { showJavaScript } from './javascript-pane.ts';
import { bindKeys } from './keyboard.ts';
import { Picker } from './picker.ts';
import { showReports } from './reports.ts';
import type { Session } from './session.ts';
import { showSource } from './source-pane.ts';
import { showTimeline } from './timeline.ts';

/** Fills the elements of panes.html, which the explorer and the playground share. */
export function showPanes(session: Session): void {
  for (const show of [showTimeline, showInspector, showReports, showIr, showSource, showJavaScript])
    show(session);
  bindKeys(session, new Picker(session));
}
