import { setImmediate } from 'node:timers/promises';
import { z } from 'zod';
import { ofField } from '../../../shared/fields.ts';
import { MOST_IN_EDIT, wallFilterSchema } from '../../../shared/labeling.ts';
import { idSchema } from '../../../shared/schemas.ts';
import { text } from '../../../shared/text.ts';
import type { IdSet } from '../../store/catalogue/byId.ts';
import { membersOf } from '../../store/catalogue/catalogue.ts';
import { firstIds } from '../../store/catalogue/keys.ts';
import { type Heading, MOST_AT_ONCE, recordEdit } from '../../store/history/edit.ts';
import { type Assignment, assignLabels, labelObjects, requirePresent } from '../../store/labels.ts';
import { type Context, command, type EngineContext, inWorker, query } from '../../workspace/operation.ts';
import { retried } from '../schemas.ts';
import { filterWall, wallOf } from '../wall/wall.ts';
import { assistantOf, type Guess } from './assistant.ts';

const shareSchema = z.number().min(0).max(1);

const placeSchema = ofField.extend({ captureId: idSchema.optional() });

const suggestionSchema = z.object({
  id: idSchema,
  classId: idSchema,
  number: z.number().optional(),
  confidence: shareSchema,
  by: z.enum(['assistant', 'sorter']),
});

const confidentSchema = placeSchema.extend({ filter: wallFilterSchema.default({}), least: shareSchema });

const ACCEPTED = text('Accepted suggestions', '采纳建议');

function assignmentOf({ operatorId }: Context, suggestion: Guess & { id: number }, confirmed: boolean): Assignment {
  const { id, classId, number, confidence, by } = suggestion;
  return {
    id,
    label: { classId, number, source: 'suggestion', detail: `${by} ${confidence.toFixed(2)}`, operatorId, confirmed },
  };
}

/** One step of the history, written in slices so that the engine goes on answering. @returns How many changed. */
async function acceptInSlices(
  context: Context,
  place: z.infer<typeof placeSchema>,
  assignments: Assignment[],
): Promise<number> {
  const heading: Heading = { projectId: place.projectId, captureId: place.captureId, words: ACCEPTED };
  let changed = 0;
  for (let first = 0; first < assignments.length; first += MOST_AT_ONCE) {
    if (first > 0) await setImmediate();
    recordEdit(context, heading, (edit) => {
      changed += assignLabels(edit, place.projectId, assignments.slice(first, first + MOST_AT_ONCE), place.fieldId);
      heading.continues = edit.id ?? heading.continues;
    });
  }
  return changed;
}

/** What a sorter sent back is there for a person to look at, so it is never accepted in bulk. */
async function confidentIds(
  context: EngineContext,
  { captureId, filter, least, ...place }: z.infer<typeof confidentSchema>,
): Promise<IdSet> {
  const wall = await wallOf(context, place);
  const { guessed, confidences } = wall.assistant.guesses;
  const set = (await filterWall(wall, { ...filter, captureId })).intersection(guessed);
  for (const facet of ['labelled', 'fromSorter'] as const) set.difference(membersOf(wall.catalogue, facet));
  for (const id of set) if (confidences.values[id] < least) set.remove(id);
  return set;
}

export const assistOperations = {
  /** Asking is what keeps the assistant learning, so it works only while someone is labelling. */
  'assistant.status': query(
    'staff',
    placeSchema.extend({ settled: z.boolean().default(false) }),
    async (context, input) => {
      const assistant = assistantOf(context, input);
      if (input.settled) await assistant.settle();
      return assistant.keepUp(input.captureId);
    },
  ),

  'assistant.countConfident': query('staff', confidentSchema, async (context, input) =>
    (await confidentIds(context, input)).size(),
  ),

  'assistant.acceptConfident': command('staff', confidentSchema, async (context, input) => {
    const assistant = assistantOf(context, input);
    const ids = firstIds(await confidentIds(context, input), MOST_IN_EDIT);
    return acceptInSlices(
      context,
      input,
      Array.from(ids, (id) => assignmentOf(context, { id, ...(assistant.guess(id) as Guess) }, false)),
    );
  }),

  /** Takes the suggestions as the person saw them, since the assistant may have changed its mind since. */
  'assistant.accept': inWorker(
    command(
      'staff',
      placeSchema.extend({ suggestions: z.array(suggestionSchema).max(MOST_IN_EDIT), ...retried }),
      (context, { suggestions, ...place }) => {
        requirePresent(
          context.workspace,
          suggestions.map(({ id }) => id),
        );
        return labelObjects(
          context,
          { ...place, words: ACCEPTED },
          suggestions.map((suggestion) => assignmentOf(context, suggestion, true)),
        );
      },
    ),
    ({ suggestions }) => suggestions.length > MOST_AT_ONCE,
  ),
};
