import { boundsOf, type Outline, type Ring } from '../../../shared/geometry/outline.ts';
import { simplifyOutline } from '../../../shared/geometry/simplify.ts';
import { casingOf } from '../../../shared/palette.ts';
import { FONTS } from '../../components/theme.ts';
import type { Piece } from './pieces.ts';

export interface Look {
  /** Absent while a piece has neither a label nor a suggestion. */
  colour?: string;
  /** Only a label fills a piece. */
  filled?: boolean;
  /** A few characters, so that no class is told by colour alone. */
  badge?: string;
  selected?: boolean;
}

export type Looks = (piece: Piece) => Look;

export function sameLook(a: Look, b: Look): boolean {
  return a.colour === b.colour && a.filled === b.filled && a.badge === b.badge && a.selected === b.selected;
}

export const HIGHLIGHT = '#00e5ff';
/** No class has this colour. */
const UNLABELLED = '#ffffff';
const SHADE = '#000000a0';
/** In screen pixels. */
const [LEAST_FOR_BADGE, BADGE_HEIGHT] = [20, 14];

const paths = new WeakMap<Outline, Path2D[]>();

export function addLine(path: Path2D, ring: Ring): void {
  path.moveTo(ring[0], ring[1]);
  for (let at = 2; at < ring.length; at += 2) path.lineTo(ring[at], ring[at + 1]);
}

/** Without the detail that this scale cannot show, which is most of a traced outline's vertices. */
export function pathOf(outline: Outline, scale: number): Path2D {
  const level = Math.max(0, Math.ceil(Math.log2(2 / scale) / 2));
  const levels = paths.get(outline) ?? [];
  paths.set(outline, levels);
  if (levels[level]) return levels[level];
  const path = new Path2D();
  for (const ring of (level === 0 ? outline : simplifyOutline(outline, 2 ** (level - 1))).flat()) {
    addLine(path, ring);
    path.closePath();
  }
  levels[level] = path;
  return path;
}

function stroke(context: CanvasRenderingContext2D, path: Path2D, colour: string, width: number): void {
  context.strokeStyle = colour;
  context.lineWidth = width;
  context.stroke(path);
}

/** A line that shows on any background, `width` in the context's own units. */
export function strokeShaded(context: CanvasRenderingContext2D, path: Path2D, colour: string, width: number): void {
  stroke(context, path, casingOf(colour), 2.5 * width);
  stroke(context, path, colour, width);
}

function paintPiece(
  context: CanvasRenderingContext2D,
  path: Path2D,
  { colour, filled, selected }: Look,
  pixel: number,
): void {
  if (filled || selected) {
    context.fillStyle = `${filled ? colour : HIGHLIGHT}50`;
    context.fill(path, 'evenodd');
  }
  if (selected) strokeShaded(context, path, HIGHLIGHT, 2 * pixel);
  else strokeShaded(context, path, colour ?? UNLABELLED, 1.25 * pixel);
}

/** Above the piece, which it would otherwise hide. */
function paintBadge(
  context: CanvasRenderingContext2D,
  { measurements, outline }: Piece,
  badge: string,
  scale: number,
): void {
  context.save();
  context.translate(measurements.x, Math.max(boundsOf(outline).y, BADGE_HEIGHT / scale));
  context.scale(1 / scale, 1 / scale);
  const width = context.measureText(badge).width + 6;
  context.fillStyle = SHADE;
  context.fillRect(-width / 2, -BADGE_HEIGHT, width, BADGE_HEIGHT);
  context.fillStyle = '#ffffff';
  context.fillText(badge, 0, -3);
  context.restore();
}

/** Into a context that is already in the picture's coordinates. */
export function paintPieces(context: CanvasRenderingContext2D, pieces: Piece[], looks: Looks, scale: number): void {
  const badges: [Piece, string][] = [];
  context.lineJoin = 'bevel';
  for (const piece of pieces) {
    const look = looks(piece);
    paintPiece(context, pathOf(piece.outline, scale), look, 1 / scale);
    if (look.badge && piece.measurements.length * scale >= LEAST_FOR_BADGE) badges.push([piece, look.badge]);
  }
  Object.assign(context, { font: `600 11px ${FONTS}`, textAlign: 'center', textBaseline: 'alphabetic' });
  for (const [piece, badge] of badges) paintBadge(context, piece, badge, scale);
}
