import { setTimeout } from 'node:timers/promises';
import { serveJob } from '../../src/main/jobs/serveJob.ts';
import { job } from '../../src/main/workspace/operation.ts';
import { LabError } from '../../src/shared/errors.ts';
import { nothing } from '../../src/shared/schemas.ts';
import { text } from '../../src/shared/text.ts';

const stage = text('Withering', '萎凋');

const wait = job('staff', nothing, ({ report, signal }) => {
  report({ stage });
  return setTimeout(600_000, null, { signal });
});

await serveJob({
  succeed: job('staff', nothing, ({ report }) => {
    report({ stage, done: 1, total: 2 });
    return 42;
  }),
  fail: job('staff', nothing, () => Promise.reject(new LabError('Too wet', '太湿'))),
  crash: job('staff', nothing, () => process.kill(process.pid, 'SIGKILL')),
  wait,
  'line.push': wait,
  block: job('staff', nothing, ({ report }) => {
    report({ stage });
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 600_000);
  }),
});
