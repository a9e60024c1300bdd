import { at } from '../../../support/fault.ts';
import { memoized } from '../../../support/memoized.ts';
import type { Edge } from '../model.ts';
import type { MarkedRow } from './changes.ts';
import { button, element, fill, note, reveal } from './dom.ts';
import { type Arrow, type Layout, LayoutEngine } from './layout.ts';
import { markValue, renderRow } from './rows.ts';
import type { Session } from './session.ts';

/** Beyond this, Graphviz takes many seconds, and nobody can read what it draws. */
const MOST_BLOCKS = 400;
const ZOOM_STEP = 1.25;
const SMALLEST_FIT = 0.7;
const PADDING = 40;

interface ControlArrow extends Arrow {
  readonly kind: Edge['kind'];
}

/** The control-flow graph. Its blocks hold the listing's own rows, so they are marked and clicked alike. */
export class GraphView {
  readonly #session: Session;
  readonly #pane: HTMLElement;
  readonly #engine = new LayoutEngine();
  /** Once the user has chosen one, it holds for every graph. */
  #zoom: number | undefined;
  /** The last graph that was drawn, and where it was scrolled to. */
  #last: { readonly name: string; readonly canvas: HTMLElement } | undefined;
  #scroll = { left: 0, top: 0 };

  constructor(session: Session, pane: HTMLElement) {
    this.#session = session;
    this.#pane = pane;
  }

  /** `absence` explains why there are no rows to draw. */
  show(rows: readonly MarkedRow[], absence: HTMLElement | undefined): void {
    if (this.#last?.canvas.isConnected)
      this.#scroll = { left: this.#pane.scrollLeft, top: this.#pane.scrollTop };
    const blocks = new Map<number, MarkedRow[]>();
    for (const marked of rows) {
      const { block } = marked.row;
      if (block !== undefined && marked.mark !== 'removed') memoized(blocks, block, () => []).push(marked);
    }
    if (absence) fill(this.#pane, [absence]);
    else if (blocks.size > MOST_BLOCKS) {
      const refusal = `This graph has ${blocks.size} blocks, and at most ${MOST_BLOCKS} are drawn.`;
      fill(this.#pane, [note(`${refusal} The listing shows them all.`)]);
    } else {
      this.#draw(blocks).catch(({ message }: Error) => {
        fill(this.#pane, [note(`Graphviz could not lay out this graph: ${message}`)]);
      });
    }
  }

  async #draw(blocks: ReadonlyMap<number, readonly MarkedRow[]>): Promise<void> {
    const pane = this.#pane;
    const boxes = [...blocks.values()].map((rows) => {
      const box = element('div', 'block');
      fill(
        box,
        rows.map((row) => renderRow(this.#session, row)),
      );
      return box;
    });
    const canvas = element('div', 'canvas unplaced', ...boxes);
    const waiting = note('Laying out the graph…');
    fill(pane, [waiting, canvas]);

    const arrows = arrowsOf(blocks);
    const sizes = boxes.map(({ offsetWidth: width, offsetHeight: height }) => ({ width, height }));
    const layout = await this.#engine.layOut(sizes, arrows);
    if (!canvas.isConnected) return;

    for (const [index, { x, y }] of layout.centres.entries()) {
      Object.assign(at(boxes, index).style, { left: `${x}px`, top: `${y}px` });
    }
    Object.assign(canvas.style, { width: `${layout.width}px`, height: `${layout.height}px` });
    canvas.prepend(drawArrows(layout, arrows));
    canvas.classList.remove('unplaced');
    waiting.replaceWith(this.#zoomControls(canvas, layout));

    const { fn, value } = this.#session.state;
    const isSameFunction = this.#last?.name === fn.name;
    this.#last = { name: fn.name, canvas };
    pane.scrollTo(isSameFunction ? this.#scroll : { left: 0, top: 0 });
    const focus =
      markValue(pane, value) ?? canvas.querySelector('.row:not(.same)') ?? (!isSameFunction && boxes[0]);
    if (focus) reveal(pane, focus);
  }

  /** Also gives the canvas its first zoom: the user's, or the pane's width as long as the text can be read. */
  #zoomControls(canvas: HTMLElement, { width, height }: Layout): HTMLElement {
    const pane = this.#pane;
    const across = Math.min(1, (pane.clientWidth - PADDING) / width);
    const zoomTo = (zoom: number): void => {
      this.#zoom = Math.min(Math.max(zoom, 0.02), 2);
      canvas.style.zoom = `${this.#zoom}`;
    };
    canvas.style.zoom = `${this.#zoom ?? Math.max(across, SMALLEST_FIT)}`;
    return element(
      'div',
      'zoom tabs',
      button('', () => zoomTo(Number(canvas.style.zoom) / ZOOM_STEP), '−'),
      button('', () => zoomTo(Number(canvas.style.zoom) * ZOOM_STEP), '+'),
      button('', () => zoomTo(Math.min(across, (pane.clientHeight - PADDING) / height)), 'Fit'),
    );
  }
}

function arrowsOf(blocks: ReadonlyMap<number, readonly MarkedRow[]>): ControlArrow[] {
  const indices = new Map([...blocks.keys()].map((block, index) => [block, index]));
  return [...blocks.values()].flatMap((rows, from) =>
    (rows.at(-1)?.row.edges ?? []).map(({ to, kind }) => ({
      from,
      to: indices.get(to) ?? from,
      kind,
      label: kind === 'plain' ? '' : kind,
    })),
  );
}

function drawArrows({ width, height, routes }: Layout, arrows: readonly ControlArrow[]): SVGElement {
  const head = svg('marker', {
    id: 'head',
    orient: 'auto',
    overflow: 'visible',
    markerUnits: 'userSpaceOnUse',
  });
  head.append(svg('path', { d: 'M0,-3.5 L8,0 L0,3.5 Z' }));
  const picture = svg('svg', { width, height });
  picture.append(head);
  for (const [index, { path, label }] of routes.entries()) {
    const arrow = at(arrows, index);
    const group = svg('g', { class: `edge on-${arrow.kind}${arrow.to <= arrow.from ? ' back' : ''}` });
    group.append(svg('path', { d: path, 'marker-end': 'url(#head)' }));
    if (label) group.appendChild(svg('text', { ...label })).append(arrow.label);
    picture.append(group);
  }
  return picture;
}

function svg(tag: string, attributes: Readonly<Record<string, string | number>>): SVGElement {
  const made = document.createElementNS('http://www.w3.org/2000/svg', tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, `${value}`);
  return made;
}
