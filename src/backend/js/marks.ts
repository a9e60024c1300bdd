/**
 * The printer builds its text from the inside out, and so cannot know where a piece will lie. When that is wanted,
 * it puts marks around the piece, and one scan takes them out. No other control character is ever printed.
 */
import type { IrFunction } from '../../ir/function.ts';
import { at } from '../../support/fault.ts';
import type { Span } from '../../support/source.ts';

const [OPEN, OPENED, CLOSE] = ['\x01', '\x02', '\x03'];
const MARK = `${OPEN}(\\d+)${OPENED}|${CLOSE}`;

/** What the JavaScript stands for from here to the next origin. Lines and columns start at 0. */
export interface Origin {
  readonly line: number;
  readonly column: number;
  /** Both are absent in the runtime, and in what the backend makes by itself. */
  readonly span: Span | undefined;
  readonly function: IrFunction | undefined;
  readonly startsFunction: boolean;
}

/** Offsets in the JavaScript; `end` is exclusive. */
export interface Extent {
  readonly start: number;
  readonly end: number;
}

export interface LocatedCode {
  readonly code: string;
  /** In order. Every line that is not empty has one. */
  readonly origins: readonly Origin[];
  /** Of the functions and methods that have a definition of their own. */
  readonly definitions: ReadonlyMap<IrFunction, Extent>;
}

interface Mark {
  readonly span: Span | undefined;
  /** Set if the marked text is this function. */
  readonly function: IrFunction | undefined;
}

export class Marks {
  readonly #marks: Mark[] = [];

  around(text: string, span: Span | undefined): string {
    return span ? this.#add(text, { span, function: undefined }) : text;
  }

  aroundFunction(text: string, fn: IrFunction | undefined): string {
    return fn ? this.#add(text, { span: fn.span, function: fn }) : text;
  }

  strip(text: string): string {
    return text.replaceAll(new RegExp(MARK, 'g'), '');
  }

  locate(marked: string): LocatedCode {
    const origins: Origin[] = [];
    const definitions = new Map<IrFunction, Extent>();
    const open: (Mark & { readonly start: number })[] = [];
    let [code, line, column, read] = ['', 0, 0, 0];
    let startsFunction = false;
    const write = (text: string): void => {
      const indent = text.search(/\S/);
      if (indent >= 0) {
        const { span, function: fn } = open.at(-1) ?? {};
        const last = origins.at(-1);
        if (startsFunction || last?.line !== line || last.span !== span || last.startsFunction)
          origins.push({ line, column: column + indent, span, function: fn, startsFunction });
        startsFunction = false;
      }
      code += text;
      column += text.length;
    };
    for (const { 0: token, 1: number, index } of marked.matchAll(new RegExp(`${MARK}|\n|$`, 'g'))) {
      write(marked.slice(read, index));
      read = index + token.length;
      if (number !== undefined) {
        const { span, function: fn } = at(this.#marks, Number(number));
        open.push({ span, function: fn ?? open.at(-1)?.function, start: code.length });
        startsFunction ||= fn !== undefined;
      } else if (token === CLOSE) {
        const closed = open.pop();
        if (closed?.function && open.length === 0)
          definitions.set(closed.function, { start: closed.start, end: code.length });
      } else {
        code += token;
        [line, column] = [line + 1, 0];
      }
    }
    return { code, origins, definitions };
  }

  #add(text: string, mark: Mark): string {
    return `${OPEN}${this.#marks.push(mark) - 1}${OPENED}${text}${CLOSE}`;
  }
}
