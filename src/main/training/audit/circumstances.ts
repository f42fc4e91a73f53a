import { sql } from 'kysely';
import { chunksOf } from '../../../shared/chunks.ts';
import { mean, range } from '../../../shared/vector.ts';
import { fromRows, toRows } from '../../learn/matrix.ts';
import { standardise } from '../../learn/transforms/scaling.ts';
import type { LabelledSample } from '../../models/report.ts';
import type { PictureConditions } from '../../store/conditions.ts';
import { compiledOnce, db } from '../../store/query.ts';
import type { Workspace } from '../../workspace/workspace.ts';
import type { Covariate } from './predictability.ts';

const DAY_MS = 86_400_000;

export type Condition = 'camera' | 'exposure' | 'gain' | 'lamps' | 'whiteBalance' | 'calibration' | 'scale';

/** Everything about a capture that ought to say nothing of its class. What was not recorded is absent. */
export type Circumstances = Partial<Record<'background' | 'day' | 'resolution' | Condition, Covariate>>;

/** What a station writes into a capture's settings. */
interface Settings {
  cameraName?: string;
  exposureMs?: number | null;
  gain?: number | null;
  lamps?: number[];
  whiteBalance?: Record<string, number> | null;
  calibration?: { id: number } | null;
}

/** Brightness and tint on an equal footing: a change of lamp shows as a tint far smaller than the shadows. */
function backgroundsOf(pictures: PictureConditions[]): number[][] {
  const split = (colour: number[]): number[] => [mean(colour), ...colour.map((channel) => channel - mean(colour))];
  const rows = fromRows(pictures.map(({ corners }) => chunksOf(corners, 3).flatMap(split)));
  return toRows(standardise.fit({ rows, targets: range(rows.rows) }).apply(rows));
}

/** A picture that was cropped by a few pixels has the same resolution, so sides count in steps of a fifth. */
const inSteps = (logSide: number): number => Math.round(logSide / Math.log(1.2));

const numeric = (value: unknown): Covariate | undefined => (Number.isFinite(value) ? [value as number] : undefined);

const DAY = sql<string | null>`date(taken_at, 'localtime')`.as('day');
const takingOf = compiledOnce((id: number) => db.selectFrom('captures').select([DAY, 'settings']).where('id', '=', id));

/** From the station's record, or else from the file's EXIF. */
export function circumstancesOf(
  workspace: Workspace,
  samples: LabelledSample[],
  pictures: PictureConditions[],
): Circumstances[] {
  const backgrounds = backgroundsOf(pictures);
  return samples.map(({ captureId, mmPerPixel, width, height }, place) => {
    const picture = pictures[place];
    const capture = workspace.get(takingOf(captureId));
    const settings: Settings = capture?.settings ?? {};
    return {
      background: backgrounds[place],
      day: numeric(Date.parse(capture?.day ?? picture.day ?? '') / DAY_MS),
      resolution: [Math.log(Math.max(width, height)), Math.log(Math.min(width, height))].map(inSteps),
      camera: settings.cameraName ?? picture.camera,
      exposure: numeric(settings.exposureMs ?? picture.exposureMs),
      gain: numeric(settings.gain ?? picture.iso),
      lamps: settings.lamps ?? undefined,
      whiteBalance: settings.whiteBalance ? Object.values(settings.whiteBalance) : undefined,
      calibration: numeric(settings.calibration?.id) ?? 'none',
      scale: numeric(mmPerPixel) ?? 'none',
    };
  });
}
