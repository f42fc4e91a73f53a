import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { renderScene, type SceneName, type SceneOptions } from '../../src/main/devices/simulated/scenes.ts';
import { Random } from '../../src/main/learn/random.ts';
import { encodePicture } from '../../src/main/vision/encode.ts';
import { range } from '../../src/shared/vector.ts';
import { buildFactory } from '../factory/workspace.ts';
import { command } from './feature.ts';

const LOTS = 10;
/** As many as any recipe here is trained on. Beyond them the pixels repeat, in files that differ. */
const DISTINCT_SHOOTS = 2000;
const DISTINCT_FRAMES = 2;
export const ATTRIBUTES = 20;
const [TASTERS, REPLICATES] = [15, 3];
export const SCORES_A_SAMPLE = ATTRIBUTES * TASTERS * REPLICATES;

/** Simulated files and workspaces in a scratch folder, each made when first wanted. */
export class Inputs {
  readonly #scratch: string;
  readonly #made = new Map<string, Promise<unknown>>();
  #lastPlace = 0;

  constructor(scratch: string) {
    this.#scratch = scratch;
  }

  /** A path that nothing has used. */
  place(): string {
    return join(this.#scratch, String(++this.#lastPlace));
  }

  /** Small photographs of one shoot each, with a table of their classes and lots. */
  shoots(count: number): Promise<string> {
    return this.#folder(`shoots ${count}`, async (folder) => {
      const rows = ['file,class,lot'];
      for (const number of range(count)) {
        const options = { seed: number % DISTINCT_SHOOTS, lot: number % LOTS, size: { width: 320, height: 240 } };
        const className = await this.#write(join(folder, `${number}.jpg`), 'fresh-shoot', options);
        rows.push(`${number}.jpg,${className},L${options.lot}`);
      }
      writeFileSync(join(folder, 'labels.csv'), rows.join('\n'));
    });
  }

  /** Photographs of loose tea. */
  frames(count: number, options: Omit<SceneOptions, 'seed'>): Promise<string> {
    return this.#folder(`frames ${count} ${JSON.stringify(options)}`, async (folder) => {
      for (const number of range(count))
        await this.#write(join(folder, `${number}.jpg`), 'loose-tea', { ...options, seed: number % DISTINCT_FRAMES });
    });
  }

  /** A workspace whose project `p` holds the shoots. */
  imported(count: number): Promise<string> {
    return this.#folder(`imported ${count}`, async (folder) =>
      command(['import', await this.shoots(count), '-w', folder, '-p', 'p', '--subject', 'single'], Boolean),
    );
  }

  /** Saves importing again what a timed import has just made. */
  keepImported(count: number, folder: string): void {
    if (!this.#made.has(`imported ${count}`)) this.#made.set(`imported ${count}`, Promise.resolve(folder));
  }

  factory(captures: number): Promise<string> {
    return this.#folder(`factory ${captures}`, (folder) => buildFactory(folder, Math.max(100, captures)));
  }

  /** A model trained on the first project of a workspace. */
  bundle(workspace: string, project: string, recipe?: string): Promise<string> {
    return this.#folder(`bundle ${workspace}`, async (folder) => {
      if (recipe) await command(['train', '-w', workspace, '-p', project, '--recipe', recipe], Boolean);
      await command(['export', '-w', workspace, '-p', project, '--out', folder], Boolean);
    });
  }

  /** A workspace with the tasting `t`. */
  tasting(samples: number): Promise<string> {
    return this.#folder(`tasting ${samples}`, async (folder) => {
      const random = new Random(samples);
      const rows = [['taster', 'sample', 'replicate', ...range(ATTRIBUTES).map((place) => `note ${place}`)].join()];
      for (const sample of range(samples)) {
        const truth = range(ATTRIBUTES).map(() => random.between(3, 7));
        for (const cup of range(TASTERS * REPLICATES)) {
          const scores = truth.map((score) => (score + random.between(-2, 2)).toFixed(1));
          rows.push([`Taster ${1 + (cup % TASTERS)}`, `S${sample}`, 1 + Math.floor(cup / TASTERS), ...scores].join());
        }
      }
      const file = `${this.place()}.csv`;
      writeFileSync(file, rows.join('\n'));
      await command(['panel', 'import', file, '-w', folder, '--panel', 't'], Boolean);
    });
  }

  #once<Made>(key: string, make: () => Promise<Made>): Promise<Made> {
    if (!this.#made.has(key)) this.#made.set(key, make());
    return this.#made.get(key) as Promise<Made>;
  }

  #folder(key: string, fill: (folder: string) => Promise<unknown>): Promise<string> {
    return this.#once(key, async () => {
      const folder = this.place();
      await fill(folder);
      return folder;
    });
  }

  /** Its path follows the picture's last byte, so that no two files are alike and no cache serves both. */
  async #write(path: string, scene: SceneName, options: SceneOptions): Promise<string | null> {
    const { bytes, className } = await this.#once(JSON.stringify([scene, options]), async () => {
      const { picture, className } = renderScene(scene, options);
      return { bytes: await encodePicture(picture, 'jpeg'), className };
    });
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, Buffer.concat([bytes, Buffer.from(path)]));
    return className;
  }
}
