// How much foreign matter is called unknown, and how much of a new lot's good product. One JSON line for each trial.
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import type { Bundle } from '../src/main/bundle/open.ts';
import { evenlySpaced } from '../src/shared/chunks.ts';
import { mean } from '../src/shared/vector.ts';
import { importInto, realSet } from './sets.ts';
import { examineAll, type Imported, type Photo, photosOf, shareOf, trainedWithout } from './unseen.ts';

/** The novelty is the same whatever the classifier, so the quickest serves. */
const REQUEST = { recipe: 'tea-shape', settings: { studies: [], projection: 'none', learners: [{ name: 'tree' }] } };
const SETS = ['grain-frames', 'coffee-beans', 'coffee-leaf'] as const;
const MIXED_IN = 60;

const { values: options } = parseArgs({ options: { only: { type: 'string' } } });

type Source = Imported & { name: string; photos: Photo[] };
type Row = Record<'caught' | 'falseAlarms' | 'dimmer' | 'cooler', number>;

/** Whole and broken grains, A and B, are one kind. */
const kindOf = (photo: Photo): string => photo.class.replace(/[AB]$/, '');

async function unknownAmong(bundle: Bundle, photos: Photo[], condition?: string): Promise<number> {
  const pieces = (await examineAll(bundle, photos, condition)).flatMap(({ verdicts }) => verdicts);
  return shareOf(pieces, ({ unknown }) => unknown);
}

/** Learns from the seen lots of `known`. */
function trial(set: Source, known: Photo[], caught: (bundle: Bundle) => Promise<number>): Promise<Row> {
  const hidden = set.photos.filter((photo) => photo.unseen || !known.includes(photo));
  const unseen = known.filter((photo) => photo.unseen);
  return trainedWithout(set, hidden, REQUEST, async (bundle) => ({
    caught: await caught(bundle),
    falseAlarms: await unknownAmong(bundle, unseen),
    dimmer: await unknownAmong(bundle, unseen, 'dimmer'),
    cooler: await unknownAmong(bundle, unseen, 'cooler'),
  }));
}

async function report(part: string, trials: [name: string, run: () => Promise<Row>][]): Promise<void> {
  if ((options.only ?? part) !== part) return;
  const rows: Row[] = [];
  for (const [name, run] of trials) {
    rows.push(await run());
    console.log(JSON.stringify({ part, name, ...rows.at(-1) }));
  }
  const means = Object.keys(rows[0]).map((key) => [
    key,
    Number(mean(rows.map((row) => row[key as keyof Row])).toFixed(3)),
  ]);
  console.log(JSON.stringify({ part, name: 'mean', ...Object.fromEntries(means) }));
}

async function measure(sets: Source[]): Promise<void> {
  const [grain] = sets;
  const kinds = [...Map.groupBy(grain.photos, kindOf)];
  const product = grain.photos.filter((photo) => kindOf(photo) !== 'impurities');
  const besides = (all: Photo[], some: Photo[]): Photo[] => all.filter((photo) => !some.includes(photo));
  await report(
    'left-out',
    kinds.map(([kind, own]) => [
      kind,
      () => trial(grain, besides(product, own), (bundle) => unknownAmong(bundle, own)),
    ]),
  );
  await report(
    'one-kind',
    kinds
      .filter(([kind]) => kind !== 'impurities')
      .map(([kind, own]) => [
        kind,
        () => trial(grain, own, (bundle) => unknownAmong(bundle, besides(grain.photos, own))),
      ]),
  );
  const mixedInto = (set: Source): Photo[] =>
    sets.flatMap((other) => (other === set ? [] : evenlySpaced(other.photos, MIXED_IN)));
  await report(
    'mixed',
    sets.map((set) => [
      set.name,
      () => trial(set, set === grain ? product : set.photos, (bundle) => unknownAmong(bundle, mixedInto(set))),
    ]),
  );
}

const scratch = await mkdtemp(join(tmpdir(), 'leaflab-foreign-'));
const sets: Source[] = [];
try {
  for (const name of SETS) {
    const set = realSet(name);
    if (!set) throw new Error(`${name} is not in ../shared/data.`);
    const imported = await importInto(join(scratch, name), set);
    sets.push({ ...imported, name, photos: photosOf(imported) });
  }
  await measure(sets);
} finally {
  for (const { context } of sets) context.workspace.close();
  await rm(scratch, { recursive: true, force: true });
}
