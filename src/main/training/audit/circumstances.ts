import { chunksOf } from '../../../shared/chunks.ts';
import { mean, range } from '../../../shared/vector.ts';
import { version } from '../../installation.ts';
import { fromRows, toRows } from '../../learn/matrix.ts';
import { standardise } from '../../learn/transforms/scaling.ts';
import { readOriginal } from '../../workspace/originals.ts';
import type { Workspace } from '../../workspace/workspace.ts';
import type { Sample } from '../dataset.ts';
import { openCache } from '../samples/cache.ts';
import type { Clue } from './foretell.ts';
import type { Glance } from './glance.ts';

/** Pictures in memory at once. */
const AT_ONCE = 8;
const DAY_MS = 86_400_000;

export type Condition = 'camera' | 'exposure' | 'gain' | 'lamps' | 'whiteBalance' | 'calibration' | 'scale';

/** Everything about a capture that ought to say nothing of its class. What was not recorded is absent. */
export type Circumstances = Partial<Record<'background' | 'day' | Condition, Clue>>;

/** What a station writes into a capture's settings. */
interface Settings {
  cameraName?: string;
  exposureMs?: number | null;
  gain?: number | null;
  lamps?: number[];
  whiteBalance?: Record<string, number> | null;
  calibration?: { id: number } | null;
}

async function glancesOf(workspace: Workspace, pictures: string[]): Promise<Map<string, Glance>> {
  const source = `glance ${version()}`;
  const cache = openCache(workspace);
  try {
    for (const batch of chunksOf(
      pictures.filter((picture) => !cache.has(source, picture)),
      AT_ONCE,
    )) {
      const { glanceAt } = await import('./glance.ts');
      const glances = await Promise.all(batch.map((picture) => readOriginal(workspace, picture).then(glanceAt)));
      cache.put(batch.map((picture, index) => [source, picture, Buffer.from(JSON.stringify(glances[index]))]));
    }
    return new Map(pictures.map((picture) => [picture, JSON.parse(String(cache.get(source, picture)))]));
  } finally {
    cache.close();
  }
}

/** Brightness and tint on an equal footing: a change of lamp shows as a tint far smaller than the shadows. */
function backgroundsOf(glances: Glance[]): number[][] {
  const split = (colour: number[]): number[] => [mean(colour), ...colour.map((channel) => channel - mean(colour))];
  const rows = fromRows(glances.map(({ corners }) => chunksOf(corners, 3).flatMap(split)));
  return toRows(standardise.fit({ rows, targets: range(rows.rows) }).apply(rows));
}

const numeric = (value: unknown): Clue | undefined => (Number.isFinite(value) ? [value as number] : undefined);

/** From the station's record, or else from the file's EXIF. */
export async function circumstancesOf(workspace: Workspace, samples: Sample[]): Promise<Circumstances[]> {
  const glances = await glancesOf(workspace, [...new Set(samples.map(({ picture }) => picture))]);
  const backgrounds = backgroundsOf(samples.map(({ picture }) => glances.get(picture) as Glance));
  return samples.map(({ captureId, picture, mmPerPixel }, place) => {
    const glance = glances.get(picture) as Glance;
    const capture = workspace.get<{ day: string | null; settings: string }>(
      "SELECT date(taken_at, 'localtime') AS day, settings FROM captures WHERE id = ?",
      captureId,
    );
    const settings: Settings = JSON.parse(capture?.settings ?? '{}');
    return {
      background: backgrounds[place],
      day: numeric(Date.parse(capture?.day ?? glance.day ?? '') / DAY_MS),
      camera: settings.cameraName ?? glance.camera,
      exposure: numeric(settings.exposureMs ?? glance.exposureMs),
      gain: numeric(settings.gain ?? glance.iso),
      lamps: settings.lamps ?? undefined,
      whiteBalance: settings.whiteBalance ? Object.values(settings.whiteBalance) : undefined,
      calibration: numeric(settings.calibration?.id) ?? 'none',
      scale: numeric(mmPerPixel) ?? 'none',
    };
  });
}
