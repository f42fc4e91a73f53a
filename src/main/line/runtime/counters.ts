import { DRIFT_LIMIT } from '../../../shared/line/terms.ts';
import { percentile } from '../../../shared/percentiles.ts';
import { type Text, text } from '../../../shared/text.ts';
import { mean, sum } from '../../../shared/vector.ts';
import { mismatchAmong } from '../../bundle/likeness.ts';
import { type Manifest, TRAITS, type Traits } from '../../bundle/manifest.ts';
import { now } from '../../devices/cameras/camera.ts';
import { checkLighting } from '../preflight/checks.ts';
import type { FrameInspection } from './inspectFrame.ts';
import type { Decision } from './planner.ts';
import type { Status } from './status.ts';

const RECENT_FRAMES = 1000;
const RECENT_PIECES = 2000;
const RATE_SPAN_MS = 10_000;
/** A mean of fewer pieces says little. */
const LEAST_FOR_DRIFT = 30;
const DRIFTED = text(
  'The pieces differ from those that the model was trained on. Label some from this line and train again.',
  '物料与模型的训练样本有明显差异。请标注一些来自此产线的样本后重新训练。',
);

/** The last so many of something, in no order. */
class Recent<Item> {
  readonly items: Item[] = [];
  readonly #limit: number;
  #added = 0;

  constructor(limit: number) {
    this.#limit = limit;
  }

  add(item: Item): void {
    this.items[this.#added++ % this.#limit] = item;
  }
}

type Figures = Pick<
  Status,
  'warnings' | 'framesPerSecond' | 'piecesPerSecond' | 'latencyMs' | 'classes' | 'drift' | 'backdrop'
>;

/** The runtime's figures, in memory that does not grow. */
export class RuntimeCounters {
  readonly counts: Status['counts'] = {
    frames: 0,
    dropped: 0,
    pieces: 0,
    unknown: 0,
    fired: 0,
    late: 0,
    beside: 0,
    unsent: 0,
  };
  readonly #frames = new Recent<{ at: number; pieces: number; latencyMs: number }>(RECENT_FRAMES);
  #manifest: Manifest | undefined;
  /** Null for an unknown piece. */
  #classes = new Recent<number | null>(RECENT_PIECES);
  #traits = new Recent<Traits>(RECENT_PIECES);
  #backdrop: number[] | null = null;

  frame(manifest: Manifest, decisions: Decision[], latencyMs: number): void {
    if (manifest !== this.#manifest) {
      this.#manifest = manifest;
      this.#classes = new Recent(RECENT_PIECES);
      this.#traits = new Recent(RECENT_PIECES);
    }
    this.counts.frames++;
    this.counts.pieces += decisions.length;
    this.#frames.add({ at: now(), pieces: decisions.length, latencyMs });
    for (const { piece, action } of decisions) {
      this.#classes.add(piece.unknown ? null : piece.classIndex);
      this.counts.unknown += Number(piece.unknown);
      if (action !== 'pass') this.counts[action === 'fire' ? 'fired' : action]++;
    }
  }

  survey({ traits, backdrop }: FrameInspection): void {
    for (const piece of traits) this.#traits.add(piece);
    this.#backdrop = backdrop;
  }

  /** Why the recent pieces, taken together, are not what the model can sort. */
  mismatches(): Text[] {
    const [manifest, traits, seen] = [this.#manifest, this.#traits.items, this.#classes.items];
    if (!manifest?.unknownAbove || manifest.subject === 'whole' || seen.length < LEAST_FOR_DRIFT) return [];
    const unknown = seen.filter((index) => index === null).length;
    const mismatch = traits.length > 0 && mismatchAmong(manifest, traits, unknown / seen.length);
    return mismatch ? [mismatch.words] : [];
  }

  figures(): Figures {
    const latencies = this.#frames.items.map(({ latencyMs }) => latencyMs);
    const lately = this.#frames.items.filter(({ at }) => now() - at < RATE_SPAN_MS);
    const seconds = Math.max(1000, now() - Math.min(...lately.map(({ at }) => at))) / 1000;
    const drift = this.#drift();
    return {
      framesPerSecond: lately.length / seconds,
      piecesPerSecond: sum(lately.map(({ pieces }) => pieces)) / seconds,
      latencyMs: latencies.length ? { median: percentile(latencies, 0.5), p99: percentile(latencies, 0.99) } : null,
      classes: this.#shares(),
      drift,
      warnings: this.#warnings(drift),
      backdrop: this.#backdrop,
    };
  }

  #shares(): Status['classes'] {
    const classes = this.#manifest?.classes ?? [];
    const seen = this.#classes.items;
    const trained = sum(classes.map(({ samples }) => samples));
    return classes.map(({ name, colour, samples }, index) => ({
      name,
      colour,
      share: seen.filter((other) => other === index).length / Math.max(1, seen.length),
      trainingShare: samples / Math.max(1, trained),
    }));
  }

  #warnings(drift: Status['drift']): Text[] {
    const lighting = this.#manifest && checkLighting(this.#manifest, this.#backdrop);
    if (lighting && lighting.result !== 'pass') return [lighting.detail];
    return drift.some(({ shift }) => Math.abs(shift) > DRIFT_LIMIT) ? [DRIFTED] : [];
  }

  #drift(): Status['drift'] {
    const profile = this.#manifest?.data.profile;
    if (!profile || this.#traits.items.length < LEAST_FOR_DRIFT) return [];
    return TRAITS.map((trait) => {
      const { mean: trained, deviation } = profile[trait];
      // Trays of one size do not vary in area at all, so a hundredth of the mean is the least spread assumed.
      const spread = Math.max(deviation, 0.01 * trained, Number.EPSILON);
      return { trait, shift: (mean(this.#traits.items.map((piece) => piece[trait])) - trained) / spread };
    });
  }
}
