import { randomUUID } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import { createServer, get } from 'node:http';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { log } from '../../src/main/log.ts';
import { type Served, serve } from '../support/leaflab.ts';
import { scratchFolder } from '../support/scratch.ts';

let engine: Served;
beforeAll(async () => {
  engine = await serve(scratchFolder());
});
afterAll(() => engine.stop());

/** Through node:http, because fetch will not send these headers as given. */
const statusWith = (headers: Record<string, string>) =>
  new Promise((resolve) =>
    get(`${engine.origin}/api/jobs`, { headers }, (answer) => resolve(answer.resume().statusCode)),
  );

test('only our own page, with its cookie, is answered', async () => {
  const { cookie, origin } = engine;
  expect(await statusWith({ cookie, origin, 'sec-fetch-site': 'same-origin' })).toBe(200);
  expect(await statusWith({})).toBe(401);
  expect(await statusWith({ cookie: `${cookie}x` })).toBe(401);
  expect(await statusWith({ cookie, origin: 'http://127.0.0.1:1' })).toBe(403);
  expect(await statusWith({ cookie, 'sec-fetch-site': 'same-site' })).toBe(403);
  expect(await statusWith({ cookie, host: `localhost:${new URL(origin).port}` })).toBe(403);
});

test('a link works once', async () => {
  expect((await fetch(engine.link, { redirect: 'manual' })).status).toBe(401);
});

test('a restarted engine is where it was and admits the same windows, unless its port was taken', async () => {
  const own = await serve(scratchFolder());
  await own.restart();
  expect(await own.call('projects.list')).toEqual([]);
  await own.stop();
  const stored = readdirSync(own.folder, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  for (const { parentPath, name } of stored) {
    expect(readFileSync(join(parentPath, name), 'latin1')).not.toContain(own.cookie.split('=')[1]);
  }

  const other = createServer().listen(Number(new URL(own.origin).port), '127.0.0.1');
  const moved = await serve(own.folder).finally(() => other.close());
  await moved.stop();
  expect(moved.origin).not.toBe(own.origin);
  expect(moved.cookie.split('=')[1]).not.toBe(own.cookie.split('=')[1]);
});

test('answers carry a content security policy and no CORS header', async () => {
  const { headers } = await engine.request('/api/jobs');
  expect(headers.get('content-security-policy')).toContain("default-src 'self'");
  expect(headers.has('access-control-allow-origin')).toBe(false);
});

test('bad input is refused in both languages, with the field', async () => {
  const answer = await engine.request('/api/projects.create', { method: 'POST', body: '{"name":"  "}' });
  expect(answer.status).toBe(400);
  expect(await answer.json()).toMatchObject({
    error: { en: 'The name must be filled in.', zh: '名称不能为空。' },
    field: 'name',
    retryable: false,
  });
  expect((await engine.request('/api/constructor', { method: 'POST', body: '{}' })).status).toBe(404);
});

test('a request past the limit is refused', async () => {
  await expect(engine.call('projects.create', { name: 'x'.repeat(33 * 2 ** 20) })).rejects.toThrow(/limit of 32 MB/);
});

test('a dropped file lands in its batch and cannot leave it', async () => {
  const put = (path: string) =>
    engine.request(`/upload?${new URLSearchParams({ batch: randomUUID(), path })}`, { method: 'PUT', body: 'leaf' });
  expect(readFileSync(join(await (await put('/茶/叶.txt')).json(), '茶/叶.txt'), 'utf8')).toBe('leaf');
  expect((await put('../../../leaflab.db')).status).toBe(400);
});

test('an upload must state its length, or it would be held in memory', async () => {
  const streamed = { method: 'PUT', body: new Blob(['leaf']).stream(), duplex: 'half' };
  expect((await engine.request(`/upload?batch=${randomUUID()}&path=a.txt`, streamed)).status).toBe(411);
});

test('a binned project leaves the list and comes back whole', async () => {
  const project = await engine.call('projects.create', { name: '=1+1 🍵', template: 'fresh-shoot' });
  await engine.call('projects.delete', { projectId: project.id });
  expect(await engine.call('projects.list')).toEqual([]);
  await engine.call('projects.restore', { projectId: project.id });
  expect(await engine.call('projects.list')).toEqual([project]);
});

test('the support file has the log, without secrets', async () => {
  log('Could not reach ftp://line:hunter2@127.0.0.1/models');
  const report = await (await engine.request('/api/support.file')).text();
  expect(report).toContain('Could not reach ftp://127.0.0.1/models');
  for (const secret of [engine.cookie, engine.link]) expect(report).not.toContain(secret.split('=')[1]);
});
