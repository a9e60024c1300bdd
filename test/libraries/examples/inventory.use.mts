import { greet, Item, later, mapAll, numberShelf, Shelf, ticks, total } from './inventory.mjs';

const sum: number = total([1, 2]);
const labels: readonly string[] = mapAll([1, 2], (n) => n.toFixed());
const name: string = new Shelf<Item>().top.name;
const next: Promise<number> = later(Promise.resolve(sum));
const stream: AsyncIterable<number> = ticks(1);
greet(name, { title: null });
// @ts-expect-error
total(labels);
// @ts-expect-error
numberShelf().put('text');
// @ts-expect-error
new Item('nut').name = 'bolt';
// @ts-expect-error
numberShelf().items.push(1);

export { next, stream };
