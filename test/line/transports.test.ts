// The contract of every transport, against real servers.
import { execFile, spawn } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { accessFrom } from '../../bench/sorting.ts';
import { type BundleFiles, readBundle } from '../../src/main/bundle/read.ts';
import { shippedFile } from '../../src/main/installation.ts';
import { deliver } from '../../src/main/line/delivery/deliver.ts';
import { isVersion } from '../../src/main/line/delivery/layout.ts';
import { PassingFault } from '../../src/main/line/transports/faults.ts';
import { type TransportAccess, withConnection, withRetries } from '../../src/main/line/transports/registry.ts';
import type { Connection } from '../../src/main/line/transports/transport.ts';
import { CLI } from '../support/leaflab.ts';
import { scratchFolder } from '../support/scratch.ts';
import { type Lab, PROJECT, testRuntime, trainedLab } from './lab.ts';
import {
  lacksFtp,
  lacksSsh,
  PASSWORD,
  sorterAt,
  startFtp,
  startPromptingSsh,
  startSsh,
  type TestSorter,
  unreliableCable,
} from './servers.ts';

let lab: Lab;
let thresholds = 0;
beforeAll(async () => {
  lab = await trainedLab();
});

const newBundle = () => lab.bundleAt(++thresholds / 1000);

function parcelOf({ files, identity, manifest: { sha256 } }: BundleFiles) {
  const push = randomBytes(4).toString('hex');
  const at = new Date().toISOString();
  return {
    model: PROJECT,
    files,
    note: { push, project: PROJECT, modelVersion: 1, bundle: identity, sha256, bins: [], by: 'Engineer 1', at },
  };
}

const send = (access: TransportAccess, bundle: BundleFiles, through = (connection: Connection) => connection) =>
  withConnection(access, (connection) => deliver(through(connection), parcelOf(bundle)));

const namesOn = ({ folder }: TestSorter) =>
  existsSync(join(folder, PROJECT)) ? readdirSync(join(folder, PROJECT)) : [];

/** The identity of what a model server would load. Throws if any version is not whole. */
async function servedBy(sorter: TestSorter) {
  const versions = namesOn(sorter)
    .filter(isVersion)
    .sort((a, b) => Number(b) - Number(a));
  const bundles = await Promise.all(versions.map((version) => readBundle(join(sorter.folder, PROJECT, version))));
  return bundles[0]?.identity;
}

async function folderSorter() {
  const folder = scratchFolder();
  return sorterAt(folder, folder, {});
}

describe.for([
  { name: 'folder', start: folderSorter, lacks: false },
  { name: 'sftp', start: startSsh, lacks: lacksSsh() },
  { name: 'ftp', start: () => startFtp('ftp'), lacks: lacksFtp() },
  { name: 'ftps', start: () => startFtp('ftps'), lacks: lacksFtp() },
  { name: 'https', start: testRuntime, lacks: false },
])('$name', ({ name, start, lacks }) => {
  const contract = test.skipIf(lacks);
  /** Declares a test for every transport but those to which it cannot apply. */
  const except = (...names: string[]) => (names.includes(name) ? () => {} : contract);
  let sorter: TestSorter;
  beforeAll(async () => {
    if (!lacks) sorter = await start();
  });
  afterAll(() => sorter?.stop());

  contract('lists, writes, reads, renames and removes', () =>
    withConnection(sorter, async (connection) => {
      const [one, two, three] = ['a', 'b', 'c'].map((part) => `${PROJECT}/.incoming-${part}`);
      const bytes = randomBytes(700_000);
      expect(await connection.list(one)).toEqual([]);
      await connection.write(`${one}/checks/叶 梗.bin`, bytes);
      await connection.write(`${two}/model.onnx`, Buffer.from('\r\n'));
      expect(await connection.list(one)).toEqual([{ name: 'checks', isFolder: true }]);
      await expect(connection.rename(one, two)).rejects.toThrow();
      await connection.rename(one, three);
      expect(bytes.equals(await connection.read(`${three}/checks/叶 梗.bin`))).toBe(true);
      expect(readFileSync(join(sorter.folder, two, 'model.onnx'), 'utf8')).toBe('\r\n');
      for (const folder of [one, two, three]) await connection.remove(folder);
      expect(namesOn(sorter)).toEqual([]);
    }),
  );

  contract('adds a version for a new bundle, and none for the current one', async () => {
    const [first, second] = [newBundle(), newBundle()];
    expect(await send(sorter, first)).toEqual({ version: 1, added: true });
    expect(await send(sorter, first)).toEqual({ version: 1, added: false });
    expect(await send(sorter, second)).toEqual({ version: 2, added: true });
    expect(namesOn(sorter)).toEqual(['1', '2']);
    expect(await servedBy(sorter)).toBe(second.identity);
  });

  contract('never publishes a corrupt upload', async () => {
    const [before, names] = [await servedBy(sorter), namesOn(sorter)];
    const flipping = (connection: Connection): Connection => ({
      ...connection,
      write: (file, bytes) =>
        connection.write(
          file,
          bytes.map((byte, at) => (file.endsWith('.onnx') && at === 99 ? ~byte : byte)),
        ),
    });
    await expect(send(sorter, newBundle(), flipping)).rejects.toThrow('model.onnx arrived damaged');
    expect([await servedBy(sorter), namesOn(sorter)]).toEqual([before, names]);
  });

  except('folder')('keeps a whole model wherever the connection is cut', async () => {
    const cable = await unreliableCable(sorter);
    onTestFinished(cable.stop);
    await send(cable, newBundle());
    const whole = cable.passed;
    const breaks = [0, 0.02, 0.1, 0.3, 0.45, 0.6, 0.75, 0.9].map((share) => Math.round(share * whole));
    for (const breaksAfter of breaks) {
      const [before, bundle] = [await servedBy(sorter), newBundle()];
      cable.breaksAfter = breaksAfter;
      const failure = await send(cable, bundle).catch((error) => error);
      expect(failure).toBeInstanceOf(PassingFault);
      expect(failure.message).toContain('failed or was cut');
      expect([before, bundle.identity]).toContain(await servedBy(sorter));
    }
  });

  except('folder', 'ftp')('sends nothing to an unknown or changed identity', async () => {
    const { fingerprint } = sorter.credentials;
    const pinning = (pinned?: string) =>
      send({ ...sorter, credentials: { ...sorter.credentials, fingerprint: pinned } }, newBundle());
    const names = namesOn(sorter);
    await expect(pinning(undefined)).rejects.toMatchObject({ fingerprint, changed: false });
    await expect(pinning('SHA256:another')).rejects.toMatchObject({
      changed: true,
      message: expect.stringContaining('has changed'),
    });
    expect(namesOn(sorter)).toEqual(names);
  });

  except('folder')('says so when the password or token is wrong', async () => {
    const credentials = { ...sorter.credentials, keyFile: undefined, secret: 'a wrong secret' };
    await expect(send({ ...sorter, credentials }, newBundle())).rejects.toThrow(/refused the (login|token)/);
  });
});

test.skipIf(lacksSsh())('SFTP also takes a password, and a path from the home folder', async () => {
  const server = await startSsh();
  onTestFinished(async () => void (await server.stop()));
  const location = `sftp://line@127.0.0.1:${server.address.port}/~/models`;
  const bundle = newBundle();
  await send(
    sorterAt(location, server.folder, { fingerprint: server.credentials.fingerprint, secret: PASSWORD }),
    bundle,
  );
  expect(await servedBy(server)).toBe(bundle.identity);
});

describe('a delivery', () => {
  /** Dies at its `last` step, before or after that step has taken effect; a write gets half way. */
  const dying = (last: number, after: boolean) => (connection: Connection) => {
    let steps = 0;
    const mortal = (step: keyof Connection) => async (path: string, more: Uint8Array) => {
      if (++steps < last) return connection[step](path, more);
      if (steps === last && after)
        await connection[step](path, step === 'write' ? more.subarray(more.length >> 1) : more);
      throw new PassingFault('cut', '中断');
    };
    return Object.fromEntries(Object.keys(connection).map((step) => [step, mortal(step)]));
  };

  test('that dies at any step leaves a whole model, and its retry adds exactly one version', async () => {
    const [old, fresh] = [newBundle(), newBundle()];
    let [last, finished] = [0, false];
    while (!finished) {
      last++;
      for (const after of [false, true]) {
        const sorter = await folderSorter();
        const outgoing = parcelOf(fresh);
        await send(sorter, old);
        finished = await withConnection(sorter, (connection) => deliver(dying(last, after)(connection), outgoing)).then(
          Boolean,
          () => false,
        );
        expect([old.identity, fresh.identity]).toContain(await servedBy(sorter));
        expect(await withConnection(sorter, (connection) => deliver(connection, outgoing))).toEqual({
          version: 2,
          added: true,
        });
        expect(namesOn(sorter)).toEqual(['1', '2']);
      }
    }
    expect(last).toBeGreaterThan(15);
  });

  test('that races another lands whole, under a number of its own', async () => {
    const sorter = await folderSorter();
    const parcels = [newBundle(), newBundle()].map(parcelOf);
    const receipts = await Promise.all(
      parcels.map((outgoing) => withRetries(sorter, (connection) => deliver(connection, outgoing))),
    );
    expect(receipts.map(({ version }) => version).sort()).toEqual([1, 2]);
    expect(await servedBy(sorter)).toBe(parcels[receipts[0].version === 2 ? 0 : 1].note.bundle);
  });

  test('replaces a current version that has been damaged, and clears away what was abandoned long ago', async () => {
    const [sorter, bundle] = [await folderSorter(), newBundle()];
    await send(sorter, bundle);
    writeFileSync(join(sorter.folder, PROJECT, '1', 'model.onnx'), '');
    const live = `.incoming-${Date.now()}-other-0`;
    for (const name of ['.incoming-1000-other-0', live]) mkdirSync(join(sorter.folder, PROJECT, name));
    expect(await send(sorter, bundle)).toEqual({ version: 2, added: true });
    expect(namesOn(sorter)).toEqual([live, '1', '2']);
  });

  test('does not make a share that is not mounted', async () => {
    const sorter = await folderSorter();
    rmSync(sorter.folder, { recursive: true });
    await expect(send(sorter, newBundle())).rejects.toThrow('mount the share');
  });
});

describe('a full disk is named, and leaves the old model', () => {
  const LARGEST_FILE = 1500;
  const limited = [`--fsize=${LARGEST_FILE}`, process.execPath];

  async function withOldModel(sorter: TestSorter) {
    const old = newBundle();
    mkdirSync(sorter.folder, { recursive: true });
    await send(sorterAt(sorter.folder, sorter.folder, {}), old);
    await promisify(execFile)('chmod', ['-R', 'a+rwX', sorter.folder]);
    onTestFinished(async () => void (await sorter.stop()));
    return async (failure: Promise<unknown>, words = /disk is full/) => {
      await expect(failure).rejects.toThrow(words);
      expect(await servedBy(sorter)).toBe(old.identity);
    };
  }

  test.skipIf(lacksSsh())('over SFTP, here with a key that has a passphrase', async () => {
    const sorter = await startSsh({ largestFile: LARGEST_FILE, passphrase: 'tea and biscuits' });
    await (await withOldModel(sorter))(send(sorter, newBundle()));
  });

  test.skipIf(lacksFtp())('over FTP, as does a cut in the data connection', async () => {
    const sorter = await startFtp('ftp');
    const expectFailure = await withOldModel(sorter);
    const mend = sorter.fail('full');
    await expectFailure(send(sorter, newBundle()));
    mend();
    sorter.fail('cut');
    await expectFailure(send(sorter, newBundle()), /failed or was cut/);
    await expectFailure(send({ ...sorter, credentials: {} }, newBundle()), /Plain FTP sends/);
  });

  test('in a folder', async () => {
    const sorter = await folderSorter();
    const script = `const { connect } = await import(process.argv[1]);
      await (await connect({ path: process.argv[2], location: 'stick' })).write('.incoming-0/x', new Uint8Array(9999));`;
    const args = [...limited, '-e', script, shippedFile('src/main/line/transports/folder.ts'), sorter.folder];
    await (await withOldModel(sorter))(promisify(execFile)('prlimit', args));
  });

  test('on a runtime, which also listens on loopback only', async () => {
    const [models, state] = [scratchFolder(), scratchFolder()];
    const expectFailure = await withOldModel(sorterAt(models, models, {}));
    const args = [
      ...limited,
      CLI,
      'sorter',
      '--models',
      models,
      '--frames',
      `folder:${scratchFolder()}`,
      '--state',
      state,
      '--port',
      '0',
    ];
    const child = spawn('prlimit', args, { env: { ...process.env, LEAFLAB_LANG: 'en' } });
    onTestFinished(async () => void (await Promise.all([once(child, 'exit'), child.kill()])));
    const access = await accessFrom(child.stderr);
    expect(access.address.host).toBe('127.0.0.1');
    await expectFailure(send(access, newBundle()));
  });
});

test.skipIf(lacksSsh())('SFTP answers a password prompt, once', async () => {
  const server = await startPromptingSsh();
  onTestFinished(() => void server.stop());
  const logIn = (secret: string) =>
    withConnection({ ...server, credentials: { ...server.credentials, secret } }, async () => 'in');
  expect(await logIn(PASSWORD)).toBe('in');
  await expect(logIn('a wrong one')).rejects.toThrow('refused the login');
});
