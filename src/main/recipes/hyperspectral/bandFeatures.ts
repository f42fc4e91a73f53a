import { text } from '../../../shared/text.ts';
import { Graph, type Value } from '../../graph/graph.ts';
import { GAMMA } from '../../vision/renderCube.ts';
import { colourMeans } from '../features/colour.ts';
import { greyCooccurrence, statisticsByAngle } from '../features/cooccurrence.ts';
import { GREY_STATISTICS, greyStatistics } from '../features/greyLevel.ts';
import { type Feature, inRow, momentsOf, type Planes } from '../features/planes.ts';
import { declareInput } from '../inputs.ts';
import type { Extractor } from '../recipe.ts';
import type { BandsInput } from './readBands.ts';

/** Grey levels span this many standard deviations each side of the mean. */
const SPREAD = 3;

/** Features of a few bands. */
export interface BandFeatures {
  wavelengths: number[];
  features: readonly Feature[];
  /** From those bands, float32 [batch, wavelengths, side, side], to float32 [batch, features]. */
  build(graph: Graph, bands: Value, side: number): Value;
}

/** Made tea is so dark that on a fixed scale its whole texture would fall into one or two grey levels. */
function stretched(planes: Planes): Planes {
  const { graph, values } = planes;
  const { mean, deviation } = momentsOf(planes);
  const gain = graph.div(128 / SPREAD, graph.op('Max', [deviation, 1e-3]));
  // The extra half keeps a flat plane off the boundary between two levels.
  return { ...planes, values: graph.add(graph.mul(graph.sub(values, mean), gain), 128.5) };
}

/** Six grey-level and sixteen co-occurrence statistics of one band. */
export function textureAt(wavelength: number, unit = ' nm'): BandFeatures {
  const grey = Object.entries(GREY_STATISTICS).map(([name, title]) => ({ name, title }));
  const place = `${Number(wavelength.toFixed(1))}${unit}`;
  return {
    wavelengths: [wavelength],
    features: [...grey, ...greyCooccurrence.features].map(({ name, title }) => ({
      name: `${wavelength}-${name}`,
      title: text(`${place} ${title.en}`, `${place} ${title.zh}`),
    })),
    build(graph, band, side) {
      const plane = { graph, values: graph.mul(band, 255), channels: 1, side };
      return inRow(graph, [...Object.values(greyStatistics(plane)), statisticsByAngle(stretched(plane))]);
    },
  };
}

/** Nine colour means of three bands rendered as red, green and blue. */
export function colourAt(wavelengths: number[]): BandFeatures {
  return {
    wavelengths,
    features: colourMeans.features,
    build(graph, bands, side) {
      const logarithms = graph.op('Log', [graph.op('Max', [bands, 1e-6])]);
      const values = graph.mul(graph.op('Exp', [graph.div(logarithms, GAMMA)]), 255);
      return colourMeans.build({ graph, values, channels: 3, side });
    },
  };
}

/** Several sets side by side, which reads each of their bands once. */
export function joined(sets: readonly BandFeatures[]): BandFeatures {
  const wavelengths = [...new Set(sets.flatMap((set) => set.wavelengths))].sort((a, b) => a - b);
  return {
    wavelengths,
    features: sets.flatMap(({ features }) => features),
    build(graph, bands, side) {
      const parts = sets.map((set) => {
        const places = set.wavelengths.map((wavelength) => wavelengths.indexOf(wavelength));
        return set.build(graph, graph.op('Gather', [bands, places], { axis: 1 }), side);
      });
      return graph.concat(parts, 1);
    },
  };
}

export function bandExtractor({ wavelengths, features, build }: BandFeatures, window: BandsInput): Extractor {
  const [graph, input] = [new Graph('features'), { ...window, wavelengths }];
  graph.output('features', build(graph, declareInput(graph, input), input.side), ['rows', features.length]);
  return { inputs: [input], model: graph.toBytes() };
}
