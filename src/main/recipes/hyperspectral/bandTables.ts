import type { Task } from '../../../shared/task.ts';
import { joinColumns, type Matrix, takeColumns } from '../../learn/matrix.ts';
import type { FeatureTable } from '../composed/table.ts';
import type { Samples } from '../recipe.ts';
import { type BandFeatures, bandExtractor, joined } from './bandFeatures.ts';
import type { BandsInput } from './readBands.ts';

/** Makes the table of any sets of features. Folds mostly choose the same bands, and each is extracted once. */
export function bandTables(
  samples: Samples,
  window: BandsInput,
  task: Task,
): (sets: BandFeatures[]) => Promise<FeatureTable> {
  const extracted = new Map<string, Promise<Matrix>>();
  const keyOf = ({ wavelengths }: BandFeatures): string => wavelengths.join();

  /** In one graph, so that a cube is read and a session opened once for them all. */
  function extract(sets: BandFeatures[]): void {
    const table = samples.extract(bandExtractor(joined(sets), window), task);
    let taken = 0;
    for (const set of sets) {
      const columns = set.features.map(() => taken++);
      extracted.set(
        keyOf(set),
        table.then((all) => takeColumns(all, columns)),
      );
    }
  }

  return async (sets) => {
    const fresh = sets.filter((set) => !extracted.has(keyOf(set)));
    if (fresh.length > 0) extract(fresh);
    const { wavelengths, features, build } = joined(sets);
    return {
      inputs: [{ ...window, wavelengths }],
      features,
      rows: joinColumns(await Promise.all(sets.flatMap((set) => extracted.get(keyOf(set)) ?? []))),
      patches: 1,
      toGraph: (graph, [bands]) => build(graph, bands, window.side),
    };
  };
}
