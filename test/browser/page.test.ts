// examples/page, as Vite builds it and as its server serves it.
import { cpSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { build, createServer, preview } from 'vite';
import { afterAll, expect, onTestFinished, test } from 'vitest';
import { root, workspace } from '../support/workspace.ts';
import { launch } from './chromium.ts';

const { folder, file, install, read } = workspace();
const example = join(root, 'examples/page');
cpSync(example, folder, {
  recursive: true,
  filter: (path) => !path.startsWith(join(example, 'node_modules')),
});
file('package.json', '{ "type": "module" }');
install();

const browser = await launch();
afterAll(() => browser.close());
const address = { host: '127.0.0.1', port: 0 };
const config = { root: folder, logLevel: 'silent', server: address, preview: address };

async function open(server) {
  const page = await browser.newPage();
  onTestFinished(async () => {
    await page.close();
    await server.close();
  });
  await page.goto(server.resolvedUrls.local[0]);
  return { page, rows: () => page.locator('#chart li').allTextContents() };
}

test('in the built page, TypeScript calls Dart and Dart changes the DOM', async () => {
  await build(config);
  expect(read('chart.d.dart.ts')).toBe(readFileSync(join(example, 'chart.d.dart.ts'), 'utf8'));

  const { page, rows } = await open(await preview(config));
  await expect.poll(rows).toEqual(['be: 2', 'to: 2', 'is: 1', 'not: 1', 'or: 1']);
  await page.fill('textarea', '<b>Été</b> été été été');
  expect(await rows()).toEqual(['été: 4', 'b: 2']);
  expect(await page.locator('meter').last().getAttribute('value')).toBe('0.5');
  expect(await page.textContent('#summary')).toBe('6 words, 2 of them different');
});

test('the served page shows a mistake in an imported Dart file, and follows its repair', async () => {
  const { page, rows } = await open(await (await createServer(config)).listen());
  await expect.poll(rows).toContain('be: 2');

  const dom = read('dom.dart');
  file('dom.dart', `${dom}int wrong = 'text';`);
  const overlay = page.locator('vite-error-overlay .window');
  expect(await overlay.textContent()).toMatch(/can't be assigned[\s\S]*dom\.dart:\d+:12/);

  file('chart.dart', read('chart.dart').replace('$word: $count', '$count × $word'));
  file('dom.dart', dom);
  await expect.poll(() => rows().catch(() => [])).toContain('2 × be');
});

test('a served Dart program runs as a script, and as a worker', async () => {
  file('script.dart', "main() => print('in a script');");
  file('worker.dart', "main() => print('in a worker');");
  file(
    'programs.html',
    `<script type="module" src="./script.dart"></script>
    <script type="module">import Program from './worker.dart?worker'; new Program();</script>`,
  );
  const { page } = await open(await (await createServer(config)).listen());
  const lines = [];
  page.on('console', (message) => lines.push(message.text()));
  await page.goto(`${page.url()}programs.html`);
  await expect.poll(() => lines).toEqual(expect.arrayContaining(['in a script', 'in a worker']));
});
