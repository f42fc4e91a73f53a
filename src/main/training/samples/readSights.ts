import { type Box, boundsOf, boxOutline } from '../../../shared/geometry/outline.ts';
import { TRAITS } from '../../bundle/manifest.ts';
import { backdropOf, traitsOf } from '../../bundle/traits.ts';
import { runGraph } from '../../graph/runner.ts';
import type { Input, InputData } from '../../recipes/inputs.ts';
import { boxesRead, needsCube, readInput, type Sighting } from '../../recipes/readInput.ts';
import { decodePart, decodePicture } from '../../vision/decode.ts';
import { findPieces } from '../../vision/findPieces.ts';
import { discardPicture, type Picture } from '../../vision/picture.ts';
import { readOriginal } from '../../workspace/originals.ts';
import { glanceAt } from './glance.ts';
import { cubeOf, sightingOf } from './sighting.ts';
import type { Errand, ReadJob, Source } from './source.ts';

const inputsOf = (source: Source): readonly Input[] =>
  source.kind === 'input' ? [source.input] : source.kind === 'extractor' ? source.inputs : [];

function profileOf(source: Source & { kind: 'profile' }, { picture, region, scale }: Sighting): Float32Array {
  const whole = picture as Picture;
  const traits = traitsOf(whole, region, scale?.picture ?? null);
  // Among loose pieces only some may have been labelled, and the others are no backdrop either.
  const pieces = source.subject === 'many' ? findPieces(whole, 'many', source.segmentation) : [region];
  const backdrop = backdropOf(whole, pieces);
  return Float32Array.of(...TRAITS.map((name) => traits[name]), ...(backdrop ?? []));
}

async function extract(source: Source & { kind: 'extractor' }, sighting: Sighting): Promise<InputData> {
  // One sample a run: a sum's rounding then never depends on which samples happened to share a batch.
  const feeds = Object.fromEntries(source.inputs.map((input) => [input.kind, readInput(input, [sighting])]));
  const { features, details } = await runGraph({ key: source.hash, model: source.model, inputs: feeds, threads: 1 });
  return details ? Buffer.concat([features, details].map(({ data }) => new Uint8Array(data.buffer))) : features.data;
}

async function readSource(source: Source, sighting: Sighting, file?: Uint8Array): Promise<InputData> {
  if (source.kind === 'input') return readInput(source.input, [sighting]).data;
  if (source.kind === 'extractor') return extract(source, sighting);
  if (source.kind === 'profile') return profileOf(source, sighting);
  return new TextEncoder().encode(JSON.stringify(await glanceAt(file as Uint8Array, sighting.picture as Picture)));
}

/** The errands of one picture, which is decoded once, and only as far as they read it. */
async function readPicture({ folder, mmPerPixel }: ReadJob, errands: Errand[]): Promise<InputData[][]> {
  const [{ sight }] = errands;
  const sightings = errands.map((errand) => sightingOf(errand.sight, undefined, mmPerPixel));
  const sources = errands.flatMap((errand) => errand.sources);
  const boxes = errands.flatMap((errand, at): Box[] =>
    errand.sources.flatMap(inputsOf).flatMap((input) => boxesRead(input, sightings[at])),
  );
  const wantsAll = sources.some(({ kind }) => kind === 'profile' || kind === 'glance');
  const file = wantsAll || boxes.length > 0 ? await readOriginal({ folder }, sight.picture) : undefined;
  const picture =
    file && (await (wantsAll ? decodePicture(file) : decodePart(file, boundsOf(boxes.flatMap(boxOutline)))));
  const cube = sources.flatMap(inputsOf).some(needsCube) ? await cubeOf(folder, sight) : undefined;
  const results: InputData[][] = [];
  for (const [at, errand] of errands.entries()) {
    const sighting = { ...sightings[at], picture, cube };
    results.push(await Promise.all(errand.sources.map((source) => readSource(source, sighting, file))));
  }
  if (picture) discardPicture(picture);
  return results;
}

export async function readSights(job: ReadJob): Promise<InputData[][]> {
  const results: InputData[][] = [];
  for (const errands of Map.groupBy(job.errands, ({ sight }) => sight.picture).values())
    results.push(...(await readPicture(job, errands)));
  return results;
}
