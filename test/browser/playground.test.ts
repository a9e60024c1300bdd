import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { createServer } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { deflateRawSync } from 'node:zlib';
import type { Page } from 'playwright-core';
import { afterAll, afterEach, beforeEach, expect, test } from 'vitest';
import { launch } from './chromium.ts';

const folder = mkdtempSync(join(tmpdir(), 'reifold-playground-'));
const path = join(folder, 'playground.html');
const cli = fileURLToPath(new URL('../../dist/cli.js', import.meta.url));
execFileSync(process.execPath, [cli, 'playground', '-o', path]);
const local = pathToFileURL(path).href;

/** A static host. It notes every request but those for its two pages. */
const requests = [];
const pages = { '/': readFileSync(path), '/blank': '<link rel="icon" href="data:,">' };
const server = createServer(({ url }, response) => {
  if (!pages[url]) requests.push(url);
  const type = pages[url] ? 'text/html' : 'text/javascript';
  response.writeHead(200, { 'content-type': type, 'access-control-allow-origin': '*' }).end(pages[url] ?? '');
});
await once(server.listen(0, '127.0.0.1'), 'listening');
const hosted = `http://127.0.0.1:${server.address().port}/`;

const browser = await launch();
const errors = [];
let page: Page;
beforeEach(async () => {
  const context = await browser.newContext({ viewport: { width: 1280, height: 720 } });
  page = await context.newPage();
  page.on('pageerror', (error) => errors.push(error.message));
});
afterEach(async () => {
  await page.context().close();
  expect(errors.splice(0)).toEqual([]);
});
afterAll(async () => {
  await browser.close();
  server.close();
  rmSync(folder, { recursive: true });
});

const text = (selector) => page.locator(selector).textContent();
const texts = (selector) => page.locator(selector).allTextContents();
const click = (name) => page.getByRole('button', { name, exact: true }).click();
const status = () => text('#status');
const printing = (value) => `void main() { print(${value}); }`;

/** What was printed, once the job has ended. */
async function output() {
  await page.locator('#results:is([data-state=done], [data-state=failed])').waitFor();
  return texts('.printed');
}

async function edit(field, content) {
  if (field !== 'pipeline')
    await page
      .locator('#files button')
      .nth(field === 'pass' ? 1 : 0)
      .click();
  await page.locator(`#${field} .cm-content`).focus();
  await page.keyboard.press('ControlOrMeta+a');
  await page.keyboard.insertText(content);
}

function linkTo(base, work) {
  const whole = { language: 'dart', program: printing(1), pipeline: 'O2', pass: '', ...work };
  return `${base}#code=${deflateRawSync(JSON.stringify(whole)).toString('base64url')}`;
}

async function runLink(base, work) {
  await page.goto(linkTo(base, work));
  await click('Run this code');
}

test('it opens on the bags, follows an edit, and keeps the work over a reload', async () => {
  await page.goto(local);
  expect(await output()).toEqual(['_LinkedBag<List<int>>', 'true', 'true']);
  expect(await text('#javascript .focused >> nth=0')).toBe('function main() {');
  await page.locator('#program .cm-line', { hasText: 'make() =>' }).locator('.type').nth(4).click();
  await expect.poll(() => text('.definition')).toContain('Allocate _LinkedBag');
  expect((await texts('#program .marked')).join('')).toBe('Bag<List<T>>()');

  // The explorer's keys are letters like any other in an editor.
  await edit('program', printing("'<b>' * 2"));
  await page.keyboard.type(' // g/');
  expect(await output()).toEqual(['<b><b>']);
  expect(await text('#program .cm-content')).toContain('} // g/');
  expect(await text('#listing')).toContain('"<b>');
  await edit('pipeline', 'O0');
  await output();
  expect(await text('.measure >> nth=0')).toMatch(/^Instructions\d+\+[\d,]+%-O2: \d+$/);

  await page.reload();
  expect(await output()).toEqual(['<b><b>']);
  expect(await text('#pipeline .cm-content')).toBe('O0');
  page.once('dialog', (question) => question.accept());
  await click('Reset');
  expect(await output()).toHaveLength(3);
});

test('every example runs, and choosing one loses no edit', async () => {
  await page.goto(local);
  await edit('program', printing(7));
  const titles = (await texts('#drafts option')).slice(1);
  expect(titles.length).toBeGreaterThan(2);
  for (const title of titles) {
    await page.selectOption('#drafts', title);
    expect(await output(), title).not.toEqual([]);
    expect([await status(), await text('#problems')], title).toEqual([expect.stringMatching(/^Done/), '']);
  }
  await page.selectOption('#drafts', 'Bags');
  expect(await output()).toEqual(['7']);
});

test('a second tab follows the first, and work whose run never ended waits for a click', async () => {
  await page.goto(hosted);
  await output();
  const second = await page.context().newPage();
  await second.goto(`${hosted}blank`);
  const store = (key, value) =>
    second.evaluate(([key, value]) => localStorage.setItem(key, value), [key, value]);
  await store(
    'reifold/draft/Bags',
    JSON.stringify({ language: 'dart', program: printing(2), pipeline: '', pass: '' }),
  );
  await expect.poll(() => text('#program .cm-content')).toBe(printing(2));

  // This is what a tab leaves behind when it crashes.
  await page.goto(`${hosted}blank`);
  await store('reifold/unfinished', 'Bags');
  await page.goto(hosted);
  expect(await text('#cover h2')).toBe('The last run of this work did not end.');
  await click('Run this code');
  expect(await output()).toEqual(['2']);
});

test('errors in the program, the pipeline and the pass are shown in place', async () => {
  await runLink(local, { program: "void main() {\n  int n = 'one';\n}" });
  await output();
  expect(await text('.problem')).toMatch(/^main.dart:2:11 .*'String'/);
  expect(await text('#program .cm-lintRange-error')).toBe("'one'");

  await edit('program', "void main() { print(1); throw StateError('no'); }");
  expect(await output()).toEqual([
    '1',
    expect.stringMatching(/^Unhandled exception:\nBad state: no\n.*main.dart:1:/),
  ]);
  await edit('pipeline', 'O1, gnv');
  await output();
  expect(await text('.problem')).toContain("there is no pass 'gnv'; did you mean 'gvn'?");
  expect(await page.locator('#explorer.outdated').count()).toBe(1);

  await edit('pipeline', 'mine');
  const passes = {
    'pass.ts:2:11 Unexpected token': 'type A = 1;\nconst x = ;',
    "pass.ts:2:1 'reifold' has no export 'defnePass'; did you mean 'definePass'?":
      "import { defnePass } from 'reifold';\ndefnePass({});",
    "pass.ts:2:3 the pass 'mine' failed in ":
      "export default { name: 'mine', run() {\n  throw new Error('oh');\n} };",
  };
  for (const [message, pass] of Object.entries(passes)) {
    await edit('pass', pass);
    await output();
    expect(await text('.problem')).toContain(message);
  }
  expect(await text('#pass .cm-lintRange-error')).toBe("throw new Error('oh');");
});

test('an asynchronous program runs to its end, and its timers take no time', async () => {
  await runLink(local, {
    program: 'void main() async { await Future.delayed(Duration(hours: 1)); print(1); }',
  });
  expect(await output()).toEqual(['1']);
  expect([await status(), await text('#problems')]).toEqual(['Done', '']);
  expect(await text('#javascript .detail')).toBe('its body is main#body');
});

test('a program goes on after a promise, and has a working directory', async () => {
  await runLink(local, {
    program: `import 'dart:js_interop';
      void main() async { print(await Future.value(1.toJS).toJS.toDart); print(Uri.base); }`,
  });
  expect(await output()).toEqual(['1', 'file:///']);
  expect([await status(), await text('#problems')]).toEqual(['Done', '']);
});

test('an endless loop is stopped by the button, or by the time limit', async () => {
  await page.clock.install();
  await runLink(local, { program: "void main() { print('start'); while (true) {} }" });
  await expect.poll(() => texts('.printed')).toEqual(['start']);
  const [looping] = page.workers();
  const closed = once(looping, 'close');
  await click('Stop');
  expect(await status()).toBe('Stopped while running');
  await closed;

  await edit('program', "void main() { while (true) print('more'); }");
  await expect.poll(() => text('.printed >> nth=-1')).toBe('The rest is not shown.');
  await page.clock.fastForward(10_000);
  expect(await status()).toBe('Stopped after 10 s of running');

  await edit('pass', "console.log('pass'); for (;;);");
  await expect.poll(() => texts('.printed')).toEqual(['pass']);
  await page.clock.fastForward(30_000);
  expect(await status()).toBe('Stopped after 30 s of compiling');
});

test('your own pass runs, with both modules to import, and a wrong one is found out', async () => {
  await runLink(local, {
    language: 'rir',
    pipeline: '',
    program: `rir 1
function main(): void {
  %sum: int = Intrinsic num.add 40, 2
  Call print %sum
  Return null
}`,
  });
  await edit(
    'pass',
    `import { applies, definePass, Intrinsic, intrinsics, type IrFunction } from 'reifold';
import { sizeOf } from 'reifold/passes';
export default definePass({ name: 'wrong', run(fn: IrFunction, cx) {
  if (fn.name !== 'main') return;
  console.log(fn.name, { isSized: fn.instructions().some(sizeOf) });
  for (const each of fn.instructionsOf(Intrinsic))
    if (applies(each, intrinsics['num.add'])) cx.replace(each, each.input(0), 'adding does nothing');
} });`,
  );
  expect(await output()).toEqual(['42']);
  await click('+ wrong');
  expect(await output()).toEqual(['main {"isSized":true}', '40']);
  expect(await text('#step-name')).toBe('after wrong');
  expect(await text('#listing .removed')).toContain('num.add 40, 2');
  expect(await text('#report')).toContain('adding does nothing');
  expect(await text('.problem')).toContain('line 1 of the output is "40", not "42"');
});

test('a shared link runs only after a click, and leaves the saved work alone', async () => {
  await page.goto(hosted);
  await edit('program', printing("'é 😀 shared'"));
  await click('Share');
  const link = await page.inputValue('#link');
  await page.keyboard.press('Escape');
  await edit('program', printing("'mine'"));
  expect(await output()).toEqual(['mine']);

  const expectNotRun = async () => {
    await page.getByRole('button', { name: 'Run this code' }).waitFor();
    await page.clock.runFor(1000);
    expect([await status(), await texts('.printed')]).toEqual(['Not run yet', []]);
  };
  await page.clock.install();
  await page.goto(link);
  await expectNotRun();
  await edit('pipeline', 'O1');
  await expectNotRun();
  await click('Run this code');
  expect(await output()).toEqual(['é 😀 shared']);
  await page.reload();
  await expectNotRun();
  expect(await text('#pipeline .cm-content')).toBe('O1');

  await click('Back to my work');
  expect(await output()).toEqual(['mine']);
  await page.goBack();
  await expectNotRun();
  await click('Run this code');
  await click('Keep a copy');
  expect(await page.inputValue('#drafts')).toBe('Kept link 1');
  await page.selectOption('#drafts', 'Bags');
  expect(await output()).toEqual(['mine']);

  for (const damaged of [
    link.replace(/(code=.{40})[\w-]+/, '$1'),
    linkTo(hosted, { program: ' '.repeat(3e6) }),
  ]) {
    await page.goto(damaged);
    await expect.poll(() => text('#notice')).toContain('This link is damaged');
    expect(await text('#program .cm-content')).toBe(printing("'mine'"));
  }
});

/** Tries each way to the test's own server, and gives the outcomes once all have settled. */
const ATTEMPTS = `async (url) => {
  const settled = (target) => new Promise((resolve, reject) => Object.assign(target, { onopen: resolve, onmessage: resolve, onerror: reject }));
  const attempts = {
    fetch: () => fetch(url + 'fetch', { mode: 'no-cors' }),
    xhr() { const request = new XMLHttpRequest(); request.open('GET', url + 'xhr', false); request.send(); },
    script: () => importScripts(url + 'script'),
    module: () => (0, eval)('import("' + url + 'module")'),
    socket: () => settled(new WebSocket(url.replace('http', 'ws') + 'socket')),
    events: () => settled(new EventSource(url + 'events')),
    font: () => new FontFace('f', 'url(' + url + 'font)').load(),
    nested: () => settled(new Worker(URL.createObjectURL(new Blob(
      ['fetch("' + url + 'nested").then(() => postMessage(1), reportError)'])))),
    database: () => indexedDB.open('d'),
    cache: () => caches.open('c'),
    files: () => navigator.storage.getDirectory(),
  };
  const worked = await Promise.all(Object.entries(attempts).map(async ([name, attempt]) => {
    try { await attempt(); return name; } catch (error) { error?.preventDefault?.(); return []; }
  }));
  return { origin, worked: worked.flat(), seen: ['document', 'localStorage', 'RTCPeerConnection'].filter((name) => name in self) };
}`;

test('code in the sandbox reaches neither the network, nor the page, nor any storage', async () => {
  // The same attempts do get through from a worker that has no sandbox.
  await page.goto(`${hosted}blank`);
  const free = await page.evaluate(
    (code) =>
      new Promise((resolve) => {
        new Worker(URL.createObjectURL(new Blob([code]))).onmessage = ({ data }) => resolve(data);
      }),
    `(${ATTEMPTS})('${hosted}').then(postMessage)`,
  );
  expect(free.worked).toEqual(expect.arrayContaining(['database', 'cache', 'files']));
  expect([...new Set(requests.splice(0))].sort().join(' ')).toBe(
    '/events /fetch /font /module /nested /script /socket /xhr',
  );

  // The pass holds back the job's replies, so that the worker lives until every attempt has settled.
  const pass = `const post = MessagePort.prototype.postMessage;
const tried = (${ATTEMPTS})('${hosted}');
MessagePort.prototype.postMessage = function (message) {
  tried.then((outcome) => post.call(this, message.replace('"text":"1"', '"text":' + JSON.stringify(JSON.stringify(outcome)))));
};`;
  for (const base of [hosted, local]) {
    await runLink(base, { pass });
    expect((await output()).map((line) => JSON.parse(line))).toEqual([
      { origin: 'null', worked: [], seen: [] },
    ]);
    expect(requests).toEqual([]);
  }
});

test('forged replies are refused or stay text, and do not outlast their job', async () => {
  const forging = (change) => `const post = MessagePort.prototype.postMessage;
MessagePort.prototype.postMessage = function (message) {
  const reply = JSON.parse(message), data = reply.exploration, send = () => post.call(this, JSON.stringify(reply));
  ${change};
  send();
};`;
  const markup = '<img id=planted src=x>';
  await runLink(local, {
    pass: forging(`if (data) data.javaScript = data.functions[0].name = data.steps[0].pass = '${markup}'`),
  });
  await output();
  expect(await text('#function-name')).toBe(markup);
  expect(await page.locator('#planted').count()).toBe(0);

  const forgeries = [
    "data.functions[0].rows[0].kind = 'a class'",
    'data.spans[0].call = 0',
    'data.functions[0].versions[0].rows.push(1e6)',
    'send()',
  ];
  for (const change of forgeries) {
    await edit('pass', forging(`if (data) ${change}`));
    await output();
    expect(await status(), change).toBe('Stopped: its reply was malformed or too large');
  }
  await edit('pass', '// nothing');
  expect(await output()).toEqual(['1']);
});
