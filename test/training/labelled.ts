import { composed } from '../../src/main/recipes/presets/composed.ts';
import type { Recipe } from '../../src/main/recipes/recipe.ts';
import { RECIPES } from '../../src/main/recipes/registry.ts';
import { addField, getField, type NewField } from '../../src/main/workspace/fields.ts';
import type { Simulated } from './projects.ts';

export const BRIEF = { studies: [], projection: 'none', learners: [{ name: 'logistic' }], folds: 2 };

/** Its model for the line was taught each class as the other, so no figure of one model can pass for the other's. */
const pair: Recipe = {
  ...composed,
  async prepare(samples, _, task) {
    const { fit } = await composed.prepare(samples, composed.settings.parse({ ...BRIEF, side: 32 }), task);
    return {
      async fit(set) {
        const forLine = await fit({ ...set, targets: set.targets.map((target) => 1 - target) }, task);
        return { ...(await fit(set, task)), forLine };
      },
    };
  },
};

export function trainPair(project: Simulated) {
  (RECIPES as Map<string, Recipe>).set('pair', pair);
  return project.train({ recipe: 'pair' }).finally(() => (RECIPES as Map<string, Recipe>).delete('pair'));
}

export interface Piece extends Record<'id' | 'captureId' | 'area' | 'length' | 'x' | 'y', number> {
  lot: string;
  hash: string;
}

export const piecesOf = ({ workspace }: Simulated) =>
  workspace.all<Piece>(`SELECT objects.id, capture_id AS captureId, code AS lot, hash, measurements ->> 'area' AS area,
    measurements ->> 'length' AS length, measurements ->> 'x' AS x, measurements ->> 'y' AS y
    FROM objects JOIN captures ON captures.id = capture_id JOIN lots ON lots.id = lot_id ORDER BY objects.id`);

/** Adds a field, and gives each piece the value's name or the number that `labelOf` gives, if any. */
export function label(
  project: Simulated,
  name: string,
  kind: NewField['kind'],
  names: string[],
  labelOf: (piece: Piece) => unknown,
) {
  const { workspace, projectId } = project;
  const fieldId = addField(workspace, projectId, { name, kind, values: names.map((name) => ({ name })) });
  const { classes } = getField(workspace, projectId, fieldId);
  for (const piece of piecesOf(project)) {
    const value = labelOf(piece);
    if (value === undefined) continue;
    const [classId, number] =
      kind === 'number' ? [classes[0].id, value] : [classes[names.indexOf(String(value))].id, null];
    const { id: objectId, captureId } = piece;
    workspace.insert('field_labels', { objectId, captureId, fieldId, classId, number, labelSource: 'simulation' });
  }
}
