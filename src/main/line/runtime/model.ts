import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { Manifest } from '../../bundle/manifest.ts';
import type { RawImage } from '../../devices/cameras/rawImage.ts';
import { move } from '../../durableWrite.ts';
import { siblingModule } from '../../installation.ts';
import { Thread } from '../../threads.ts';
import { type DeliveryNote, NOTE_FILE, parseNote } from '../delivery/layout.ts';
import { checkCorrections, checkInputs, checkScale, refusalOf } from '../preflight/checks.ts';
import type { FrameInspection } from './inspectFrame.ts';
import { type Judged, unpacked } from './judge.ts';
import type { ModelTasks, Setup } from './modelThread.ts';
import type { Machine } from './settings.ts';

/** A version that has passed its hashes and checks on this computer, ready in a thread of its own. */
export interface LoadedModel {
  version: number;
  manifest: Manifest;
  identity: string;
  note?: DeliveryNote;
  loadedAt: string;
  /** Takes the frame's bytes away from the caller. */
  judge(raw: RawImage): Promise<Judged[]>;
  survey(): Promise<FrameInspection | undefined>;
  /** Renames the folder that holds its files. */
  moveTo(folder: string): Promise<void>;
  close(): Promise<void>;
}

/** A frame's buffer moves to the thread for nothing, unless it is shared or a library's own. */
function movable({ data }: RawImage): ArrayBuffer[] {
  const whole = data.buffer instanceof ArrayBuffer && data.byteLength === data.buffer.byteLength;
  return whole && !Buffer.isBuffer(data) ? [data.buffer as ArrayBuffer] : [];
}

export async function loadModel(folder: string, version: number, machine: Machine): Promise<LoadedModel> {
  const note = parseNote(await readFile(join(folder, NOTE_FILE)).catch(() => undefined));
  const data: Setup = { machine, bins: note?.bins };
  const thread = new Thread<ModelTasks>(siblingModule(import.meta.url, 'modelThread'), { data });
  let lies = folder;

  async function close(): Promise<void> {
    await thread.run('release', lies).catch(() => {});
    await thread.close();
  }

  try {
    const { manifest, identity } = await thread.run('load', lies);
    const refusal = refusalOf([
      checkInputs(manifest),
      checkScale(manifest, { mmPerPixel: machine.mmPerPixel, resamples: true }),
      machine.live ? checkCorrections(manifest, machine.calibration) : undefined,
    ]);
    if (refusal) throw refusal;
    if (machine.motion) await thread.run('warmUp', lies);
    return {
      version,
      manifest,
      identity,
      note,
      close,
      loadedAt: new Date().toISOString(),
      judge: async (raw) => unpacked(await thread.run('judge', { folder: lies, raw }, movable(raw)), manifest),
      survey: () => thread.run('survey', lies),
      async moveTo(target) {
        await move(lies, target);
        lies = target;
      },
    };
  } catch (error) {
    await close();
    throw error;
  }
}
