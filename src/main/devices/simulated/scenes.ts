import type { Point, Size } from '../../../shared/geometry/outline.ts';
import type { Subject } from '../../../shared/segmentation.ts';
import { Random } from '../../learn/random.ts';
import type { Picture } from '../../vision/picture.ts';
import { growBlade, type Rgb, tinted } from './blade.ts';
import { backdrop, drawPiece, type Placement, type TruePiece } from './draw.ts';
import {
  assemble,
  freshShoot,
  LOOSE_TEA_CLASSES,
  looseTeaPiece,
  SHOOT_CLASSES,
  type SimulatedPiece,
  TOBACCO_CLASSES,
  tobaccoLeaf,
} from './pieces.ts';

export interface SceneOptions {
  seed: number;
  size?: Size;
  /** By default the scene's usual field of view fills the width. */
  mmPerPixel?: number;
  /** The classes to draw from, evenly; name one twice to make it commoner. All of the scene's by default. */
  classes?: readonly string[];
  /** Loose pieces wanted. A frame that cannot hold so many apart gets fewer. */
  count?: number;
  /** Scenes of one lot share a slight tint, as real lots do. */
  lot?: number;
}

export interface Scene {
  picture: Picture;
  mmPerPixel: number;
  /** Empty for a tray, which is one sample. */
  pieces: TruePiece[];
  /** The class of the whole picture; null for loose pieces. */
  className: string | null;
}

/** Lengths are in millimetres. */
interface Stage extends Size {
  random: Random;
  count: number;
  pickClass(): string;
}

interface SceneKind {
  subject: Subject;
  classes: readonly string[];
  size: Size;
  mmPerPixel: number;
  background: Rgb;
  /** Places pieces, in millimetres. */
  arrange(stage: Stage): Placement[];
}

const TRAY_GRADES = ['grade 1', 'grade 2', 'grade 3', 'grade 4'];

function scatter({ random, width, height, count, pickClass }: Stage, grow = looseTeaPiece): Placement[] {
  const placed: Placement[] = [];
  for (let made = 0; made < count; made++) {
    const piece = grow(random, pickClass());
    const margin = piece.radius + 1;
    for (let attempt = 0; attempt < 200 && 2 * margin < Math.min(width, height); attempt++) {
      const [x, y] = [random.between(margin, width - margin), random.between(margin, height - margin)];
      if (placed.some((other) => (other.x - x) ** 2 + (other.y - y) ** 2 < (other.piece.radius + margin) ** 2))
        continue;
      placed.push({ piece, x, y, angle: random.between(0, 2 * Math.PI) });
      break;
    }
  }
  return placed;
}

function centred(grow: (random: Random, className: string) => SimulatedPiece, turn: number): SceneKind['arrange'] {
  return ({ random, width, height, pickClass }) => {
    const [x, y] = [width * random.between(0.47, 0.53), height * random.between(0.47, 0.53)];
    return [{ piece: grow(random, pickClass()), x, y, angle: random.between(-turn, turn) }];
  };
}

/** Curled green tea, heaped. Better grades are finer and greener, with more white down and less yellow leaf. */
function heap({ random, width, height, pickClass }: Stage): Placement[] {
  const className = pickClass();
  const rank = TRAY_GRADES.indexOf(className) + random.between(-0.3, 0.3);
  const count = Math.round((width * height) / (2.6 + 1.1 * rank));
  return Array.from({ length: count }, (_, layer) => {
    const sort = random.next();
    const green: Rgb = sort > 0.97 - 0.05 * rank ? [138, 124, 62] : [72 + 4 * rank, 92 - 3 * rank, 56 - 3 * rank];
    const colour = tinted(
      sort < 0.3 - 0.08 * rank ? [146, 154, 130] : green,
      random.between(0.8, 1.15) * (0.4 + (0.7 * layer) / count),
    );
    const curl = {
      length: random.between(4, 7) + rank,
      width: random.between(0.9, 1.5) + 0.35 * rank,
      bend: random.between(-0.4, 0.4),
      taper: 0.5,
    };
    const blade = growBlade(random, { ...curl, colour, ragged: 0.2, wrinkle: 0.35 }, { x: 0, y: 0 }, 0);
    return {
      piece: assemble(className, [blade]),
      x: random.between(0, width),
      y: random.between(0, height),
      angle: random.between(0, 2 * Math.PI),
    };
  });
}

export const SCENES = {
  'loose-tea': {
    subject: 'many',
    classes: LOOSE_TEA_CLASSES,
    size: { width: 1280, height: 960 },
    mmPerPixel: 0.2,
    background: [222, 226, 230],
    arrange: scatter,
  },
  'fresh-shoot': {
    subject: 'single',
    classes: SHOOT_CLASSES,
    size: { width: 640, height: 480 },
    mmPerPixel: 0.19,
    background: [14, 14, 16],
    arrange: centred(freshShoot, Math.PI),
  },
  'fresh-shoots': {
    subject: 'many',
    classes: SHOOT_CLASSES,
    size: { width: 1280, height: 960 },
    mmPerPixel: 0.3,
    background: [14, 14, 16],
    arrange: (stage) => scatter(stage, freshShoot),
  },
  'tea-tray': {
    subject: 'whole',
    classes: TRAY_GRADES,
    size: { width: 480, height: 480 },
    mmPerPixel: 0.125,
    background: [12, 12, 12],
    arrange: heap,
  },
  'tobacco-leaf': {
    subject: 'single',
    classes: TOBACCO_CLASSES,
    size: { width: 912, height: 684 },
    mmPerPixel: 1,
    background: [16, 16, 18],
    arrange: centred(tobaccoLeaf, 0.3),
  },
} satisfies Record<string, SceneKind>;

export type SceneName = keyof typeof SCENES;

function lotTint(lot: number | undefined): (piece: SimulatedPiece) => SimulatedPiece {
  if (lot === undefined) return (piece) => piece;
  const random = new Random(lot);
  const [light, warmth] = [random.between(0.95, 1.05), random.between(-0.025, 0.025)];
  return (piece) => ({
    ...piece,
    blades: piece.blades.map((blade) => ({ ...blade, colour: tinted(blade.colour, light, warmth) })),
  });
}

/** A simulated photograph under perfect light, and the truth about it. Equal options give equal pixels. */
export function renderScene(name: SceneName, options: SceneOptions): Scene {
  const kind: SceneKind = SCENES[name];
  const { size = kind.size, classes = kind.classes, count = 30 } = options;
  const { mmPerPixel = (kind.mmPerPixel * kind.size.width) / size.width } = options;
  const random = new Random(options.seed);
  const pickClass = (): string => classes[random.below(classes.length)];
  const field = { width: size.width * mmPerPixel, height: size.height * mmPerPixel };
  const placements = kind.arrange({ ...field, random, count, pickClass });
  const picture = backdrop(size, kind.background);
  const tint = lotTint(options.lot);
  const pieces = placements.flatMap(
    ({ piece, x, y, angle }) =>
      drawPiece(picture, { piece: tint(piece), x: x / mmPerPixel, y: y / mmPerPixel, angle }, mmPerPixel) ?? [],
  );
  return {
    picture,
    mmPerPixel,
    pieces: kind.subject === 'whole' ? [] : pieces,
    className: kind.subject === 'many' ? null : placements[0].piece.className,
  };
}

/** The true piece whose centroid is nearest, to name a piece that segmentation found. */
export function nearestPiece(pieces: readonly TruePiece[], { x, y }: Point): TruePiece {
  const distance = (piece: TruePiece): number => Math.hypot(piece.x - x, piece.y - y);
  return pieces.reduce((best, piece) => (distance(piece) < distance(best) ? piece : best));
}
