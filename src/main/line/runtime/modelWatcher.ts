import { readdir, stat } from 'node:fs/promises';
import { join } from 'node:path';
import pLimit from 'p-limit';
import { explain, LabError } from '../../../shared/errors.ts';
import type { Text } from '../../../shared/text.ts';
import { listVersions } from '../delivery/layout.ts';
import { localFolder } from '../transports/folder.ts';
import { type LoadedModel, loadModel } from './model.ts';
import { EXPORTED, type Repository, soleModel, takesNoPushes } from './repository.ts';
import type { Machine } from './settings.ts';

export interface ModelEvents {
  onSwap(model: LoadedModel): void;
  onRefusal(version: number, reason: Text): void;
}

/** Changes whenever a file of the folder does, so that a version copied in by hand is tried again once it is whole. */
async function stampOf(folder: string): Promise<string> {
  const names = await readdir(folder, { recursive: true });
  const stats = await Promise.all(names.sort().map((name) => stat(join(folder, name))));
  return stats.map(({ size, mtimeMs }) => `${size}@${mtimeMs}`).join();
}

/** Keeps the newest version that works ready for the next frame. */
export class ModelWatcher {
  readonly repository: Repository;
  current: LoadedModel | undefined;
  /** Newer versions that failed, with the reason. */
  readonly refused = new Map<number, Text>();
  readonly #machine: Machine;
  readonly #events: ModelEvents;
  /** Of the running version, and of those refused since it started. */
  readonly #stamps = new Map<number, string>();
  readonly #inTurn = pLimit(1);
  #inUse: Promise<unknown> = Promise.resolve();

  constructor(repository: Repository, machine: Machine, events: ModelEvents) {
    this.repository = repository;
    this.#machine = machine;
    this.#events = events;
  }

  /** Lends the current model for one frame. A swap meanwhile takes effect with the next. */
  use<Result>(work: (model: LoadedModel) => Promise<Result>): Promise<Result | undefined> {
    const working = this.current ? work(this.current) : Promise.resolve(undefined);
    this.#inUse = working.catch(() => {});
    return working;
  }

  /** Looks for a newer version in the folder. */
  refresh(): Promise<void> {
    return this.#inTurn(async () => {
      const { root, fixed } = this.repository;
      if (fixed) return this.current ? undefined : this.#swap(await loadModel(root, EXPORTED, this.#machine), '');
      this.repository.model ??= soleModel(root);
      const { model } = this.repository;
      if (model === undefined) return;
      const versions = await listVersions(localFolder(root), model);
      for (const version of this.refused.keys()) if (!versions.includes(version)) this.refused.delete(version);
      for (const version of versions) {
        // Whatever befalls the running version's files, the model in memory is whole: never fall back past it.
        if ((await this.#try(join(root, model, String(version)), version)) || version === this.current?.version) return;
      }
    });
  }

  /** Publishes an uploaded folder as a version, but only once it has loaded and passed its checks here. */
  admit(model: string, staging: string, version: number): Promise<void> {
    return this.#inTurn(async () => {
      this.assertServes(model);
      const folder = join(this.repository.root, model, String(version));
      const loaded = await loadModel(join(this.repository.root, model, staging), version, this.#machine);
      try {
        await loaded.moveTo(folder);
      } catch (error) {
        await loaded.close();
        throw error;
      }
      this.repository.model = model;
      await this.#swap(loaded, await stampOf(folder).catch(() => ''));
    });
  }

  /** A line sorts one product, so a push of another project is a mistake until someone there says otherwise. */
  assertServes(name: string): void {
    const { model, fixed } = this.repository;
    if (fixed) throw takesNoPushes();
    if ((model ?? name) === name) return;
    throw new LabError(
      `This sorter runs "${model}", not "${name}". To change over, start it on the pushed-to folder with --model.`,
      `此分选机运行的是“${model}”，不是“${name}”。如需换产，请对下发文件夹加 --model 重新启动。`,
    );
  }

  close(): Promise<void> {
    return this.#inTurn(async () => this.current?.close());
  }

  async #try(folder: string, version: number): Promise<boolean> {
    const stamp = await stampOf(folder).catch(() => '');
    if (this.#stamps.get(version) === stamp) return false;
    this.#stamps.set(version, stamp);
    try {
      await this.#swap(await loadModel(folder, version, this.#machine), stamp);
      return true;
    } catch (error) {
      this.refused.set(version, explain(error));
      this.#events.onRefusal(version, explain(error));
      return false;
    }
  }

  async #swap(model: LoadedModel, stamp: string): Promise<void> {
    const [old, oldInUse] = [this.current, this.#inUse];
    this.current = model;
    if (old) this.#stamps.delete(old.version);
    for (const version of this.refused.keys()) {
      if (version > model.version) continue;
      this.refused.delete(version);
      this.#stamps.delete(version);
    }
    this.#stamps.set(model.version, stamp);
    this.#events.onSwap(model);
    await oldInUse;
    await old?.close();
  }
}
