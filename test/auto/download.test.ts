import { once } from 'node:events';
import { readdirSync, writeFileSync } from 'node:fs';
import { createServer, type RequestListener, type Server } from 'node:http';
import { type AddressInfo, connect } from 'node:net';
import { beforeEach, expect, onTestFinished, test, vi } from 'vitest';
import { hashOf } from '../../src/main/hash.ts';
import { fileOf } from '../../src/main/models/backbones.ts';
import { fetchBackbone } from '../../src/main/training/backbones/fetch.ts';
import { UNWATCHED } from '../../src/shared/task.ts';
import { runCli, serve } from '../support/leaflab.ts';
import { scratchFolder } from '../support/scratch.ts';

const weights = Buffer.from(Array.from({ length: 3000 }, (_, at) => (at * 7) % 251));
const entry = {
  name: 'lab/tiny',
  revision: 'abc123',
  architecture: 'resnet',
  sha256: hashOf(weights),
  bytes: weights.length,
  licence: 'MIT',
} as const;

let store: string;
beforeEach(() => {
  store = scratchFolder();
  vi.stubEnv('LEAFLAB_BACKBONES', store);
  for (const name of ['http_proxy', 'https_proxy', 'no_proxy']) {
    vi.stubEnv(name, undefined).stubEnv(name.toUpperCase(), undefined);
  }
});

async function listen(server: Server) {
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  return (server.address() as AddressInfo).port;
}

/** Points HF_ENDPOINT at a server of our own, which notes the paths and ranges that it is asked for. */
async function mockHub(answer: RequestListener) {
  const [paths, ranges]: unknown[][] = [[], []];
  const server = createServer(answer).on('request', ({ url, headers }) => {
    paths.push(url);
    ranges.push(headers.range);
  });
  const port = await listen(server);
  vi.stubEnv('HF_ENDPOINT', `http://127.0.0.1:${port}/`);
  return { paths, ranges, port };
}

/** Honours a range, and falls silent after so many bytes. */
function sending(most: number): RequestListener {
  return ({ headers: { range } }, response) => {
    const from = Number(range?.match(/\d+/) ?? 0);
    response.writeHead(range ? 206 : 200, { 'content-length': weights.length - from });
    response.write(weights.subarray(from, from + most));
  };
}

test("asks for the pinned revision, follows the hub's redirect, and asks only once", async () => {
  const { paths } = await mockHub(({ url }, response) =>
    url === '/cdn' ? response.end(weights) : response.writeHead(302, { location: '/cdn' }).end(),
  );
  await fetchBackbone(entry, UNWATCHED);
  expect((await fetchBackbone(entry, UNWATCHED)).sha256).toBe(entry.sha256);
  expect(paths).toEqual(['/lab/tiny/resolve/abc123/model.safetensors', '/cdn']);
  expect(readdirSync(store)).toHaveLength(1);
});

test('a connection that keeps breaking is taken up where it broke', async () => {
  let cut = () => {};
  const { ranges } = await mockHub((request, response) => {
    cut = () => request.socket.destroy();
    sending(1000)(request, response);
  });
  await fetchBackbone(entry, { ...UNWATCHED, report: () => cut() });
  expect(ranges).toEqual([undefined, 'bytes=1000-', 'bytes=2000-']);
});

test('a cancelled download goes on next time', async () => {
  const { ranges } = await mockHub(sending(2000));
  const cancel = new AbortController();
  await expect(fetchBackbone(entry, { signal: cancel.signal, report: () => cancel.abort() })).rejects.toThrow(/abort/);
  await fetchBackbone(entry, UNWATCHED);
  expect(ranges).toEqual([undefined, 'bytes=2000-']);
});

test.each<[string, RequestListener]>([
  ['knows no ranges', (_, response) => response.end(weights)],
  ['sends the rest', sending(Infinity)],
])('a wrong beginning is replaced from a server that %s', async (_, answer) => {
  await mockHub(answer);
  writeFileSync(`${fileOf(entry)}.download`, '<html>Sign in to this network');
  expect((await fetchBackbone(entry, UNWATCHED)).sha256).toBe(entry.sha256);
});

test('two downloads at once both succeed', async () => {
  await mockHub(sending(Infinity));
  const both = await Promise.all([fetchBackbone(entry, UNWATCHED), fetchBackbone(entry, UNWATCHED)]);
  expect(both).toMatchObject([{ sha256: entry.sha256 }, { sha256: entry.sha256 }]);
});

test.each<[string, RequestListener, RegExp]>([
  ['other bytes', (_, response) => response.end('other'), /does not match its SHA-256/],
  ['a refusal', (_, response) => response.writeHead(403).end(), /HTTP 403.*mirror in Settings/],
  ['no answer', ({ socket }) => socket.destroy(), /could not be fetched/],
  ['an answer without end', (_, response) => response.write(Buffer.alloc(2 * entry.bytes)), /does not match/],
])('keeps nothing of %s', async (_, answer, message) => {
  await mockHub(answer);
  await expect(fetchBackbone(entry, UNWATCHED)).rejects.toThrow(message);
  expect(readdirSync(store)).toEqual([]);
});

test("goes through the environment's proxy with its password, unless NO_PROXY names the host", async () => {
  const { port } = await mockHub(sending(Infinity));
  const tunnels: unknown[] = [];
  const proxy = createServer().on('connect', ({ url, headers }, client) => {
    if (headers['proxy-authorization'] !== `Basic ${btoa('li:tea')}`) return client.end('HTTP/1.1 407 No\r\n\r\n');
    tunnels.push(url);
    client.on('error', () => {}).write('HTTP/1.1 200 OK\r\n\r\n');
    client.pipe(connect(port, '127.0.0.1')).pipe(client);
  });
  const address = `127.0.0.1:${await listen(proxy)}`;

  vi.stubEnv('HTTP_PROXY', `http://${address}`);
  await expect(fetchBackbone(entry, UNWATCHED)).rejects.toThrow(/407/);
  vi.stubEnv('HTTP_PROXY', `http://li:tea@${address}`);
  await fetchBackbone(entry, UNWATCHED);
  vi.stubEnv('NO_PROXY', '127.0.0.1').stubEnv('LEAFLAB_BACKBONES', scratchFolder());
  await fetchBackbone(entry, UNWATCHED);
  expect(tunnels).toEqual([`127.0.0.1:${port}`]);
});

test('the mirror of Settings serves the command line too, which takes only the pinned weights', async () => {
  const { paths, port } = await mockHub((_, response) => response.end(weights));
  const config = scratchFolder();
  vi.stubEnv('HF_ENDPOINT', '').stubEnv('XDG_CONFIG_HOME', config).stubEnv('APPDATA', config);
  const engine = await serve(scratchFolder());
  onTestFinished(() => engine.stop());
  await expect(engine.call('backbones.setMirror', { mirror: 'mirror' })).rejects.toThrow('https://');
  const mirror = `http://127.0.0.1:${port}/hf/`;
  await engine.call('backbones.setMirror', { mirror: ` ${mirror} ` });
  expect(await engine.call('backbones.mirror')).toEqual({ mirror, overridden: false });

  const fetched = await runCli(['backbone', 'fetch', 'dinov2-small']);
  expect(fetched).toMatchObject({ ok: false, stderr: expect.stringMatching(/SHA-256/) });
  expect(paths).toEqual([expect.stringMatching(/^\/hf\/facebook\/dinov2-small\/resolve\/[0-9a-f]{40}\/model/)]);
});
