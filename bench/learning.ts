import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { Examples } from '../src/main/learn/examples.ts';
import { fromRows, toRows } from '../src/main/learn/matrix.ts';
import { Random } from '../src/main/learn/random.ts';
import { standardise } from '../src/main/learn/transforms/scaling.ts';
import { dot, range } from '../src/shared/vector.ts';

const [FEATURES, GRADES, TRAITS] = [75, 7, 12];

/** Simulated, standardised features of seven overlapping grades: mixtures of a few traits, as real ones are. */
export function simulatedGrades(count: number): Examples {
  const random = new Random(1);
  const draw = (length: number): Float64Array => new Float64Array(length).map(() => random.normal());
  const centres = range(GRADES).map(() => draw(TRAITS));
  const mixtures = range(FEATURES).map(() => draw(TRAITS));
  const targets = range(count).map((sample) => sample % GRADES);
  const rows = targets.map((grade) => {
    const traits = centres[grade].map((centre) => 0.8 * centre + random.normal());
    return mixtures.map((mixture) => dot(mixture, traits) + 2 * random.normal());
  });
  const examples = { rows: fromRows(rows), targets, classCount: GRADES };
  return { ...examples, rows: standardise.fit(examples).apply(examples.rows) };
}

/** Writes the examples, and whatever else the peer needs, to a file whose path it returns. */
export async function handOver(scratch: string, { rows, targets }: Examples, more: object): Promise<string> {
  const path = join(scratch, 'examples.json');
  await writeFile(path, JSON.stringify({ rows: toRows(rows), targets, ...more }));
  return path;
}
