import type { Outline, Point, Ring } from '../../../../shared/geometry/outline.ts';
import type { Prompt } from '../../../../shared/prompt.ts';
import type { Overlay } from '../overlay.ts';
import type { Piece, PieceIndex } from '../pieces.ts';
import type { ImagePoint } from '../viewport.ts';

export interface Pointer {
  at: ImagePoint;
  /** Shift or Ctrl is held. */
  adding: boolean;
  /** How near counts as touching, in the picture's pixels at this zoom. */
  reach: number;
}

/** What a tool can see and do. */
export interface Surface {
  readonly pieces: PieceIndex;
  /** An edit is being saved, and what it makes will then be selected. */
  readonly reshaping: boolean;
  /** The outlining model is stored. */
  readonly hasModel: boolean;
  /** The clicks and box behind the piece `id`, to which further clicks add. */
  prompted?: { id: number; prompt: Prompt };
  selected(): Piece[];
  select(pieces: readonly Piece[]): void;
  draw(outline: Outline): void;
  /** Gives the one selected piece a new outline. */
  reshape(outline: Outline): void;
  pick(point: ImagePoint): void;
  /** Has the model outline a piece, in place of the piece `id` if one is given. */
  outline(prompt: Prompt, id?: number): void;
  cut(pieces: Piece[], stroke: ImagePoint[]): void;
  /** Only while parts are being marked, which then stand in for the pieces. */
  paint(stroke: ImagePoint[], radius: number, erases: boolean): void;
}

/** One tool's state machine. Escape replaces it with a new one. */
export interface Tool {
  down(pointer: Pointer): void;
  move(pointer: Pointer): void;
  up(pointer: Pointer): void;
  /** Enter. */
  finish?(): void;
  /** Backspace. */
  removeVertex?(): void;
  /** In the middle of a gesture. */
  busy(): boolean;
  overlay(): Overlay;
}

export const ringOf = (points: readonly Point[]): Ring => points.flatMap(({ x, y }) => [x, y]);
