import type { Extent } from '../model.ts';
import { element, fill, reveal } from './dom.ts';
import { tokenize } from './syntax.ts';

interface Line extends Extent {
  readonly node: HTMLElement;
}

interface Piece {
  readonly start: number;
  readonly node: Text;
}

/** A coloured text with numbered lines, which converts between offsets and places on the page. */
export class CodeView {
  readonly node = element('div', 'text');
  readonly #lines: Line[] = [];
  readonly #pieces: Piece[] = [];
  #focused: readonly Line[] = [];

  constructor(text: string, language: RegExp) {
    let [start, offset] = [0, 0];
    let line = element('div', 'line');
    const endLine = (next: number): void => {
      line.dataset.number = `${this.#lines.length + 1}`;
      line.style.setProperty('--indent', `${text.slice(start, offset).search(/[^ ]|$/)}`);
      this.#lines.push({ start, end: offset, node: line });
      line = element('div', 'line');
      start = next;
    };
    for (const { text: token, kind } of tokenize(text, language)) {
      for (const piece of token.split(/(\r\n?|\n|\()/)) {
        if (/^[\r\n]/.test(piece)) endLine(offset + piece.length);
        else if (piece) {
          const node = new Text(piece);
          this.#pieces.push({ start: offset, node });
          line.append(kind ? element('span', kind, node) : node);
          // A chain of calls has no space at which to wrap.
          if (piece === '(') line.append(element('wbr', ''));
        }
        offset += piece.length;
      }
    }
    if (offset > start) endLine(offset);
    fill(
      this.node,
      this.#lines.map(({ node }) => node),
    );
  }

  /** Sets the lines of `extent` off from the rest, and scrolls to them. */
  focus(pane: HTMLElement, extent: Extent | undefined): void {
    for (const { node } of this.#focused) node.classList.remove('focused');
    this.#focused = extent
      ? this.#lines.filter(({ start, end }) => start < extent.end && end >= extent.start)
      : [];
    for (const { node } of this.#focused) node.classList.add('focused');
    const range = extent && this.range(extent);
    if (range) reveal(pane, range);
  }

  range({ start, end }: Extent): Range | undefined {
    const first = this.#pieces.findLast((piece) => piece.start <= start);
    const last = this.#pieces.findLast((piece) => piece.start < end);
    if (!first || !last) return undefined;
    const range = new Range();
    range.setStart(first.node, Math.min(start - first.start, first.node.length));
    range.setEnd(last.node, Math.min(end - last.start, last.node.length));
    return range;
  }

  /** Where a click fell. One that ends a selection of text fell nowhere. */
  offsetAt({ clientX, clientY }: MouseEvent): number | undefined {
    const caret = document.caretPositionFromPoint(clientX, clientY);
    const piece = this.#pieces.find(({ node }) => node === caret?.offsetNode);
    return caret && piece && getSelection()?.isCollapsed ? piece.start + caret.offset : undefined;
  }
}
