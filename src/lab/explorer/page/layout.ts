import type { Graph } from '@viz-js/viz';
import { unpack } from './dom.ts';

export interface Point {
  readonly x: number;
  readonly y: number;
}

export interface Box {
  readonly width: number;
  readonly height: number;
}

export interface Arrow {
  readonly from: number;
  readonly to: number;
  readonly label: string;
}

export interface Layout extends Box {
  /** In the order of the boxes. */
  readonly centres: readonly Point[];
  /** In the order of the arrows: an SVG path, and where the label goes. */
  readonly routes: readonly { readonly path: string; readonly label: Point | undefined }[];
}

interface GraphvizLayout {
  readonly bb: string;
  readonly objects: readonly { readonly pos: string }[];
  readonly edges?: readonly { readonly id: string; readonly pos: string; readonly lp?: string }[];
}

const POINTS_PER_INCH = 72;

/** Places boxes and routes arrows. Graphviz is unpacked on first use, and is given sizes alone, no user's text. */
export class LayoutEngine {
  #workerUrl: Promise<string> | undefined;
  #worker: Worker | undefined;
  #isBusy = false;

  /** A layout that is still under way is abandoned, and its promise never settles. */
  async layOut(boxes: readonly Box[], arrows: readonly Arrow[]): Promise<Layout> {
    this.#workerUrl ??= unpackWorker();
    const url = await this.#workerUrl;
    if (this.#isBusy) this.#worker?.terminate();
    const worker = (!this.#isBusy && this.#worker) || new Worker(url);
    this.#worker = worker;
    this.#isBusy = true;
    const answer = await new Promise<GraphvizLayout>((resolve, reject) => {
      worker.onmessage = ({ data }) => resolve(data);
      worker.onerror = ({ message }) => reject(new Error(message));
      worker.postMessage(describe(boxes, arrows));
    });
    this.#isBusy = false;
    return readLayout(answer);
  }
}

async function unpackWorker(): Promise<string> {
  return URL.createObjectURL(new Blob([await unpack('#layout-worker')], { type: 'text/javascript' }));
}

function describe(boxes: readonly Box[], arrows: readonly Arrow[]): Graph {
  return {
    graphAttributes: { ranksep: 0.3, nodesep: 0.35, nslimit: 20 },
    nodeAttributes: { shape: 'box', fixedsize: true, label: '' },
    edgeAttributes: { fontsize: 12, arrowsize: 0.7 },
    nodes: boxes.map(({ width, height }, index) => ({
      name: `${index}`,
      attributes: { width: width / POINTS_PER_INCH, height: height / POINTS_PER_INCH },
    })),
    edges: arrows.map(({ from, to, label }, id) => ({
      tail: `${from}`,
      head: `${to}`,
      attributes: { id, label: label && ` ${label} ` },
    })),
  };
}

function readLayout({ bb, objects, edges = [] }: GraphvizLayout): Layout {
  const [, top = 0, width = 0, bottom = 0] = bb.split(',').map(Number);
  const routes = edges
    .toSorted((a, b) => Number(a.id) - Number(b.id))
    .map(({ pos, lp }) => {
      // A route is `e,tip start control control end ...`, and the curve stops where the arrowhead starts.
      const [, start, ...curves] = pos.split(/\s+/);
      return { path: `M${start} C${curves.join(' ')}`, label: lp ? readPoint(lp) : undefined };
    });
  return { width, height: Math.max(top, bottom), centres: objects.map(({ pos }) => readPoint(pos)), routes };
}

function readPoint(text: string): Point {
  const [x = 0, y = 0] = text.split(',').map(Number);
  return { x, y };
}
