/**
 * Runs jobs where they can do no harm. Each gets a new worker inside a new frame. The frame's `sandbox` gives both an
 * origin of their own, so they cannot reach this page or any storage, and its policy lets them load nothing and
 * connect nowhere. The frame is removed when the job ends, with whatever the job has left running or changed.
 */
import { element, part, unpack } from '../../explorer/page/dom.ts';
import { MOST_OUTPUT, type Reply, readReply, type Wait, type Work } from '../protocol.ts';

const POLICY = "default-src 'none'; script-src 'unsafe-inline' 'unsafe-eval'; worker-src blob:";

export const SECONDS_FOR = { compiling: 30, running: 10, counting: 10 };
export type Stage = keyof typeof SECONDS_FOR;
const STAGE_ENDED_BY = { compiled: 'compiling', ran: 'running', counted: 'counting' } as const;

/** The pass and the program each print up to the limit, with a line to say that they reached it, and an error. */
const MOST_PRINTED = { lines: 2 * MOST_OUTPUT.lines + 3, characters: 4 * MOST_OUTPUT.characters };

export type Ending = 'finished' | 'stopped' | 'out-of-time' | 'garbled';

export interface JobListener {
  staged(stage: Stage): void;
  replied(reply: Reply): void;
  ended(ending: Ending, stage: Stage): void;
}

interface Cell {
  readonly frame: HTMLIFrameElement;
  readonly port: MessagePort;
}

interface Job extends Cell {
  stage: Stage;
  timer?: number;
}

export class Sandbox {
  readonly #script = unpack('#sandbox-worker').then((text) => new Blob([text], { type: 'text/javascript' }));
  /** Warms up while the user types. It has run nothing of theirs. */
  #spare: Cell | undefined;
  #job: Job | undefined;
  #lastCompiled: Work | undefined;

  /** Of the job that is under way. */
  get stage(): Stage | undefined {
    return this.#job?.stage;
  }

  /** Ends the job, if there is one. Its listener hears no more. */
  cancel(): void {
    if (!this.#job) return;
    const { frame, port, timer } = this.#job;
    this.#job = undefined;
    clearTimeout(timer);
    port.onmessage = null;
    port.close();
    frame.remove();
    this.#spare = this.#newCell();
    this.#spare.port.postMessage({ previous: this.#lastCompiled } satisfies Wait);
  }

  run(work: Work, listener: JobListener): void {
    this.cancel();
    const job: Job = { ...(this.#spare ?? this.#newCell()), stage: 'compiling' };
    [this.#job, this.#spare] = [job, undefined];
    const printed = { lines: 0, characters: 0 };

    const end = (ending: Ending): void => {
      this.cancel();
      listener.ended(ending, job.stage);
    };
    const enter = (next: Stage): void => {
      job.stage = next;
      clearTimeout(job.timer);
      job.timer = setTimeout(() => end('out-of-time'), SECONDS_FOR[next] * 1000);
      listener.staged(next);
    };
    // Stages only go forward, so no reply can win a job more time than their sum.
    const isInTurn = (reply: Reply): boolean => {
      if (reply.kind !== 'printed') return STAGE_ENDED_BY[reply.kind] === job.stage;
      printed.characters += reply.text.length;
      return ++printed.lines <= MOST_PRINTED.lines && printed.characters <= MOST_PRINTED.characters;
    };

    job.port.onmessage = ({ data }) => {
      const reply = readReply(data);
      if (!reply || !isInTurn(reply)) return end('garbled');
      listener.replied(reply);
      if (reply.kind === 'compiled' && reply.exploration) this.#lastCompiled = work;
      if (reply.kind === 'compiled' && reply.hasMain) enter('running');
      else if (reply.kind === 'ran') enter('counting');
      else if (reply.kind !== 'printed') end('finished');
    };
    enter('compiling');
    job.port.postMessage(work);
  }

  #newCell(): Cell {
    const { port1, port2 } = new MessageChannel();
    const frame = element('iframe', '');
    frame.hidden = true;
    frame.sandbox.add('allow-scripts');
    const script = part('#sandbox-frame').textContent;
    frame.srcdoc = `<meta http-equiv="Content-Security-Policy" content="${POLICY}"><script>${script}</script>`;
    const start = async (): Promise<void> => {
      const worker = await this.#script;
      frame.contentWindow?.postMessage(worker, '*', [port2]);
    };
    frame.addEventListener('load', start, { once: true });
    document.body.append(frame);
    return { frame, port: port1 };
  }
}
