// A run's held-out answers are a second opinion on its labels, and usually a better one than the assistant's.
import { argMax } from '../../../shared/vector.ts';
import type { Basis, Evaluation } from '../../models/report.ts';
import { labelsIn } from '../../store/fieldLabels.ts';
import { fieldOfClass } from '../../workspace/classes.ts';
import type { Workspace } from '../../workspace/workspace.ts';
import { DISPUTE_FROM, type Guesses, indexGuesses } from './guesses.ts';

export interface Contradiction {
  id: number;
  /** What the run was told, and what a model that never saw the object's lot said instead. */
  label: number;
  classId: number;
  confidence: number;
}

/** The newest run whose recipe learned this field, or the class. */
export function newestRunOf(workspace: Workspace, projectId: number, fieldId: number): number | undefined {
  const sql = `SELECT id FROM runs WHERE project_id = ? AND deleted_at IS NULL AND comparison ->> 'key' IS NULL
               AND ifnull(basis ->> 'field', 0) = ? AND json_array_length(basis, '$.classes') > 1
               ORDER BY version DESC LIMIT 1`;
  return workspace.get<{ id: number }>(sql, projectId, fieldId)?.id;
}

export function contradictionsOf(workspace: Workspace, runId: number): Contradiction[] {
  const run = workspace.get<Record<string, string>>('SELECT basis, evaluation FROM runs WHERE id = ?', runId);
  if (!run) return [];
  const [{ classes }, { scores }]: [Basis, Evaluation] = [JSON.parse(run.basis), JSON.parse(run.evaluation)];
  const doubted = workspace.all<{ id: number; target: number; outputs: string }>(
    'SELECT object_id AS id, target, outputs FROM run_samples WHERE run_id = ? AND outputs ->> CAST(target AS INTEGER) < 0.5',
    runId,
  );
  return doubted.flatMap(({ id, target, outputs }) => {
    const probabilities: number[] = JSON.parse(outputs);
    const called = argMax(probabilities);
    // A class that was never recognised, as one of a single lot cannot be, shows the model's fault and not the labels'.
    const isKnown = scores.kind === 'classes' && scores.classes[target].recall > 0;
    if (!isKnown || probabilities[called] < DISPUTE_FROM) return [];
    return { id, label: classes[target].id, classId: classes[called].id, confidence: probabilities[called] };
  });
}

/** Puts the run's answer in place of the guess wherever the label is still the one that it contradicted. */
export function withContradictions(
  workspace: Workspace,
  guesses: Guesses,
  contradictions: readonly Contradiction[],
): Guesses {
  if (contradictions.length === 0) return guesses;
  const { join, label } = labelsIn(fieldOfClass(workspace, contradictions[0].label));
  const standing = workspace.all<{ at: number }>(
    `SELECT json_each.key AS at FROM json_each(?) CROSS JOIN objects o ON o.id = value ->> 'id' ${join}
     JOIN classes called ON called.id = value ->> 'classId'
     WHERE ${label}.class_id = value ->> 'label' AND NOT called.archived AND called.deleted_name IS NULL`,
    JSON.stringify(contradictions),
  );
  const length = contradictions.reduce((most, { id }) => Math.max(most, id + 1), guesses.classIds.length);
  const [classIds, confidences] = [new Int32Array(length), new Float32Array(length)];
  classIds.set(guesses.classIds);
  confidences.set(guesses.confidences.values);
  for (const { id, classId, confidence } of standing.map(({ at }) => contradictions[at]))
    [classIds[id], confidences[id]] = [classId, confidence];
  return indexGuesses(classIds, confidences, guesses.telling);
}
