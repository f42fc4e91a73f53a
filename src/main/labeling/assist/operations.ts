import { z } from 'zod';
import { MOST_IN_EDIT, wallFilterSchema } from '../../../shared/labeling.ts';
import { idSchema, ofProject } from '../../../shared/schemas.ts';
import { text } from '../../../shared/text.ts';
import { aside, type Context, command, type EngineContext, query } from '../../workspace/operation.ts';
import { MOST_AT_ONCE } from '../history/edit.ts';
import { labelObjects } from '../labels.ts';
import { filterWall, wallOf } from '../wall/wall.ts';
import { assistantOf, type Guess } from './assistant.ts';

const shareSchema = z.number().min(0).max(1);

const placeSchema = ofProject.extend({ captureId: idSchema.optional() });

const suggestionSchema = z.object({
  id: idSchema,
  classId: idSchema,
  confidence: shareSchema,
  by: z.enum(['assistant', 'sorter']),
});

const confidentSchema = placeSchema.extend({ filter: wallFilterSchema.default({}), least: shareSchema });

function accept(
  context: Context,
  place: z.infer<typeof placeSchema>,
  suggestions: (Guess & { id: number })[],
  confirmed = false,
): number {
  const { operatorId } = context;
  return labelObjects(
    context,
    { projectId: place.projectId, captureId: place.captureId, words: text('Accepted suggestions', '采纳建议') },
    suggestions.map(({ id, classId, confidence, by }) => ({
      id,
      label: { classId, source: 'suggestion', detail: `${by} ${confidence.toFixed(2)}`, operatorId, confirmed },
    })),
  );
}

/** What a sorter sent back is there for a person to look at, so it is never accepted in bulk. */
async function confidentIds(
  context: EngineContext,
  { projectId, captureId, filter, least }: z.infer<typeof confidentSchema>,
): Promise<Int32Array> {
  const wall = await wallOf(context, projectId);
  const { label, fromSorter } = wall.catalogue.facts;
  const { classIds, confidences } = wall.assistant.guesses;
  const ids = filterWall(wall, { ...filter, captureId });
  let count = 0;
  for (let at = 0; at < ids.length && ids[at] < classIds.length; at++) {
    const id = ids[at];
    if (label[id] === 0 && fromSorter[id] === 0 && classIds[id] !== 0 && confidences[id] >= least) ids[count++] = id;
  }
  return ids.subarray(0, count);
}

export const assistOperations = {
  /** Asking is what keeps the assistant learning, so it works only while someone is labelling. */
  'assistant.status': query(placeSchema.extend({ settled: z.boolean().default(false) }), async (context, input) => {
    const assistant = assistantOf(context, input.projectId);
    if (input.settled) await assistant.settle();
    return assistant.keepUp(input.captureId);
  }),

  'assistant.countConfident': query(
    confidentSchema,
    async (context, input) => (await confidentIds(context, input)).length,
  ),

  'assistant.acceptConfident': command(confidentSchema, async (context, input) => {
    const assistant = assistantOf(context, input.projectId);
    const ids = (await confidentIds(context, input)).subarray(0, MOST_IN_EDIT);
    return accept(
      context,
      input,
      Array.from(ids, (id) => ({ id, ...(assistant.guess(id) as Guess) })),
    );
  }),

  /** Takes the suggestions as the person saw them, since the assistant may have changed its mind since. */
  'assistant.accept': aside(
    command(placeSchema.extend({ suggestions: z.array(suggestionSchema).max(MOST_IN_EDIT) }), (context, input) =>
      accept(context, input, input.suggestions, true),
    ),
    ({ suggestions }) => suggestions.length > MOST_AT_ONCE,
  ),
};
