import type { Box, Size } from '../../shared/geometry/outline.ts';
import { type Region, regionOfRuns } from './region.ts';
import type { ScaledPicture } from './scaled.ts';

/** Log-odds for each pixel of a view: that it is material, and that it lies in the core of a piece. */
export interface PieceMaps extends Omit<ScaledPicture, 'data'> {
  material: Float32Array;
  core: Float32Array;
}

/** In the maps' pixels, of which a typical piece has some 250: the least core, and the least piece without one. */
const LEAST = { core: 4, coreless: 40 };
/** Pieces grow from their cores down so many steps of the core's log-odds. */
const LEVELS = 8;
/** Log-odds are held within this, so that an edge falls smoothly between two pixels. */
const SURE = 3;
const [BARE, UNCLAIMED] = [-1, 0];

/** The maps' pixels in a frame one pixel wider all round, which is `span` wide. */
interface Labelling {
  span: number;
  /** A number for each piece, from 1 to `count`. */
  labels: Int32Array;
  count: number;
  /** 0 in a core, and higher further from one. */
  levels: Uint8Array;
  /** The pixels of material. */
  pixels: Int32Array;
}

function unlabelled({ material, core, width, height }: PieceMaps): Labelling {
  const span = width + 2;
  const labels = new Int32Array(span * (height + 2)).fill(BARE);
  const levels = new Uint8Array(labels.length);
  const pixels = new Int32Array(material.length);
  let size = 0;
  for (let y = 0, from = 0; y < height; y++) {
    for (let at = (y + 1) * span + 1, end = at + width; at < end; at++, from++) {
      if (material[from] <= 0) continue;
      labels[at] = UNCLAIMED;
      levels[at] = core[from] > 0 ? 0 : Math.min(LEVELS, 1 - 2 * core[from]);
      pixels[size++] = at;
    }
  }
  return { span, labels, count: 0, levels, pixels: pixels.subarray(0, size) };
}

/** Numbers each connected set of unclaimed pixels up to a level, if it is large enough. */
function seed(labelling: Labelling, deepest: number, least: number): void {
  const { span, labels, levels, pixels } = labelling;
  const steps = Int32Array.of(-1, 1, -span, span);
  const found = new Int32Array(pixels.length);
  for (let at = 0; at < pixels.length; at++) {
    if (labels[pixels[at]] !== UNCLAIMED || levels[pixels[at]] > deepest) continue;
    const label = labelling.count + 1;
    let size = 1;
    found[0] = pixels[at];
    labels[found[0]] = label;
    for (let i = 0; i < size; i++) {
      for (let side = 0; side < 4; side++) {
        const pixel = found[i] + steps[side];
        if (labels[pixel] !== UNCLAIMED || levels[pixel] > deepest) continue;
        labels[pixel] = label;
        found[size++] = pixel;
      }
    }
    if (size >= least) labelling.count = label;
    else for (const pixel of found.subarray(0, size)) [labels[pixel], levels[pixel]] = [UNCLAIMED, deepest + 1];
  }
}

/** Spreads the numbers over the material, the lowest levels first. */
function grow({ span, labels, levels, pixels }: Labelling): void {
  const steps = Int32Array.of(-1, 1, -span, span);
  // Each level's queue is a list that runs through `next`, from a head in the frame's first row.
  const next = new Int32Array(labels.length);
  const tails = new Int32Array(LEVELS + 1).map((_, level) => level);
  for (let at = 0; at < pixels.length; at++) if (labels[pixels[at]] > 0) tails[0] = next[tails[0]] = pixels[at];
  for (let level = 0; level <= LEVELS; level++) {
    for (let from = next[level]; from !== 0; from = next[from]) {
      for (let side = 0; side < 4; side++) {
        const pixel = from + steps[side];
        if (labels[pixel] !== UNCLAIMED) continue;
        labels[pixel] = labels[from];
        const queue = Math.max(level, levels[pixel]);
        tails[queue] = next[tails[queue]] = pixel;
      }
    }
  }
}

/** Each number's box, in the frame of `labels`. */
function boxesOf(labels: Int32Array, span: number, count: number): Box[] {
  const edges = Array.from({ length: count }, () => ({ left: span, right: 0, top: -1, bottom: 0 }));
  for (let y = 0; y * span < labels.length; y++) growEdges(edges, labels.subarray(y * span, (y + 1) * span), y);
  return edges.map(({ left, right, top, bottom }) => ({
    x: left,
    y: top,
    width: right - left,
    height: bottom + 1 - top,
  }));
}

function growEdges(edges: Record<'left' | 'right' | 'top' | 'bottom', number>[], row: Int32Array, y: number): void {
  for (let start = 0, x = 1; x < row.length; x++) {
    if (row[x] === row[start]) continue;
    if (row[start] > 0) {
      const edge = edges[row[start] - 1];
      edge.left = Math.min(edge.left, start);
      edge.right = Math.max(edge.right, x);
      if (edge.top < 0) edge.top = y;
      edge.bottom = y;
    }
    start = x;
  }
}

/** The pieces that the maps show, at the picture's own scale: a watershed from the cores, with edges interpolated. */
export function piecesOfMaps(maps: PieceMaps, picture: Size, least = LEAST): Region[] {
  const { material, width, height, step } = maps;
  const labelling = unlabelled(maps);
  seed(labelling, 0, least.core);
  grow(labelling);
  // Material that no core reaches may be of a kind that the network has never seen.
  seed(labelling, LEVELS, least.coreless);
  const { labels, count, span } = labelling;

  function enlarge(box: Box, label: number): Region {
    const [columns, rows] = [box.width + 2, box.height + 2];
    // Positive inside this piece only.
    const field = new Float32Array(columns * rows);
    for (let y = box.y - 1, at = 0; y <= box.y + box.height; y++) {
      for (let x = box.x - 1; x <= box.x + box.width; x++, at++) {
        const owner = labels[y * span + x];
        const odds = x > 0 && y > 0 && x <= width && y <= height ? material[(y - 1) * width + x - 1] : 0;
        field[at] = owner === label ? Math.min(SURE, odds) : owner === BARE ? Math.max(-SURE, odds) : -SURE;
      }
    }
    // Where the centre of the field's first pixel lies, less the half pixel to the centre of the picture's.
    const [left, top] = [maps.x + (box.x - 1.5) * step - 0.5, maps.y + (box.y - 1.5) * step - 0.5];
    const runs: number[] = [];
    const end = Math.min(picture.height, top + (rows - 1) * step);
    for (let y = Math.max(0, Math.ceil(top)); y < end; y++) {
      const place = (y - top) / step;
      const row = Math.min(rows - 2, place | 0);
      const share = place - row;
      for (let x = 0, at = row * columns, last = 0, start = 0; x < columns; x++, at++) {
        const value = field[at] + share * (field[at + columns] - field[at]);
        if (value > 0 !== last > 0) {
          const crossing = Math.ceil(left + (x - value / (value - last)) * step);
          const column = Math.max(0, Math.min(picture.width, crossing));
          if (value > 0) start = column;
          else if (runs.length > 0 && runs[runs.length - 3] === y && runs[runs.length - 1] === start) {
            runs[runs.length - 1] = column;
          } else if (column > start) runs.push(y, start, column);
        }
        last = value;
      }
    }
    return regionOfRuns(runs);
  }

  return boxesOf(labels, span, count)
    .map((box, at) => enlarge(box, at + 1))
    .filter(({ area }) => area > 0);
}
