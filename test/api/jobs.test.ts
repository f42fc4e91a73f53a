import { expect, test } from 'vitest';
import { siblingModule } from '../../src/main/installation.ts';
import { JobRunner } from '../../src/main/jobs/jobRunner.ts';
import { JobJournal } from '../../src/main/jobs/journal.ts';
import type { JobStatus } from '../../src/shared/jobs.ts';
import { stockedWorkspace } from '../support/stock.ts';

const { folder } = await stockedWorkspace(0);

function run(name: string, { cancel = false } = {}) {
  return new Promise<JobStatus[]>((resolve) => {
    const seen: JobStatus[] = [];
    const runner = new JobRunner(siblingModule(import.meta.url, 'trialJobs'), (status) => {
      seen.push(status);
      if (status.state !== 'running') resolve(seen);
      else if (cancel && status.progress) void runner.cancel(status.id);
    });
    runner.start({ name, input: {}, folder, operatorId: null });
  });
}

test('a job reports its progress, then its result', async () => {
  expect(await run('succeed')).toMatchObject([
    { state: 'running' },
    { progress: { done: 1 } },
    { state: 'done', result: 42 },
  ]);
});

test('a failure keeps both languages', async () => {
  expect((await run('fail')).at(-1)).toMatchObject({ state: 'failed', error: { en: 'Too wet', zh: '太湿' } });
});

test('a job whose process dies has failed, and says how', async () => {
  expect((await run('crash')).at(-1)).toMatchObject({
    state: 'failed',
    error: { en: expect.stringContaining('SIGKILL') },
  });
});

test.each(['wait', 'block'])('a job that would %s for ever can be cancelled', async (name) => {
  expect((await run(name, { cancel: true })).at(-1)?.state).toBe('cancelled');
});

test('the same order joins the running job, and the next engine lists it as interrupted, without its secrets', async () => {
  const open = () => new JobRunner(siblingModule(import.meta.url, 'trialJobs'), () => {}, new JobJournal(folder));
  const order = { name: 'line.push', input: { to: 'belt', credentials: { secret: 'hush' } }, folder, operatorId: null };
  const first = open();
  const { id } = first.start(order);
  expect(first.start(structuredClone(order)).id).toBe(id);
  await first.close();

  const second = open();
  expect(second.list()).toMatchObject([{ id, state: 'interrupted' }]);
  expect(second.list()[0].input).toEqual({ to: 'belt' });
  second.dismiss(id);
  await second.close();
  expect(open().list()).toEqual([]);
});

test('a ninth job waits for a place, and a waiting one can be cancelled', async () => {
  const runner = new JobRunner(siblingModule(import.meta.url, 'trialJobs'), () => {});
  const start = (name: string, number: number) => runner.start({ name, input: { number }, folder, operatorId: null });
  const [first] = Array.from({ length: 8 }, (_, number) => start('wait', number));
  const [dropped, ninth] = [start('succeed', 1), start('succeed', 2)];
  expect(ninth).toMatchObject({ state: 'running', progress: { stage: { en: 'Waiting for another job to end' } } });
  await runner.cancel(dropped.id);
  await runner.cancel(first.id);
  const states = () =>
    runner
      .list()
      .slice(8)
      .map(({ state }) => state);
  await expect.poll(states, { timeout: 60_000 }).toEqual(['cancelled', 'done']);
  await runner.close();
});
