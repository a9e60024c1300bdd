// Loaded before every timed program. dart2js output needs `self`; the CPU time goes to descriptor 3.
const { writeSync } = require('node:fs');

globalThis.self = globalThis;
process.on('exit', () => {
  const { user, system } = process.cpuUsage();
  writeSync(3, String((user + system) / 1000));
});
