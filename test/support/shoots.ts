// Simulated shoots, with the truth about their buds, leaves and stalks.
import { backdrop, drawPiece } from '../../src/main/devices/simulated/draw.ts';
import { freshShoot, SHOOT_CLASSES } from '../../src/main/devices/simulated/pieces.ts';
import { Random } from '../../src/main/learn/random.ts';
import { addCapture } from '../../src/main/store/captures.ts';
import { ingestPicture } from '../../src/main/store/ingest.ts';
import { mergeRegions, subtractRegion } from '../../src/main/vision/combine.ts';
import { encodePicture } from '../../src/main/vision/encode.ts';
import { outlineOf } from '../../src/main/vision/outlines.ts';
import { regionOfMask } from '../../src/main/vision/region.ts';
import { ensureLot } from '../../src/main/workspace/lots.ts';
import { createProject, type Project } from '../../src/main/workspace/projects.ts';
import { Workspace } from '../../src/main/workspace/workspace.ts';
import { range } from '../../src/shared/vector.ts';

export const SHOOT_PARTS = ['bud', 'leaf', 'stalk'];

/** In the order in which `freshShoot` draws its blades, the lowest first. */
function partsOf(className: string, blades: number): string[] {
  if (className === 'stalk' || className === 'single leaf') return ['stalk', 'leaf'].slice(0, blades);
  return [...Array(blades - 2).fill('leaf'), 'stalk', 'bud'];
}

/** Six shoots, one of each class, each in a cell 100 mm wide. */
export function simulatedShoots(seed: number, mmPerPixel = 0.5) {
  const random = new Random(seed);
  const cell = Math.round(100 / mmPerPixel);
  const size = { width: 3 * cell, height: 2 * cell };
  const picture = backdrop(size, [14, 14, 16]);
  const shoots = random.shuffled(SHOOT_CLASSES).map((className, at) => {
    const piece = freshShoot(random, className);
    const place = { x: cell * ((at % 3) + 0.5), y: cell * (Math.floor(at / 3) + 0.5), angle: random.between(0, 7) };
    drawPiece(picture, { ...place, piece }, mmPerPixel);
    const blades = piece.blades.map((blade) => {
      const alone = { width: cell, height: cell, data: new Uint8Array(3 * cell * cell) };
      const white = { ...piece, blades: [{ ...blade, colour: [9999, 9999, 9999] as typeof blade.colour }] };
      drawPiece(alone, { ...place, x: cell / 2, y: cell / 2, piece: white }, mmPerPixel);
      const mask = new Uint8Array(cell * cell).map((_, pixel) => Number(alone.data[3 * pixel] > 127));
      return regionOfMask(mask, { x: place.x - cell / 2, y: place.y - cell / 2, width: cell, height: cell });
    });
    const parts = partsOf(className, blades.length).map((name, place) => ({
      name,
      region: subtractRegion(blades[place], mergeRegions(blades.slice(place + 1))),
    }));
    return { className, region: mergeRegions(blades), parts };
  });
  return { picture, shoots, mmPerPixel };
}

/** Pictures whose shoots are found, and whose parts are marked unless they are a lot to inspect. */
export async function addShoots(workspace: Workspace, project: Project, seeds: number[], { lot = '' } = {}) {
  const all: ReturnType<typeof simulatedShoots>['shoots'] = [];
  for (const seed of seeds) {
    const { picture, shoots, mmPerPixel } = simulatedShoots(seed);
    const parts = shoots.flatMap((shoot) => (lot ? [] : shoot.parts));
    addCapture(workspace, {
      ...(await ingestPicture(workspace, project, await encodePicture(picture, 'png'))),
      projectId: project.id,
      name: `${seed}.png`,
      source: 'simulated',
      mmPerPixel,
      lotId: lot ? ensureLot(workspace, lot) : null,
      parts: parts.map(({ name, region }) => ({
        partClassId: project.partClasses[SHOOT_PARTS.indexOf(name)].id,
        outline: outlineOf(region),
      })),
    });
    all.push(...shoots);
  }
  return all;
}

export async function shootsProject(folder: string, pictures: number) {
  const workspace = new Workspace(folder, { create: true });
  const project = createProject(workspace, { name: 'Shoots', template: 'fresh-shoot', simulated: true });
  await addShoots(workspace, project, range(pictures));
  return { workspace, project };
}
