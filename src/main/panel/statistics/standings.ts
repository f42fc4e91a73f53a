import { bandOf, type Scheme } from '../../../shared/panel/scheme.ts';
import { mean, sum } from '../../../shared/vector.ts';
import { cellMeans, gridOf, meanOf, present, type Scores, type Serving, transposed } from './grid.ts';

/** How a tasting's scores come to one figure for each sample. */
export interface Rule extends Pick<Scheme, 'averaging' | 'tieBreak' | 'bands'> {
  /** Null where a score that it needs is missing. */
  total(values: Serving['values']): number | null;
}

export interface Standing {
  name: string;
  /** By attribute, over the tasters who count towards the total. */
  means: (number | null)[];
  /** By taster. */
  totals: (number | null)[];
  /** The tasters whose totals were dropped as the lowest and the highest. */
  dropped: number[];
  total: number | null;
  rank: number | null;
  /** A place in the scheme's bands. */
  band: number | null;
  grade: string | null;
}

const TRIM_FROM_TASTERS = 5;

/** To the two decimals that are shown, so that a total shown as 90.00 is never graded as under 90. */
export function rounded(value: number): number {
  return Math.round(Number((100 * value).toPrecision(12))) / 100;
}

export function ruleOfScheme({ factors, ...rest }: Scheme): Rule {
  return {
    ...rest,
    total(values) {
      if (factors.some(({ weight }, place) => weight > 0 && values[place] === null)) return null;
      return sum(factors.map(({ weight, max }, place) => (weight * (values[place] ?? 0)) / max));
    },
  };
}

/** For a file that brings its own totals as one of its attributes, or none if `place` is -1. */
export function ruleOfAttribute(place: number): Rule {
  return { averaging: 'mean', tieBreak: [], bands: [], total: (values) => values[place] ?? null };
}

/** In the order of the samples. Every taster weighs the same, however many replicates they scored. */
export function standings(scores: Scores, rule: Rule): Standing[] {
  const bySample = (read: Rule['total']): (number | null)[][] => transposed(cellMeans(gridOf(scores, read)));
  const attributes = scores.attributes.map((_, place) => bySample((values) => values[place]));
  const rows = bySample(rule.total).map((totals, sample): Standing => {
    const given = [...totals.keys()].filter((taster) => totals[taster] !== null);
    given.sort((a, b) => Number(totals[a]) - Number(totals[b]));
    const trims = rule.averaging === 'trimmed' && given.length >= TRIM_FROM_TASTERS;
    const counted = trims ? given.slice(1, -1) : given;
    const among = (row: (number | null)[]): (number | null)[] =>
      counted.length > 0 ? counted.map((taster) => row[taster]) : row;
    const total = counted.length > 0 ? rounded(mean(present(among(totals)))) : null;
    const band = total === null ? null : bandOf(rule.bands, total);
    return {
      name: scores.samples[sample],
      means: attributes.map((means) => meanOf(among(means[sample]))),
      totals,
      total,
      rank: null,
      band,
      dropped: trims ? [given[0], given[given.length - 1]] : [],
      grade: band === null ? null : rule.bands[band].name,
    };
  });
  assignRanks(rows, rule.tieBreak);
  return rows;
}

/** Samples that the tie-break cannot part share a rank. */
function assignRanks(rows: Standing[], tieBreak: number[]): void {
  const keys = (row: Standing): number[] => [row.total, ...tieBreak.map((place) => row.means[place])].map(Number);
  const compare = (a: Standing, b: Standing): number => {
    const other = keys(b);
    return keys(a).reduce((order, key, place) => order || rounded(other[place]) - rounded(key), 0);
  };
  const ordered = rows.filter(({ total }) => total !== null).sort(compare);
  for (const [place, row] of ordered.entries()) {
    row.rank = place > 0 && compare(ordered[place - 1], row) === 0 ? ordered[place - 1].rank : place + 1;
  }
}
