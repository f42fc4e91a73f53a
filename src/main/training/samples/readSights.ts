import { TRAITS } from '../../bundle/manifest.ts';
import { backdropOf, traitsOf } from '../../bundle/traits.ts';
import { openSession, type Session } from '../../graph/session.ts';
import type { Tensor } from '../../graph/tensor.ts';
import type { Input, InputData } from '../../recipes/inputs.ts';
import { needsCube, needsPicture, readInput, type Sighting } from '../../recipes/readInput.ts';
import type { Picture } from '../../vision/picture.ts';
import { cubeOf, pictureOf, sightingOf } from './sighting.ts';
import type { ReadJob, Source } from './source.ts';

const sessions = new Map<string, Session>();

function inputsOf(source: Source): readonly Input[] {
  return source.kind === 'profile' ? [] : source.kind === 'input' ? [source.input] : source.inputs;
}

const wantsPicture = (source: Source): boolean => source.kind === 'profile' || inputsOf(source).some(needsPicture);

async function profileOf(
  source: Source & { kind: 'profile' },
  { picture, region, scale }: Sighting,
): Promise<Float32Array> {
  const whole = picture as Picture;
  const traits = traitsOf(whole, region, scale?.picture ?? null);
  // Among loose pieces only some may have been labelled, and the others are no backdrop either.
  const pieces =
    source.subject === 'many'
      ? (await import('../../vision/findPieces.ts')).findPieces(whole, 'many', source.segmentation)
      : [region];
  const backdrop = backdropOf(whole, pieces);
  return Float32Array.of(...TRAITS.map((name) => traits[name]), ...(backdrop ?? []));
}

async function readSources(sources: Source[], sighting: Sighting): Promise<InputData[]> {
  const tensors = new Map<string, Tensor<InputData>>();
  const tensorOf = (input: Input): Tensor<InputData> => {
    const key = JSON.stringify(input);
    return tensors.get(key) ?? (tensors.set(key, readInput(input, [sighting])).get(key) as Tensor<InputData>);
  };
  const results: InputData[] = [];
  for (const source of sources) {
    if (source.kind === 'input') results.push(tensorOf(source.input).data);
    else if (source.kind === 'profile') results.push(await profileOf(source, sighting));
    else {
      const session = sessions.get(source.hash) ?? (await openSession(source.model.slice(), { threads: 1 }));
      sessions.set(source.hash, session);
      // One sample a run: a sum's rounding then never depends on which samples happened to share a batch.
      const { features } = await session.run(
        Object.fromEntries(source.inputs.map((input) => [input.kind, tensorOf(input)])),
      );
      results.push(features.data);
    }
  }
  return results;
}

export async function readSights({ folder, mmPerPixel, sources, sights }: ReadJob): Promise<InputData[][]> {
  const results: InputData[][] = [];
  for (const group of Map.groupBy(sights, ({ picture }) => picture).values()) {
    const picture = sources.some(wantsPicture) ? await pictureOf(folder, group[0]) : undefined;
    const cube = sources.flatMap(inputsOf).some(needsCube) ? await cubeOf(folder, group[0]) : undefined;
    for (const sight of group)
      results.push(await readSources(sources, { ...sightingOf(sight, picture, mmPerPixel), cube }));
  }
  return results;
}
