import { join } from 'node:path';
import { LabError } from '../../../shared/errors.ts';
import { type Text, text } from '../../../shared/text.ts';
import { hashOf } from '../../hash.ts';
import { loadIdentity } from '../../identity.ts';
import { userFolders } from '../../installation.ts';
import { pathKey } from '../../paths.ts';
import { DoubtfulStore } from './doubtful.ts';
import { Faults } from './faults.ts';
import { type FrameSource, openFrames, type Replay } from './frames.ts';
import { listen } from './listen.ts';
import { returnFreedFrames } from './memory.ts';
import { ModelWatcher } from './modelWatcher.ts';
import type { FrameReport } from './report.ts';
import { findRepository } from './repository.ts';
import { runtimeRoutes } from './routes.ts';
import type { Line } from './settings.ts';
import { SortingLoop } from './sorter.ts';
import type { Status } from './status.ts';

export interface RuntimeOptions extends Replay {
  models: string;
  model?: string;
  frames: string;
  line: Line;
  /** Holds the token, the certificate and the doubtful pieces. */
  state?: string;
  host?: string;
  port?: number;
  /** Stops after this many frames. */
  count?: number;
  onFrame(report: FrameReport): void;
  log(words: Text): void;
}

export interface Runtime {
  url: string;
  fingerprint: string;
  tokenFile: string;
  /** Settles, with the last status, once the frames have run out or `stop` was called, and all is closed. */
  finished: Promise<Status>;
  stop(): void;
}

/** Asked by the clock, because a share does not announce changes. */
const WATCH_EVERY_MS = 1000;

async function watchModels(
  { models, model, line, log }: RuntimeOptions,
  { live, linear }: FrameSource,
): Promise<ModelWatcher> {
  const modelWatcher = new ModelWatcher(
    findRepository(models, model),
    { ...line, live, linear },
    {
      onSwap: ({ version, manifest: { project, sha256 } }) =>
        log(
          text(
            `Sorting with ${project}, delivery ${version} (${sha256}).`,
            `正在使用 ${project} 第 ${version} 次下发的模型分选（${sha256}）。`,
          ),
        ),
      onRefusal: (version, { en, zh }) =>
        log(text(`Delivery ${version} is refused. ${en}`, `第 ${version} 次下发未被采用。${zh}`)),
    },
  );
  await modelWatcher.refresh();
  return modelWatcher;
}

function nothingToSortWith(models: string): LabError {
  return new LabError(
    `${models} holds no working model. Put one there with "leaflab push --to ${models}".`,
    `${models} 中没有可用的模型。请先执行“leaflab push --to ${models}”。`,
  );
}

async function sortAll({ frames }: FrameSource, sorter: SortingLoop, faults: Faults, count = Infinity): Promise<void> {
  let left = count;
  for await (const frame of frames) {
    if ('fault' in frame) {
      faults.raise('frames', frame.fault);
      continue;
    }
    faults.clear('frames');
    await sorter.sort(frame);
    if (--left === 0) return;
  }
}

async function assemble(options: RuntimeOptions, closers: (() => unknown)[]): Promise<Runtime> {
  const { line, onFrame } = options;
  const faults = new Faults(options.log);
  const stopping = new AbortController();
  const camera = { ...line.camera, balance: line.calibration?.balance };
  const source = await openFrames(options.frames, { ...options, ...camera }, stopping.signal);
  closers.push(source.close);
  if (!source.finite) await returnFreedFrames();
  const modelWatcher = await watchModels(options, source);
  closers.push(() => modelWatcher.close());
  if (source.finite && !modelWatcher.current) throw nothingToSortWith(options.models);

  const key = hashOf(pathKey(modelWatcher.repository.root)).slice(0, 12);
  const state = options.state ?? join(userFolders.data, 'sorter', key);
  const identity = await loadIdentity(state);
  const doubtful = new DoubtfulStore(join(state, 'doubtful'));
  const sorter = new SortingLoop({ line, modelWatcher, doubtful, faults, onFrame });
  closers.push(() => sorter.close());

  const status = (): Status => sorter.status();
  const routes = runtimeRoutes({ token: identity.token, modelWatcher, doubtful, metrics: sorter.metrics, status });
  const { url, close } = await listen(routes, identity, options.host, options.port);
  const watching = setInterval(() => faults.watch('models', modelWatcher.refresh()), WATCH_EVERY_MS);
  closers.push(close, () => clearInterval(watching));

  const finished = sortAll(source, sorter, faults, options.count).then(status);
  return {
    url,
    fingerprint: identity.fingerprint,
    tokenFile: identity.tokenFile,
    finished,
    stop: () => stopping.abort(),
  };
}

/** `leaflab sorter`: sorts frames with the newest version that works, and answers a workstation meanwhile. */
export async function startRuntime(options: RuntimeOptions): Promise<Runtime> {
  const closers: (() => unknown)[] = [];
  async function closeAll(): Promise<void> {
    for (const close of closers.toReversed()) await close();
  }
  try {
    const runtime = await assemble(options, closers);
    return { ...runtime, finished: runtime.finished.finally(closeAll) };
  } catch (error) {
    await closeAll();
    throw error;
  }
}
