import { basename, extname } from 'node:path';
import type { z } from 'zod';
import type { Doubt } from '../../shared/finding.ts';
import type { Size } from '../../shared/geometry/outline.ts';
import { idSchema, nameSchema, ofProject } from '../../shared/schemas.ts';
import { type Flag, isOnTarget } from '../../shared/station.ts';
import { text } from '../../shared/text.ts';
import { flatOf } from '../devices/calibration/calibration.ts';
import type { Shot } from '../devices/shot.ts';
import { addCapture, updateCaptures } from '../store/captures.ts';
import { capturesOf, PORTION } from '../store/live.ts';
import { db } from '../store/query.ts';
import { usableClass } from '../workspace/classes.ts';
import { found } from '../workspace/found.ts';
import { ensureLot, findLot, type Lot } from '../workspace/lots.ts';
import type { Context } from '../workspace/operation.ts';
import { now, type Workspace } from '../workspace/workspace.ts';
import { dailyCheckOf } from './calibrations.ts';
import type { EncodedPicture, Quality } from './frameThread.ts';
import type { StationSetup } from './setup.ts';
import { settleFile, watchedFileOf } from './watchedFiles.ts';

/** What a picture is of. */
export const captureRequestSchema = ofProject.extend({
  /** A lot's code. A new code makes a new lot. */
  lot: nameSchema.nullable().default(null),
  /** The lot itself, once it exists. This outranks the code, which may have been changed since. */
  lotId: idSchema.nullable().default(null),
  classId: idSchema.nullable().default(null),
  /** A capture to take again. The new one gets its lot, class, portion and weight, and it goes to the bin. */
  retakes: idSchema.nullable().default(null),
});
export type CaptureRequest = z.infer<typeof captureRequestSchema>;

export interface StationCapture extends Size {
  id: number;
  name: string;
  hash: string;
  lot: string | null;
  lotId: number | null;
  classId: number | null;
  portion: number;
  grams: number | null;
  pieces: number | null;
  flags: Flag[];
  doubts: Doubt[];
  simulated: boolean;
}

/** The newest first. */
export function stationCaptures(
  workspace: Workspace,
  projectId: number,
  most: number,
  fromId = Number.MAX_SAFE_INTEGER,
): StationCapture[] {
  const newest = capturesOf(projectId, 'captures_at_station')
    .leftJoin('lots', 'lots.id', 'lotId')
    .select(['captures.id', 'name', 'hash', 'width', 'height', 'code as lot', 'lotId', 'classId', 'settings', 'source'])
    .where(PORTION, 'is not', null)
    .where('captures.id', '<=', fromId)
    .orderBy('captures.id', 'desc');
  return workspace.all(newest.limit(most)).map(({ settings, source, ...row }) => {
    const { portion, grams, quality } = settings as Pick<StationCapture, 'portion' | 'grams'> & { quality: Quality };
    const { pieces, flags, doubts = [] } = quality;
    return { ...row, portion, grams, pieces, flags, doubts, simulated: source === 'simulated' };
  });
}

export function stationCapture(workspace: Workspace, projectId: number, id: number): StationCapture {
  const [capture] = stationCaptures(workspace, projectId, 1, id);
  return found(capture?.id === id ? capture : undefined, text('capture', '图片'));
}

/** The lot of an order, if it exists yet. */
export function lotOf(
  workspace: Workspace,
  { lot, lotId }: Pick<CaptureRequest, 'lot' | 'lotId'>,
): Pick<Lot, 'id' | 'code'> | undefined {
  const byId = (id: number | null | undefined): Pick<Lot, 'id' | 'code'> | undefined =>
    workspace.get('SELECT id, code FROM lots WHERE id = ?', id);
  return byId(lotId) ?? (lot === null ? undefined : byId(findLot(workspace, lot)));
}

export function nextPortion(workspace: Workspace, projectId: number, lotId: number | null): number {
  const portions = capturesOf(projectId).where('lotId', 'is', lotId).where(PORTION, 'is not', null);
  return (workspace.get(portions.select(db.fn.max(PORTION).as('last')))?.last ?? 0) + 1;
}

/** Such as `A12_003_20270131-140502.417.png`, in local time. */
function nameOf(lot: string | null, portion: number, time: Date, ending: string): string {
  const clock = time.toLocaleString('sv').replace(/[-:]/g, '').replace(' ', '-');
  const stamp = `${clock}.${String(time.getMilliseconds()).padStart(3, '0')}`;
  return [lot?.replace(/[/\\]/g, '-'), String(portion).padStart(3, '0'), stamp].filter(Boolean).join('_') + ending;
}

export interface Taken {
  setup: StationSetup;
  shot: Shot;
  print: EncodedPicture;
  grams: number | null;
}

function recordOf(workspace: Workspace, { setup, shot, print, grams }: Taken): Record<string, unknown> {
  const { profile, settings, calibration } = setup;
  const flags = [...print.quality.flags];
  if (grams !== null && !isOnTarget(grams, settings)) flags.push('weight');
  if (dailyCheckOf(workspace, profile?.id ?? null, calibration).last?.passed === false) flags.push('drift');
  const id = profile?.calibrationId;
  return {
    profile: profile?.name ?? null,
    ...shot.conditions,
    cameraName: shot.facts.name,
    pixelFormat: shot.frame.raw.format,
    file: shot.frame.file && basename(shot.frame.file),
    whiteBalance: settings.whiteBalance,
    calibration: id ? { id, flatField: flatOf(calibration) !== null, colour: 'colour' in calibration } : null,
    grams,
    quality: { ...print.quality, flags },
  };
}

/** Records a picture that is already on disk: all of the capture, or none of it. */
export function fileCapture({ workspace, operatorId }: Context, order: CaptureRequest, taken: Taken): StationCapture {
  const { projectId, classId, retakes } = order;
  const { setup, shot, print, grams } = taken;
  if (classId !== null) usableClass(workspace, projectId, classId);
  const { simulated } = shot.facts;
  const file = watchedFileOf(shot.frame);
  const time = new Date();
  return workspace.transact(() => {
    const lot = lotOf(workspace, order)?.code ?? order.lot;
    const lotId = lot === null ? null : ensureLot(workspace, lot);
    const portion = retakes
      ? stationCapture(workspace, projectId, retakes).portion
      : nextPortion(workspace, projectId, lotId);
    if (retakes) updateCaptures(workspace, [retakes], { deletedAt: now() });
    const { id } = addCapture(workspace, {
      ...print,
      projectId,
      lotId,
      operatorId,
      name: nameOf(lot, portion, time, shot.frame.file && !print.raw ? extname(shot.frame.file) : '.png'),
      source: simulated ? 'simulated' : 'camera',
      mmPerPixel: setup.calibration.scale?.mmPerPixel,
      settings: { ...recordOf(workspace, taken), portion },
      attributes: {
        portion,
        ...(grams !== null && { weight_g: grams }),
        ...(file && { source_file: basename(file.path) }),
      },
      takenAt: time.toISOString(),
      label: classId === null ? undefined : { classId, source: simulated ? 'simulation' : 'person', operatorId },
    });
    if (file) settleFile(workspace, file, id);
    return stationCapture(workspace, projectId, id);
  });
}
