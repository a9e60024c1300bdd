import { part } from '../../explorer/page/dom.ts';
import { restoreTheme } from '../../explorer/page/theme.ts';
import { Playground } from './playground.ts';

restoreTheme();
new Playground(JSON.parse(part('#examples').textContent));
