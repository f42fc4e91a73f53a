// A lot's figures, from the pieces of the portions that count.

import type {
  ClassResult,
  Estimate,
  Inspection,
  PartResult,
  ShareEstimate,
  Sizes,
} from '../../shared/inspection/result.ts';
import type { ShareBasis } from '../../shared/inspection/specification.ts';
import type { PartMeasure } from '../../shared/parts.ts';
import { argMax, mean, pick, range, sum } from '../../shared/vector.ts';
import { type Call, type Density, quantify } from '../learn/quantification.ts';
import { meanOfLot, percentileOfLot, type Sampled, shareOfLot } from '../learn/sampling.ts';
import type { Errors } from './correction.ts';
import type { Release } from './methods.ts';
import { areaScale, type JudgedPiece, type Portion } from './portions.ts';

/** ISO 3310's principal openings in mm, from which a lot without a specification's own gets those about its D50. */
const SIEVES = [0.063, 0.125, 0.25, 0.5, 1, 2, 4, 8, 16, 31.5, 63, 125, 250, 500];
/** How far a grade's probability is taken to differ between trays of one lot, until there are trays enough to show it. */
const GRADE_SCATTER = 0.15;

interface Piece extends JudgedPiece {
  /** The place of the class that a person gave it. */
  actual?: number;
  group: number;
  /** Its area, comparable between pictures. */
  weight: number;
  size: number;
  mmPerPixel: number | null;
}

type Answer = Pick<Call, 'called' | 'actual'>;

const isForeign = ({ unknown, actual }: Piece): boolean => unknown === true && actual === undefined;

/** A share of the known pieces as a share of all. The two intervals add as independent errors. */
function ofAll({ share, low, high }: ShareEstimate, foreign: ShareEstimate): ShareEstimate {
  const known = 1 - foreign.share;
  return {
    share: known * share,
    low: Math.max(0, known * share - Math.hypot(known * (share - low), share * (foreign.high - foreign.share))),
    high: Math.min(1, known * share + Math.hypot(known * (high - share), share * (foreign.share - foreign.low))),
  };
}

/** Each figure is worked out when it is asked for. It is null where the method or the pictures cannot give it. */
export class LotFigures {
  readonly #release: Release;
  /** Those of a known class, whose answers count. Sizes and colour are of all, as a sieve's would be. */
  readonly #pieces: Piece[];
  readonly #all: Piece[];
  readonly #times: number;
  readonly #shares = new Map<string, ReturnType<typeof quantify>>();
  /** Null for trays, and where only some portions have a scale. */
  readonly unit: Sizes['unit'] | null;

  /** @param times Gives the intervals as they would be with so many times the portions. */
  constructor(release: Release, portions: readonly Portion[], times = 1) {
    const { run } = release;
    [this.#release, this.#times] = [release, times];
    this.#all = portions.flatMap(({ capture: { mmPerPixel }, judgement, overrules }, group) =>
      (judgement?.pieces ?? []).map((piece, place) => {
        const overrule = overrules.get(place);
        return {
          ...piece,
          actual: overrule && run.basis.classes.findIndex(({ id }) => id === overrule.classId),
          group,
          weight: run.basis.subject === 'whole' ? 1 : piece.area * areaScale(mmPerPixel, run),
          mmPerPixel,
          size: piece.width * (mmPerPixel ?? 1),
        };
      }),
    );
    this.#pieces = this.#all.filter((piece) => !isForeign(piece));
    const units = new Set(portions.map(({ capture }) => (capture.mmPerPixel === null ? 'px' : 'mm')));
    this.unit = run.basis.subject === 'whole' || units.size !== 1 ? null : [...units][0];
  }

  get pieces(): number {
    return this.#all.length;
  }

  foreign(): Inspection['foreign'] {
    const { basis, manifest } = this.#release.run;
    if (basis.subject === 'whole' || manifest.unknownAbove === undefined) return null;
    const [byCount, byArea] = [this.#foreignShare('byCount'), this.#foreignShare('byArea')];
    return { count: this.#all.length - this.#pieces.length, byCount, byArea };
  }

  /** Of the classes at these places together. */
  share(places: readonly number[], by: ShareBasis): ShareEstimate | null {
    const { correction } = this.#release;
    const densities = by === 'byMass' ? correction.densities : undefined;
    if (densities === null) return null;
    const callOf = ({ outputs, actual }: Piece): Answer => ({ called: argMax(outputs), actual });
    return this.#quantified('class', by, correction, callOf, densities)(places);
  }

  /** Of the values at these places together, in the run's field at the place `field`. */
  fieldShare(field: number, places: readonly number[], by: ShareBasis): ShareEstimate | null {
    const { run, correction } = this.#release;
    const classes = run.basis.fields?.[field].byClass?.flatMap((value, at) => (places.includes(value ?? -1) ? at : []));
    if (classes) return this.share(classes, by);
    const errors = correction.fields?.[field];
    if (!errors || by === 'byMass') return null;
    return this.#quantified(field, by, errors, ({ fields }) => ({ called: fields?.[field] as number }))(places);
  }

  fieldMean(field: number): Estimate | null {
    const errors = this.#release.correction.fields?.[field];
    if (!errors) return null;
    const numbers = this.#observed(({ fields }) => fields?.[field] as number).map((one) => ({ ...one, weight: 1 }));
    const { value, low, high } = meanOfLot(numbers, { times: this.#times, bias: errors.lotError });
    return { value, low: numbers.some((one) => one.value < 0) ? low : Math.max(0, low), high };
  }

  /** Without those whose errors are not known. */
  fields(): Inspection['fields'] {
    const { run, correction } = this.#release;
    return run.basis.fields?.flatMap(({ id, name, kind, values, byClass }, field) => {
      if (!byClass && !correction.fields?.[field]) return [];
      const answers = this.#pieces.map(({ outputs, actual = argMax(outputs), fields }) =>
        byClass ? byClass[actual] : fields?.[field],
      );
      const shares = values.map(({ level, ...named }, place) => ({
        ...named,
        count: answers.filter((answer) => answer === place).length,
        byCount: this.fieldShare(field, [place], 'byCount') as ShareEstimate,
        byArea: this.fieldShare(field, [place], 'byArea') as ShareEstimate,
      }));
      return { id, name, values: shares, mean: kind === 'number' ? this.fieldMean(field) : null };
    });
  }

  /** The run's class of part at this place. Null unless it was scored, since its intervals allow for the errors seen then. */
  #part(kind: number): PartResult | null {
    const { basis, evaluation } = this.#release.run;
    const [named, report] = [basis.partClasses?.[kind], evaluation.parts];
    const errors = report?.scores[kind]?.errors;
    if (!named || !errors) return null;
    const estimate = (measure: PartMeasure, pieces: Piece[], factorOf = (_: Piece): number => 1): Estimate => {
      const observed = pieces.map((piece) => ({
        value: (piece.parts?.[kind][measure] ?? 0) * factorOf(piece),
        weight: measure === 'share' ? piece.weight : 1,
        group: piece.group,
      }));
      // The held-out pieces' mean error, and what chance may have hidden of it.
      const error = Math.hypot(errors[measure].mean, errors[measure].rms / Math.sqrt(report.heldOut));
      const bias = error * (measure === 'length' ? mean(observed.map(({ value }) => value)) : 1);
      const { value, low, high } = meanOfLot(observed, { times: this.#times, bias });
      return { value, low: Math.max(0, low), high: measure === 'share' ? Math.min(1, high) : high };
    };
    // Unknown pieces count too, since the worst damaged leaves are the likeliest to be unknown.
    const bearing = this.#all.filter(({ parts }) => parts?.[kind].count);
    const [unit, another] = new Set(bearing.map(({ mmPerPixel }) => (mmPerPixel === null ? 'px' : 'mm')));
    return {
      ...named,
      share: estimate('share', this.#all),
      count: estimate('count', this.#all),
      length: unit && !another ? { ...estimate('length', bearing, ({ mmPerPixel }) => mmPerPixel ?? 1), unit } : null,
    };
  }

  parts(): Inspection['parts'] {
    return this.#release.run.basis.partClasses?.flatMap((_, kind) => this.#part(kind) ?? []);
  }

  classes(): ClassResult[] {
    return this.#release.method.classes.map((named, place) => ({
      ...named,
      count: this.#pieces.filter(({ outputs, actual = argMax(outputs) }) => actual === place).length,
      byCount: this.share([place], 'byCount') as ShareEstimate,
      byArea: this.share([place], 'byArea') as ShareEstimate,
      byMass: this.share([place], 'byMass'),
    }));
  }

  /** The mean probability that a piece or tray is of one of these classes. */
  probability(places: readonly number[]): Estimate {
    const chances = this.#observed(({ outputs, actual }) =>
      actual === undefined ? sum(pick(outputs, places)) : Number(places.includes(actual)),
    );
    const { value, low, high } = meanOfLot(chances, { times: this.#times, scatter: GRADE_SCATTER });
    return { value, low: Math.max(0, low), high: Math.min(1, high) };
  }

  grade(): Inspection['grade'] {
    const { grades, classes } = this.#release.method;
    if (!grades) return null;
    const chances = range(classes.length).map((place) => this.probability([place]).value);
    return { ...classes[argMax(chances)], confidence: Math.max(...chances) };
  }

  value(): Estimate | null {
    const { method, correction } = this.#release;
    if (method.target === null) return null;
    const values = this.#observed(({ outputs }) => outputs[0]);
    return meanOfLot(values, { times: this.#times, bias: correction.lotError });
  }

  colour(): Inspection['colour'] {
    if (this.#pieces.some(({ colour }) => !colour)) return null;
    const [L, a, b] = range(3).map((axis) =>
      meanOfLot(
        this.#observed(({ colour }) => colour?.[axis] ?? 0, this.#all),
        { times: this.#times },
      ),
    );
    return { L, a, b };
  }

  percentile(share: number): Estimate {
    const sizes = this.#observed(({ size }) => size, this.#all);
    const { value, low, high } = percentileOfLot(sizes, share, { times: this.#times });
    return { value, low: Math.max(0, low), high };
  }

  /** What stays on the sieve `over` and passes the sieve `under`. */
  fraction(over = 0, under = Infinity): ShareEstimate {
    const sizes = this.#observed(({ size }) => size, this.#all);
    return shareOfLot(sizes, (size) => size >= over && size < under, { times: this.#times });
  }

  /** @param given In mm. */
  sizes(given: readonly number[] = []): Sizes | null {
    if (!this.unit) return null;
    const [d10, d50, d90] = [0.1, 0.5, 0.9].map((share) => this.percentile(share));
    const suited = SIEVES.filter((sieve) => sieve > d50.value / 4 && sieve < 4 * d50.value);
    const sieves = this.unit === 'mm' && given.length > 0 ? given : suited;
    const fractions = range(sieves.length + 1).map((at) => ({
      over: sieves[at - 1] ?? null,
      under: sieves[at] ?? null,
      ...this.fraction(sieves[at - 1], sieves[at]),
    }));
    return { unit: this.unit, d10, d50, d90, fractions, dust: this.fraction(0, sieves[0] ?? 0) };
  }

  /** @param of Names the answer, so that its draws are made once. */
  #quantified(
    of: number | 'class',
    by: ShareBasis,
    errors: Errors,
    callOf: (piece: Piece) => Answer,
    densities?: Density[],
  ): ReturnType<typeof quantify> {
    const known = this.#shares.get(`${of} ${by}`);
    if (known) return known;
    const calls = this.#pieces.map((piece) => ({
      ...callOf(piece),
      weight: by === 'byCount' ? 1 : piece.weight,
      // Portions of one piece each cannot differ by more than their pieces do.
      group: this.#release.run.basis.subject === 'many' ? piece.group : 0,
    }));
    const ofKnown = quantify(calls, errors[by === 'byCount' ? by : 'byArea'], { densities, times: this.#times });
    const foreign = by !== 'byMass' && calls.length < this.#all.length && this.#foreignShare(by);
    const shareOf: typeof ofKnown = foreign ? (places) => ofAll(ofKnown(places), foreign) : ofKnown;
    this.#shares.set(`${of} ${by}`, shareOf);
    return shareOf;
  }

  #foreignShare(by: ShareBasis): ShareEstimate {
    const pieces = this.#all.map((piece) => ({
      value: Number(isForeign(piece)),
      weight: by === 'byCount' ? 1 : piece.weight,
      group: piece.group,
    }));
    return shareOfLot(pieces, Boolean, { times: this.#times });
  }

  #observed(figureOf: (piece: Piece) => number, pieces = this.#pieces): Sampled[] {
    return pieces.map((piece) => ({ value: figureOf(piece), weight: piece.weight, group: piece.group }));
  }
}
