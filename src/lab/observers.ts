import type { PipelineObserver } from '../passes/framework/manager.ts';

/** One observer that tells all of these. The first is the closest to each pass, so a timer belongs there. */
export function combine(observers: readonly PipelineObserver[]): PipelineObserver {
  const all = <Event extends keyof PipelineObserver>(event: Event) => observers.filter((each) => each[event]);
  const [permit, rewritten, missed] = [all('permit'), all('rewritten'), all('missed')];
  return {
    ...(permit.length > 0 && { permit: (remark) => permit.every((each) => each.permit?.(remark)) }),
    ...(rewritten.length > 0 && {
      rewritten(remark) {
        for (const each of rewritten) each.rewritten?.(remark);
      },
    }),
    ...(missed.length > 0 && {
      missed(remark) {
        for (const each of missed) each.missed?.(remark);
      },
    }),
    beforePass(pass) {
      for (const each of observers.toReversed()) each.beforePass?.(pass);
    },
    afterPass(pass, changed) {
      for (const each of observers) each.afterPass?.(pass, changed);
    },
  };
}
