export type Child = Node | string | false | undefined;

/** Strings become text, never markup. */
export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  className: string,
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const made = document.createElement(tag);
  if (className) made.className = className;
  for (const child of children) if (child) made.append(child);
  return made;
}

export function button(className: string, action: () => void, ...children: Child[]): HTMLButtonElement {
  const made = element('button', className, ...children);
  made.addEventListener('click', (event) => {
    event.stopPropagation();
    action();
  });
  return made;
}

export function fill(parent: Element, children: readonly Child[]): void {
  const fragment = document.createDocumentFragment();
  for (const child of children) if (child) fragment.append(child);
  parent.replaceChildren(fragment);
}

export function part(selector: string): HTMLElement {
  return typedPart(selector, HTMLElement);
}

export function typedPart<T>(selector: string, type: new () => T): T {
  const found = document.querySelector(selector);
  if (!(found instanceof type)) throw new Error(`the page has no ${selector}`);
  return found;
}

/** Scrolls `pane`, if it must, so that `target` can be seen. */
export function reveal(pane: HTMLElement, target: Element | Range): void {
  const [outer, inner] = [pane.getBoundingClientRect(), target.getBoundingClientRect()];
  if (inner.left < outer.left || inner.right > outer.left + pane.clientWidth)
    pane.scrollLeft += inner.left - outer.left - Math.max(0, (pane.clientWidth - inner.width) / 2);
  if (inner.top >= outer.top && inner.bottom <= outer.top + pane.clientHeight) return;
  const margin = Math.max(24, (pane.clientHeight - inner.height) / 3);
  pane.scrollTop += inner.top - outer.top - margin;
}

export function showTabs<Key extends string>(
  parent: HTMLElement,
  tabs: readonly (readonly [key: Key, label: string, count?: number | undefined])[],
  current: Key,
  choose: (key: Key) => void,
): void {
  const buttons = tabs.map(([key, label, count]) => {
    const tab = button('', () => choose(key), label, count !== undefined && element('i', '', `${count}`));
    tab.ariaPressed = `${key === current}`;
    return tab;
  });
  fill(parent, buttons);
}

export function note(...children: Child[]): HTMLElement {
  return element('p', 'note', ...children);
}

/** A modal dialog that a click beside it closes. */
export function dialog(selector: string): HTMLDialogElement {
  const found = typedPart(selector, HTMLDialogElement);
  found.addEventListener('click', ({ target }) => {
    if (target === found) found.close();
  });
  return found;
}

/** The text of an element that holds it gzipped, in base 64. */
export function unpack(selector: string): Promise<string> {
  const bytes = Uint8Array.from(atob(part(selector).textContent), (byte) => byte.charCodeAt(0));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream('gzip'))).text();
}
