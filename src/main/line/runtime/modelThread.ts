// One model's thread. Loading and running a model block the thread that does it, so each version gets its own, and
// the line goes on sorting with the old one while the new one is checked.
import { explain } from '../../../shared/errors.ts';
import { type Bins, binsFor } from '../../../shared/line/bins.ts';
import type { Text } from '../../../shared/text.ts';
import type { Manifest } from '../../bundle/manifest.ts';
import { type Bundle, openBundle, type Verdict } from '../../bundle/open.ts';
import { pictureOf, type RawImage } from '../../devices/cameras/rawImage.ts';
import type { Picture } from '../../vision/picture.ts';
import { type Judged, judged } from './judge.ts';
import { type Survey, surveyOf } from './survey.ts';

export interface Order {
  folder: string;
  bins?: Bins;
  mmPerPixel?: number;
  doubtBelow: number;
}

const WARM_UP_MS = 300;

let opened: Promise<{ bundle: Bundle; bins: Bins }> | undefined;
let last: { picture: Picture; verdicts: Verdict[] } | undefined;

/** Every task names the folder, so a thread that had to be started anew finds its model again. */
function modelOf({ folder, bins }: Order): NonNullable<typeof opened> {
  opened ??= openBundle(folder).then((bundle) => ({ bundle, bins: binsFor(bundle.manifest.classes, bins) }));
  return opened;
}

const tasks = {
  async load(order: Order): Promise<{ manifest: Manifest; identity: string }> {
    const { manifest, identity } = (await modelOf(order)).bundle;
    return { manifest, identity };
  },

  /** Cold code is several times slower, which would make the first shots after a swap late. */
  async warmUp(order: Order): Promise<void> {
    const { bundle } = await modelOf(order);
    const { renderScene } = await import('../../devices/simulated/scenes.ts');
    const { picture } = renderScene('loose-tea', { seed: 0 });
    const end = performance.now() + WARM_UP_MS;
    while (performance.now() < end) await bundle.classify(picture);
  },

  async judge(order: Order & { raw: RawImage }): Promise<Judged[]> {
    const { bundle, bins } = await modelOf(order);
    const picture = pictureOf(order.raw);
    last = { picture, verdicts: await bundle.classify(picture, order) };
    return last.verdicts.map((verdict) => judged(bundle.manifest, bins, verdict));
  },

  /** Of the frame judged last. */
  async survey(order: Order): Promise<Survey | undefined> {
    const { bundle } = await modelOf(order);
    return last && surveyOf(bundle.manifest, last.picture, last.verdicts, order);
  },

  async release(order: Order): Promise<void> {
    await (await modelOf(order)).bundle.close();
  },
};
export type Tasks = typeof tasks;

/** An error loses its Chinese on the way between threads, so it travels as an answer. */
export default function perform(task: {
  name: keyof Tasks;
  order: never;
}): Promise<{ answer: unknown } | { fault: Text }> {
  return tasks[task.name](task.order).then(
    (answer) => ({ answer }),
    (error) => ({ fault: explain(error) }),
  );
}
