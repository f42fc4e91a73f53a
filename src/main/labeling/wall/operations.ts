import { z } from 'zod';
import { ofField } from '../../../shared/fields.ts';
import { wallFilterSchema, wallOrderSchema } from '../../../shared/labeling.ts';
import type { Measurements } from '../../../shared/measurements.ts';
import { idSchema } from '../../../shared/schemas.ts';
import { text } from '../../../shared/text.ts';
import { Cache } from '../../store/cache.ts';
import { getCapture } from '../../store/captures.ts';
import { countsOf } from '../../store/catalogue/catalogue.ts';
import { classCounts } from '../../store/catalogue/counts.ts';
import { catalogueOf } from '../../store/catalogue/reader.ts';
import { liveObjects } from '../../store/live.ts';
import { pickObjects } from '../../store/objects.ts';
import { among, compiledOnce, db } from '../../store/query.ts';
import { found } from '../../workspace/found.ts';
import { type EngineContext, media, query } from '../../workspace/operation.ts';
import { type ObjectFacts, readFacts } from '../objectFacts.ts';
import { pixelsOf } from '../pixels/client.ts';
import { pieceKey } from '../pixels/pieceKey.ts';
import { idsSchema, ofCapture } from '../schemas.ts';
import { arrangeWall, wallOf } from './wall.ts';

export interface Tile extends ObjectFacts {
  captureId: number;
  captureName: string;
  mmPerPixel: number | null;
  measurements: Measurements;
  /** Names its picture, which never changes. */
  key: string;
}

const placeOf = compiledOnce((id: number) =>
  db
    .selectFrom('objects')
    .innerJoin('captures', 'captures.id', 'captureId')
    .select(['captureId', 'name as captureName', 'mmPerPixel', 'hash', 'measurements'])
    .where('objects.id', '=', id),
);

const openTiles = ({ workspace }: EngineContext): Cache => new Cache(workspace, 'tiles');

function tileOf({ workspace }: EngineContext, facts: ObjectFacts): Tile {
  const [{ hash, measurements, ...place }] = workspace.all(placeOf(facts.id));
  return { ...facts, ...place, measurements, key: pieceKey(hash, measurements) };
}

async function cutAndKeep(context: EngineContext, captureId: number, id: number): Promise<Uint8Array> {
  const capture = getCapture(context.workspace, captureId);
  const { outline, measurements } = found(pickObjects(context.workspace, captureId, [id]).at(0), text('piece', '物料'));
  const bytes = await pixelsOf(context).run('tile', { capture, outline });
  context.service(openTiles).set(pieceKey(capture.hash, measurements), bytes);
  return bytes;
}

export const wallOperations = {
  /**
   * As 32-bit integers: how many objects pass the filter, the newest id, and the first `limit` ids in order, or else all.
   * Asking for more with that `newest` keeps out the objects that have been added since.
   */
  'wall.arrange': media(
    'staff',
    ofField.extend({
      filter: wallFilterSchema.default({}),
      order: wallOrderSchema.prefault({}),
      limit: z.int().positive().optional(),
      newest: z.int32().nonnegative().optional(),
    }),
    async (context, { filter, order, limit, newest: known, ...place }) => {
      const { ids, total, newest } = await arrangeWall(await wallOf(context, place), filter, order, {
        limit,
        newest: known,
      });
      const answer = new Int32Array(2 + ids.length);
      answer.set([total, newest]);
      answer.set(ids, 2);
      return { type: 'application/octet-stream', body: new Uint8Array(answer.buffer) };
    },
  ),

  'wall.counts': query('staff', ofField, async (context, { projectId, fieldId }) =>
    classCounts(countsOf(await catalogueOf(context, fieldId), projectId).whole),
  ),

  'wall.tiles': query('staff', ofField.extend({ ids: idsSchema }), (context, { ids, ...place }) =>
    readFacts(context, place, liveObjects().where('objects.id', 'in', among(ids))).map((facts) =>
      tileOf(context, facts),
    ),
  ),

  'wall.picture': media(
    'staff',
    ofCapture.extend({ id: idSchema, key: z.string().max(100) }),
    async (context, { captureId, id, key }) => ({
      type: 'image/jpeg',
      body: context.service(openTiles).get(key) ?? (await cutAndKeep(context, captureId, id)),
      immutable: true,
    }),
  ),
};
