import { z } from 'zod';
import { type FieldValue, LARGEST_NUMBER, ofField, plainValue } from '../../shared/fields.ts';
import { idSchema } from '../../shared/schemas.ts';
import { type Text, text } from '../../shared/text.ts';
import { labelsIn } from '../store/fieldLabels.ts';
import { MOST_AT_ONCE, recordEdit } from '../store/history/edit.ts';
import { labelObjects, labelRows, personsLabel, requirePresent } from '../store/labels.ts';
import { getClass } from '../workspace/classes.ts';
import { labelledField } from '../workspace/fields.ts';
import { command, inWorker } from '../workspace/operation.ts';
import type { Workspace } from '../workspace/workspace.ts';
import type { ProjectField } from './assist/assistant.ts';
import { idsSchema, retried } from './schemas.ts';

const ofSelection = ofField.extend({ ids: idsSchema, captureId: idSchema.optional(), ...retried });
const areMany = ({ ids }: { ids: number[] }): boolean => ids.length > MOST_AT_ONCE;

function wordsFor(workspace: Workspace, { projectId, fieldId }: ProjectField, value: FieldValue | undefined): Text {
  const field = labelledField(workspace, projectId, fieldId);
  if (!value) return field ? text(`Removed ${field.name}`, `清除${field.name}`) : text('Removed labels', '清除标注');
  const name = field ? plainValue(field, value) : getClass(workspace, projectId, value.classId).name;
  return field
    ? text(`Labelled ${field.name} as ${name}`, `${field.name}标注为${name}`)
    : text(`Labelled as ${name}`, `标注为${name}`);
}

export const labelOperations = {
  'objects.label': inWorker(
    command(
      'staff',
      ofSelection.extend({
        classId: idSchema.nullable(),
        number: z.number().min(-LARGEST_NUMBER).max(LARGEST_NUMBER).nullish(),
      }),
      (context, { ids, classId, number, ...place }) => {
        requirePresent(context.workspace, ids);
        const label = classId ? { ...personsLabel(context, classId), number } : undefined;
        const words = wordsFor(context.workspace, place, label);
        return labelObjects(
          context,
          { ...place, words },
          ids.map((id) => ({ id, label })),
        );
      },
    ),
    areMany,
  ),

  /** Takes labels out of the disputed queue, until they change. */
  'objects.confirm': inWorker(
    command('staff', ofSelection, (context, { ids, ...place }) =>
      recordEdit(context, { ...place, words: text('Confirmed labels', '确认标注无误') }, (edit) => {
        requirePresent(edit.workspace, ids);
        labelledField(edit.workspace, place.projectId, place.fieldId);
        const labelled = labelRows(edit.workspace, place, ids).flatMap(({ id, classId }) => (classId ? id : []));
        edit.set(labelsIn(place.fieldId).table, labelled, { confirmed: true });
      }),
    ),
    areMany,
  ),
};
