import type { Reply, Work } from '../protocol.ts';

const WARM_UP: Work = {
  language: 'dart',
  program: 'class A<T> { List<T> f(T t) => [t]; } void main() { print(A<int>().f(1) is List<num>); }',
  pipeline: 'O2',
  pass: 'export {};',
};

/** A worker serves one job. Told to wait for it, it first compiles a small program, so that the engine is warm. */
export function serve(runJob: (work: Work, send: (reply: Reply) => void) => void): void {
  addEventListener('message', ({ ports: [port] }) => {
    if (!port) return;
    port.onmessage = ({ data }: MessageEvent<Work | 'wait'>) => {
      if (data === 'wait') runJob(WARM_UP, () => {});
      else runJob(data, (reply) => port.postMessage(JSON.stringify(reply)));
    };
  });
}
