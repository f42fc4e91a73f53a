import type { Palette } from '@mui/material';
import type { Specimen } from '../../../main/line/specimens.ts';
import { pathOf } from '../../../shared/geometry/outline.ts';
import { mmGone } from '../../../shared/line/motion.ts';
import { AT_VALVES_MS, type Chute, FALL, type FallingPiece, FLOOR_MM, SEEN_MS, VALVES_MM, VIEW } from './chute.ts';

/** A jet stays in sight for this much longer than it blows, or the eye would miss it. */
const AFTERGLOW_MS = 8;
/** A blown piece flies away from the viewer, and is gone after this long. */
const FLIGHT_MS = 36;
const MARK_MM = 4;

const paths = new WeakMap<Specimen, Path2D>();

function shapeOf(specimen: Specimen): Path2D {
  const path = paths.get(specimen) ?? new Path2D(pathOf(specimen.outline));
  paths.set(specimen, path);
  return path;
}

function drawMachine(
  pen: CanvasRenderingContext2D,
  chute: Chute,
  palette: Palette,
  words: [camera: string, valves: string],
): void {
  const { edges, time } = chute;
  pen.fillStyle = palette.action.hover;
  pen.fillRect(0, 0, VIEW.width, VIEW.height);
  pen.fillStyle = palette.divider;
  pen.fillRect(0, VIEW.height / 2, VIEW.width, 0.5);
  for (const edge of edges.slice(0, -1)) pen.fillRect(edge + 0.3, VALVES_MM - 2, edges[1] - 0.6, 4);
  pen.fillStyle = palette.info.main;
  for (const { shot } of chute.pieces) {
    if (!shot || time < shot.fireAt || time > shot.fireAt + shot.pulseMs + AFTERGLOW_MS) continue;
    pen.fillRect(edges[shot.firstValve - 1], VALVES_MM - 4, edges[shot.lastValve] - edges[shot.firstValve - 1], 8);
  }
  pen.fillStyle = palette.text.secondary;
  pen.font = '6px system-ui, sans-serif';
  pen.fillText(words[0], 3, VIEW.height / 2 - 3);
  pen.fillText(words[1], 3, VALVES_MM - 6);
}

function drawPiece(
  pen: CanvasRenderingContext2D,
  { specimen, x, enteredAt, shot, blown }: FallingPiece,
  time: number,
  mark: string,
): void {
  const age = time - enteredAt;
  const near = blown ? 1 - (age - AT_VALVES_MS) / FLIGHT_MS : 1;
  if (near <= 0) return;
  pen.save();
  pen.translate(x, mmGone(FALL, (blown ? AT_VALVES_MS + (age - AT_VALVES_MS) / 4 : age) / 1000));
  pen.scale(near, near);
  pen.fillStyle = specimen.colour;
  pen.fill(shapeOf(specimen), 'evenodd');
  if (shot && age >= SEEN_MS) {
    pen.strokeStyle = mark;
    pen.beginPath();
    pen.arc(0, 0, MARK_MM, 0, 2 * Math.PI);
    pen.stroke();
  }
  pen.restore();
}

/** Fits the chute into the middle of the canvas, at the screen's own resolution. */
export function drawChute(
  canvas: HTMLCanvasElement,
  chute: Chute,
  palette: Palette,
  words: [camera: string, valves: string],
): void {
  const pen = canvas.getContext('2d');
  if (!pen) return;
  const [width, height] = [canvas.clientWidth, canvas.clientHeight].map((side) => Math.round(side * devicePixelRatio));
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  const scale = Math.min(width / VIEW.width, height / FLOOR_MM);
  pen.reset();
  pen.setTransform(scale, 0, 0, scale, (width - scale * VIEW.width) / 2, 0);
  drawMachine(pen, chute, palette, words);
  for (const piece of chute.pieces) drawPiece(pen, piece, chute.time, palette.error.dark);
}
