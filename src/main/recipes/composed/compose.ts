import type { Text } from '../../../shared/text.ts';
import type { Recipe, Variant } from '../recipe.ts';
import { type Composition, compositionSchema, withDefaults } from './composition.ts';
import { featureTable } from './table.ts';
import { tableTrainer } from './trainer.ts';

interface Preset extends Pick<Recipe, 'title' | 'summary' | 'subjects' | 'field' | 'protocol' | 'variants'> {
  parts: Pick<Composition, 'features' | 'projection' | 'learners'> & Partial<Composition>;
  learns?: Recipe['learns'];
}

const USUAL = {
  reading: 'auto',
  side: null,
  grid: 1,
  components: null,
  folds: 5,
  studies: [],
} satisfies Partial<Composition>;

/** A recipe whose settings are its parts: features, a projection and learners. */
export function compose({ parts, learns = ['classes'], ...description }: Preset): Recipe<typeof compositionSchema> {
  return {
    ...description,
    learns,
    settings: withDefaults(compositionSchema, { ...USUAL, ...parts }),
    async prepare(samples, composition, task) {
      return tableTrainer(
        await featureTable(samples, composition, task),
        composition,
        samples.runFold,
        samples.insightOf,
      );
    },
  };
}

/** One way to fill one axis of a comparison table. */
export type Choice<Settings = Composition> = [title: Text, settings: Partial<Settings>];

/** Every combination of one choice from each axis. */
export function crossed<Settings = Composition>(...axes: Choice<NoInfer<Settings>>[][]): Variant[] {
  return axes.reduce<Variant[]>(
    (rows, axis) =>
      rows.flatMap((row) =>
        axis.map(([title, settings]) => ({ cells: [...row.cells, title], settings: { ...row.settings, ...settings } })),
      ),
    [{ cells: [], settings: { studies: [] } }],
  );
}
