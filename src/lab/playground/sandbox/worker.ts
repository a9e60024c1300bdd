import type { Jobs, Wait, Work } from '../protocol.ts';

const WARM_UP: Work = {
  language: 'dart',
  program: 'class A<T> { List<T> f(T t) => [t]; } void main() { print(A<int>().f(1) is List<num>); }',
  pipeline: 'O2',
  pass: 'export {};',
};

/**
 * A worker serves one job. Told to wait for it, it first compiles a small program, so that the engine is warm, and then
 * checks the program of which the job will most likely be an edit.
 */
export function serve(jobs: Jobs): void {
  addEventListener('message', ({ ports: [port] }) => {
    if (!port) return;
    port.onmessage = async ({ data }: MessageEvent<Work | Wait>) => {
      if (!('previous' in data)) return jobs.run(data, (reply) => port.postMessage(JSON.stringify(reply)));
      await jobs.run(WARM_UP, () => {});
      if (data.previous) jobs.prepare(data.previous);
    };
  });
}
