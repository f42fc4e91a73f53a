import { evenlySpaced } from '../../../shared/chunks.ts';
import { upperMedian } from '../../../shared/percentiles.ts';
import { regionIn, type Sample } from '../../store/sample.ts';
import { type Dataset, scaleOf } from '../dataset.ts';

/** Of each class: enough for a median. */
const PIECES = 25;

/**
 * Half the median area of the smallest class of loose pieces, in the model's pixels. Fines that were taught on a tray
 * of their own would otherwise pass for specks on a busy belt of whole leaf, and never be ejected.
 */
export function smallPieceOf({ samples, subject, target }: Dataset): number | undefined {
  if (subject !== 'many' || target !== null) return undefined;
  const model = scaleOf(samples);
  const areaOf = (sample: Sample): number =>
    regionIn(sample).area * (model ? ((sample.mmPerPixel ?? model) / model) ** 2 : 1);
  const classes = [...Map.groupBy(samples, (sample) => sample.target).values()];
  return Math.min(...classes.map((own) => upperMedian(evenlySpaced(own, PIECES).map(areaOf)))) / 2;
}
