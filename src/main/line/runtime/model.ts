import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { Piscina } from 'piscina';
import { LabError } from '../../../shared/errors.ts';
import type { Manifest } from '../../bundle/manifest.ts';
import type { RawImage } from '../../devices/cameras/rawImage.ts';
import { siblingModule } from '../../installation.ts';
import { NOTE_FILE, type Note, parseNote } from '../delivery/layout.ts';
import { checkInputs, checkScale, refuseOnFailure } from '../preflight/fitness.ts';
import type { Judged } from './judge.ts';
import type { Order, Tasks } from './modelThread.ts';
import type { Line } from './settings.ts';
import type { Survey } from './survey.ts';

/** A version that has passed its hashes and checks on this computer, ready in a thread of its own. */
export interface Model {
  version: number;
  manifest: Manifest;
  identity: string;
  note?: Note;
  loadedAt: string;
  /** Where its files lie. */
  folder: string;
  /** Takes the frame's bytes away from the caller. */
  judge(raw: RawImage): Promise<Judged[]>;
  survey(): Promise<Survey | undefined>;
  close(): Promise<void>;
}

/** A frame's buffer moves to the thread for nothing, unless it is shared or a library's own. */
function movable({ data }: RawImage): ArrayBuffer[] {
  const whole = data.buffer instanceof ArrayBuffer && data.byteLength === data.buffer.byteLength;
  return whole && !Buffer.isBuffer(data) ? [data.buffer as ArrayBuffer] : [];
}

export async function loadModel(folder: string, version: number, line: Line): Promise<Model> {
  const note = parseNote(await readFile(join(folder, NOTE_FILE)).catch(() => undefined));
  const order: Order = { folder, bins: note?.bins, mmPerPixel: line.mmPerPixel, doubtBelow: line.doubtBelow };
  const thread = new Piscina({
    filename: siblingModule(import.meta.url, 'modelThread'),
    minThreads: 1,
    maxThreads: 1,
    recordTiming: false,
  });

  async function ask<Name extends keyof Tasks>(name: Name, raw?: RawImage): Promise<Awaited<ReturnType<Tasks[Name]>>> {
    const { answer, fault } = await thread.run(
      { name, order: { ...order, raw } },
      { transferList: raw && movable(raw) },
    );
    if (fault) throw new LabError(fault.en, fault.zh);
    return answer;
  }

  async function close(): Promise<void> {
    await ask('release').catch(() => {});
    await thread.destroy();
  }

  try {
    const { manifest, identity } = await ask('load');
    refuseOnFailure([checkInputs(manifest), checkScale(manifest, { mmPerPixel: line.mmPerPixel, resamples: true })]);
    if (line.motion) await ask('warmUp');
    return {
      version,
      manifest,
      identity,
      note,
      loadedAt: new Date().toISOString(),
      get folder() {
        return order.folder;
      },
      set folder(moved) {
        order.folder = moved;
      },
      judge: (raw) => ask('judge', raw),
      survey: () => ask('survey'),
      close,
    };
  } catch (error) {
    await close();
    throw error;
  }
}
