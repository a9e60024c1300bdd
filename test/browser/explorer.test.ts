import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { afterAll, afterEach, expect, test } from 'vitest';
import { launch } from './chromium.ts';

const root = fileURLToPath(new URL('../../', import.meta.url));
const bags = join(root, 'examples/bags.dart');
const folder = mkdtempSync(join(tmpdir(), 'reifold-explorer-'));
const browser = await launch();
const page = await browser.newPage({ viewport: { width: 1400, height: 900 }, colorScheme: 'light' });

/** No test may cause an error in the page, or a request for anything but the page. */
const mishaps = [];
page.on('pageerror', (error) => mishaps.push(error.message));
page.on('console', (message) => message.type() === 'error' && mishaps.push(message.text()));
page.on('request', (request) => {
  if (!request.isNavigationRequest() && !/^(blob|data):/.test(request.url())) mishaps.push(request.url());
});
afterEach(() => expect(mishaps.splice(0)).toEqual([]));
afterAll(async () => {
  await browser.close();
  rmSync(folder, { recursive: true });
});

let pages = 0;

async function explore(input, ...flags) {
  const output = join(folder, `${++pages}.html`);
  const command = [join(root, 'dist/cli.js'), 'explore', input, '-o', output, ...flags];
  execFileSync(process.execPath, command, { cwd: folder, stdio: 'pipe' });
  await page.goto(pathToFileURL(output).href);
}

function file(name, text) {
  writeFileSync(join(folder, name), text);
  return name;
}

async function press(...keys) {
  for (const key of keys) await page.keyboard.press(key);
}

async function pick(name) {
  await press('/');
  await page.keyboard.type(name);
  await press('Enter');
}

const text = (selector) => page.locator(selector).textContent();
const texts = (selector) => page.locator(selector).allTextContents();
const marked = () => page.evaluate(() => [...CSS.highlights.get('source')].join());
const click = (selector, hasText) => page.locator(selector, { hasText }).first().click();

async function isInside(inner, outer) {
  const [a, b] = await Promise.all([inner, outer].map((selector) => page.locator(selector).boundingBox()));
  return a.x >= b.x - 1 && a.x + a.width <= b.x + b.width + 1;
}

test('source that looks like markup stays text', async () => {
  const line = `  print(r'</script><!--<script><b id="planted">$& é &amp;');`;
  await explore(file('<i>.dart', `\ufeffvoid main() {\r\n${line}\r\n}`));
  expect(await texts('#source .line')).toEqual(['void main() {', line, '}']);
  expect(await text('#listing')).toContain('</script><!--<script>');
  expect(await text('#javascript')).toContain('<b id=');
  expect(await text('#file-name')).toBe('<i>.dart');
  await press('ArrowDown', 'g');
  expect(await marked()).toBe(line.trim().slice(0, -1));
  await expect.poll(() => page.locator('.block').isVisible()).toBe(true);
  expect(await page.locator('#planted').count()).toBe(0);
});

test('a pass marks what it added, removed and changed, and the chart counts type instructions', async () => {
  await explore(bags, '--passes=gvn,gvn,inline', '--function=Foo.twice');
  expect(await texts('.step .name')).toEqual(['input', 'gvn', 'gvn', 'inline']);
  expect(await texts('.step.unchanged .name')).toEqual(['gvn']);
  expect(await text('#type-count')).toBe('4');
  await press('ArrowRight');
  expect(await text('#type-count')).toBe('2');
  expect(await texts('#listing .removed.is-type')).toEqual([
    '%T.2 = TypeInfoReadVariable Foo.T %this',
    '%4 = TypeInfoExpression COMPLETE List<$0> %T.2',
  ]);
  expect(await texts('#listing .changed .new')).toEqual(['%1']);
  expect(await texts('#listing .added')).toEqual([]);
  await press('ArrowRight');
  expect(await text('#step-name')).toBe('after inline');
  expect((await texts('#listing .added')).join()).toContain('Allocate _LinkedBag');

  await page.reload();
  expect(await text('#step-name')).toBe('after inline');
});

test('a value shows its definition, uses, inlined calls and rewrites', async () => {
  await explore(bags, '--passes=devirtualize,inline,simplify');
  await press('.', '.');
  await click('#listing .row', 'COMPLETE List<$0>');
  expect(await text('.definition')).toContain('= TypeInfoExpression COMPLETE List<$0> %T');
  expect(await text('.uses')).toContain('INSTANCE _LinkedBag');
  expect(await texts('#inspector .excerpt')).toEqual(['Bag<List<T>>()', 'Foo<int>().make()']);
  expect(await marked()).toBe('Bag<List<T>>()');
  const history = await texts('.history .entry');
  expect(history[0]).toMatch(/^made2inlineFoo.make is inlined/);
  expect(history.at(-1)).toMatch(/^removed3simplify.+/);

  await click('.history .pass', 'simplify');
  expect(await text('#listing .row.selected.removed')).toContain('COMPLETE List<$0>');
  await click('#report .remark', /./);
  expect(await page.locator('#listing .row.selected').count()).toBe(1);
});

test('functions are reached by search, by calls and by their source', async () => {
  await explore(bags);
  expect(await text('#function-name')).toBe('main');
  expect(await text('#javascript .focused >> nth=0')).toBe('function main() {');
  await pick('foo mak');
  expect(await text('#function-name')).toBe('Foo.make');
  await click('#listing .link', 'Bag.new');
  expect(await text('#function-name')).toBe('Bag.new');
  await page.goBack();
  await expect.poll(() => text('#function-name')).toBe('Foo.make');
  await press('End');
  expect(await text('#listing .note')).toContain('Foo.make is removed by');

  await press('Home');
  await page.locator('#source .line').nth(12).locator('.type', { hasText: 'Bag' }).click();
  expect(await text('#function-name')).toBe('Foo.twice');
  expect(await marked()).toBe('Bag<List<T>>()');
});

test('the JavaScript of a method is found', async () => {
  await explore(bags, '-O0');
  await pick('Foo.make');
  const lines = await texts('#javascript .focused');
  expect([lines[0], lines.at(-1)]).toEqual(['  make() {', '  }']);
});

test('the graph has the blocks and edges of the listing, and a huge one is refused', async () => {
  const tests = Array.from({ length: 250 }, (_, n) => `if (n == ${n}) print(n);`).join('\n');
  const program = `void count(int n) { while (n > 0) n--; }\nvoid huge(int n) { ${tests} }`;
  await explore(file('graphs.dart', program), '-O0', '--function=count');
  const labels = await texts('#listing .is-label');
  await press('g');
  await expect.poll(() => texts('.edge text')).toEqual(['true', 'false']);
  expect(await texts('.block .is-label')).toEqual(labels);
  expect(await page.locator('.edge.back').count()).toBe(1);
  await click('.block .op', 'Phi');
  expect(await text('.definition')).toContain('Phi');
  await pick('huge');
  expect(await text('#graph')).toMatch(/has \d+ blocks, and at most 400 are drawn/);
});

test('missed rewrites and remaining costs link to the source', async () => {
  const program = `class Box<T> {}
Object nest<T>(int n) => n == 0 ? Box<T>() : nest<List<T>>(n - 1);
void main() { print(nest<int>(3).runtimeType); }`;
  await explore(file('boxes.dart', program), '--passes=inline');
  await press('End', 'm');
  await click('#report .remark', 'nest is not inlined');
  expect(await marked()).toBe('nest<int>(3)');
  await press('w');
  await page.locator('.cost', { hasText: 'Box.T is kept' }).locator('.place').last().click();
  expect(await marked()).toContain('nest<int>(3)');
});

test('a generator shows the JavaScript of its body, and a function with none shows no other', async () => {
  const program = `Iterable<int> count(int n) sync* { for (var i = 0; i < n; i++) yield i; }
int two() => 2;
void main(List<String> args) { for (final i in count(args.length + two())) print(i); }`;
  await explore(file('generator.dart', program));
  expect(await text('#function-name')).toBe('main');
  await pick('count');
  expect(await text('#javascript .detail')).toBe('its body is count#body');
  expect(await text('#javascript .focused >> nth=0')).toMatch(/^function\* count_body/);
  await pick('two');
  expect(await text('#javascript .detail')).toBe('nothing is left of two');
  expect(await texts('#javascript .line')).toEqual([]);
  await click('#javascript .link', 'Show the whole module');
  expect(await text('#javascript .code')).toContain('function main(');
});

test('remarks quote an instruction as the listing shows it at that step, even one that the pass made', async () => {
  const program = `int deep(int n) => n == 0 ? 0 : deep(n - 1) + 1;
int inner(int n) => deep(n);
int outer(int n) => inner(n);
void main() { print(outer(1 + 2)); print(deep(2 + 3)); }`;
  await explore(file('remarks.dart', program), '--passes=simplify,inline');
  await press('End', 'm');
  const calls = (await texts('#listing .row:not(.removed)')).filter((row) => row.includes('Call deep'));
  expect(calls).toEqual([expect.stringMatching(/deep 3$/), expect.stringMatching(/deep 5$/)]);
  expect(await texts('.remark .subject')).toEqual(
    expect.arrayContaining(calls.map((row) => row.replace(': int', ''))),
  );
  await click('.remark', 'Call deep 3');
  expect(await text('#listing .row.selected')).toBe(calls[0]);
  await press('r');
  expect(await texts('.remark .subject')).toContainEqual(expect.stringMatching(/= Call outer 3$/));
  expect(await texts('.remark .subject')).not.toContain('');
});

test('a rewrite of the whole program is listed in the functions that it removes or erases', async () => {
  const program = 'void unused() {}\nvoid main() { final f = (int n) => n; print(f(1)); }';
  await explore(file('whole.dart', program), '--passes=shake,erase');
  await press('.', 'd');
  expect(await texts('.change')).toContain('removedunused1 → 0');
  expect(await texts('.change code')).not.toContain('main');
  await click('.change', 'unused');
  await press('r');
  expect(await text('#function-name')).toBe('unused');
  expect(await text('#report')).toContain('are unreachable');
  await pick('main#1');
  await press('End');
  expect(await text('#listing .changed')).toContain('erased closure');
  expect(await text('#report')).toContain('nothing observes');
});

test('a long path gives way to the name of the file', async () => {
  const deep = 'a-folder-with-a-long-name/'.repeat(9);
  mkdirSync(join(folder, deep), { recursive: true });
  await explore(file(`${deep}short.dart`, 'void main() {}'), '-O0');
  for (const place of ['#file-name', '#source .detail']) {
    expect(await text(`${place} .file`)).toBe('short.dart');
    expect(await isInside(`${place} .file`, place)).toBe(true);
  }
  expect(await isInside('#show-help', 'body')).toBe(true);
});

test('the graph keeps its zoom, and follows the selection sideways', async () => {
  const cases = Array.from(
    { length: 8 },
    (_, n) => `if (n == ${n}) { print('the case of number ${n}'); } else`,
  );
  await explore(file('wide.dart', `void wide(int n) { ${cases.join(' ')} {} }`), '--passes=dce');
  await press('g');
  for (let times = 0; times < 3; times++) await click('.zoom button', '+');
  const zoom = () => page.locator('.canvas:not(.unplaced)').evaluate(({ style }) => style.zoom);
  const chosen = await zoom();
  await press('End');
  expect(await zoom()).toBe(chosen);
  const lefts = new Set();
  for (let times = 0; times < 20; times++) {
    await press('ArrowDown');
    expect(await isInside('#graph .row.selected', '#graph')).toBe(true);
    lefts.add(await page.locator('#graph').evaluate(({ scrollLeft }) => scrollLeft));
  }
  expect(lefts.size).toBeGreaterThan(1);
});

test('the search puts an exact match first, and lists start at their top', async () => {
  const many = Array.from({ length: 40 }, (_, n) => `void sizes${n}() { print(${n} + 1); print(${n} + 2); }`);
  const calls = many.map((_, n) => `print(${n} + 1); sizes${n}();`).join(' ');
  const program = `${many.join('\n')} class A { void size() {} } void Sizes() {} void sizes() {} void all() { ${calls} }`;
  await explore(file('search.dart', program), '--passes=simplify,inline', '--function=all');
  const scrollOf = (selector) => page.locator(selector).evaluate(({ scrollTop }) => scrollTop);
  const scrollDown = (selector) => page.locator(selector).evaluate((list) => list.scrollTo(0, 200));
  await press('.');
  await scrollDown('#report');
  expect(await scrollOf('#report')).toBe(200);
  await press('.');
  expect(await scrollOf('#report')).toBe(0);

  await press('/');
  await scrollDown('#matches');
  await page.keyboard.type('size');
  expect(await scrollOf('#matches')).toBe(0);
  expect(await text('.match.active code')).toBe('A.size');
  await page.keyboard.type('s');
  expect((await texts('.match code')).slice(0, 2)).toEqual(['sizes', 'Sizes']);
  await press('Escape');
});

test('raw strings and interpolations are coloured to their ends', async () => {
  const strings = [String.raw`r'\'`, "'b'", String.raw`r"\d"`, "'${{'k': 1}['k']}'"];
  await explore(file('strings.dart', `void main() { print([${strings.join(', ')}]); }`), '-O0');
  expect(await texts('#source .string')).toEqual(strings);
});

test('a reload keeps the view, the tabs and the theme', async () => {
  await explore(bags, '-O0');
  await press('g', 'w', 'c', 'f', 't');
  await page.reload();
  expect(await texts('[aria-pressed=true]')).toEqual([
    'Program',
    'Graph',
    expect.stringMatching(/^Still paid/),
  ]);
  expect(await page.locator('#ir.wide').count()).toBe(1);
  expect(await page.evaluate(() => document.documentElement.style.colorScheme)).toBe('dark');
  await press('t');
});

test('the theme switches, and the help lists the keys', async () => {
  await explore(bags, '-O0');
  const background = () => page.evaluate(() => getComputedStyle(document.body).backgroundColor);
  const light = await background();
  await press('t');
  expect(await background()).not.toBe(light);
  await press('t', '?');
  expect(await background()).toBe(light);
  expect(await text('dialog[open]')).toContain('Find a function');
  await press('Escape');
  expect(await page.locator('dialog[open]').count()).toBe(0);
});

test('a whole app can be stepped through, and its page stays small', async () => {
  await explore(join(root, 'test/programs/apps-core/schema_decoder.dart'));
  const steps = await texts('.step .name');
  for (const pass of steps.slice(1)) {
    await press('.');
    expect(await text('#step-name')).toBe(`after ${pass}`);
  }
  expect((await text('#exploration')).length).toBeLessThan(8_000_000);
});
