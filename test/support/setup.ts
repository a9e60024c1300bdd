import { setImmediate } from 'node:timers/promises';
import { afterEach } from 'vitest';

// Vitest fails a worker that does not answer for a minute, and a run of synchronous tests never would.
afterEach(() => setImmediate());
