import { idSchema, ofProject } from '../../shared/schemas.ts';
import { text } from '../../shared/text.ts';
import { MOST_AT_ONCE, recordEdit } from '../store/history/edit.ts';
import { chosenIn, labelObjects, personsLabel, requirePresent } from '../store/labels.ts';
import { getClass } from '../workspace/classes.ts';
import { command, inWorker } from '../workspace/operation.ts';
import { idsSchema, retried } from './schemas.ts';

const ofSelection = ofProject.extend({ ids: idsSchema, captureId: idSchema.optional(), ...retried });
const areMany = ({ ids }: { ids: number[] }): boolean => ids.length > MOST_AT_ONCE;

export const labelOperations = {
  'objects.label': inWorker(
    command('staff', ofSelection.extend({ classId: idSchema.nullable() }), (context, { ids, classId, ...place }) => {
      requirePresent(context.workspace, ids);
      const name = classId && getClass(context.workspace, place.projectId, classId).name;
      const words = name ? text(`Labelled as ${name}`, `标注为${name}`) : text('Removed labels', '清除标注');
      const label = classId ? personsLabel(context, classId) : undefined;
      return labelObjects(
        context,
        { ...place, words },
        ids.map((id) => ({ id, label })),
      );
    }),
    areMany,
  ),

  /** Takes labels out of the disputed queue, until they change. */
  'objects.confirm': inWorker(
    command('staff', ofSelection, (context, { ids, ...place }) =>
      recordEdit(context, { ...place, words: text('Confirmed labels', '确认标注无误') }, (edit) => {
        requirePresent(edit.workspace, ids);
        const labelled = edit.workspace.all(
          chosenIn(place.projectId, ids).select('id').where('classId', 'is not', null),
        );
        edit.set(
          'objects',
          labelled.map(({ id }) => id),
          { confirmed: true },
        );
      }),
    ),
    areMany,
  ),
};
