import type { Task } from '../../../shared/task.ts';
import { joinColumns, type Matrix } from '../../learn/matrix.ts';
import type { FeatureTable } from '../composed/table.ts';
import type { Samples } from '../recipe.ts';
import { type BandFeatures, bandExtractor } from './bandFeatures.ts';
import type { BandsInput } from './readBands.ts';

/** Makes the table of any sets of features. Folds mostly choose the same bands, and each is extracted once. */
export function bandTables(
  samples: Samples,
  window: BandsInput,
  task: Task,
): (sets: BandFeatures[]) => Promise<FeatureTable> {
  const extracted = new Map<string, Promise<Matrix>>();
  const keyOf = ({ wavelengths }: BandFeatures): string => wavelengths.join();

  return async (sets) => {
    const fresh = sets.filter((set) => !extracted.has(keyOf(set)));
    const tables = samples.extract(
      fresh.map((set) => bandExtractor(set, window)),
      task,
    );
    for (const [at, set] of fresh.entries())
      extracted.set(
        keyOf(set),
        tables.then((all) => all[at]),
      );
    const wavelengths = [...new Set(sets.flatMap((set) => set.wavelengths))].sort((a, b) => a - b);
    return {
      inputs: [{ ...window, wavelengths }],
      features: sets.flatMap(({ features }) => features),
      rows: joinColumns(await Promise.all(sets.flatMap((set) => extracted.get(keyOf(set)) ?? []))),
      patches: 1,
      toGraph(graph, [bands]) {
        const parts = sets.map((set) => {
          const places = set.wavelengths.map((wavelength) => wavelengths.indexOf(wavelength));
          return set.build(graph, graph.op('Gather', [bands, places], { axis: 1 }), window.side);
        });
        return graph.concat(parts, 1);
      },
    };
  };
}
