import { type Box, boundsOf, type Size } from '../../../shared/geometry/outline.ts';
import { type Looks, paintPieces, sameLook } from './paint.ts';
import { type Piece, Pieces } from './pieces.ts';
import { type Viewport, visibleBox } from './viewport.ts';

/** Up to this many outlines are painted afresh in every frame. */
const FEW = 60;
/** Screenfuls painted beyond each edge, for a pan to reveal. */
const SPARE = 0.5;
/** How far a piece's line and badge can reach beyond it, in screen pixels. */
const BLEED = 14;

function holds(outer: Box, inner: Box): boolean {
  const slack = 1e-6;
  return (
    inner.x >= outer.x &&
    inner.y >= outer.y &&
    inner.x + inner.width <= outer.x + outer.width + slack &&
    inner.y + inner.height <= outer.y + outer.height + slack
  );
}

/**
 * The outlines that no gesture is changing. A crowd of them is painted once onto a sheet, which a pan moves and a zoom
 * stretches; it is painted sharp again when the view comes to rest.
 */
export class SettledOutlines {
  #pieces = new Pieces([]);
  #looks: Looks = () => ({});
  readonly #sheet = document.createElement('canvas');
  #painted: { box: Box; scale: number } | undefined;

  show(pieces: Pieces, looks: Looks): void {
    const changed =
      pieces === this.#pieces && pieces.all.filter((piece) => !sameLook(looks(piece), this.#looks(piece)));
    [this.#pieces, this.#looks] = [pieces, looks];
    if (changed && changed.length <= FEW) for (const piece of changed) this.#touchUp(piece);
    else this.#painted = undefined;
  }

  draw(context: CanvasRenderingContext2D, view: Viewport, screen: Size, picture: Size): void {
    const visible = visibleBox(view, screen, picture);
    const pieces = this.#pieces.near(visible);
    if (pieces.length <= FEW) {
      paintPieces(context, pieces, this.#looks, view.scale);
      return;
    }

    if (!this.#painted || !holds(this.#painted.box, visible)) {
      this.#painted = this.#paint(visibleBox(view, screen, picture, SPARE), view.scale);
    }
    const { box, scale } = this.#painted;
    const density = scale * devicePixelRatio;
    context.imageSmoothingEnabled = false;
    context.drawImage(this.#sheet, box.x, box.y, this.#sheet.width / density, this.#sheet.height / density);
  }

  rest({ scale }: Viewport): void {
    if (this.#painted?.scale !== scale) this.#painted = undefined;
  }

  /** Paints the sheet again around one piece, so that a click in a crowd answers at once. */
  #touchUp({ outline }: Piece): void {
    if (!this.#painted) return;
    const { box, scale } = this.#painted;
    const density = scale * devicePixelRatio;
    const [{ x, y, width, height }, bleed] = [boundsOf(outline), BLEED / scale];
    // Along whole pixels of the sheet, or a seam would show.
    const snapped = (length: number): number => Math.round(length * density) / density;
    const patch = {
      x: box.x + snapped(x - bleed - box.x),
      y: box.y + snapped(y - bleed - box.y),
      width: snapped(width + 2 * bleed),
      height: snapped(height + 2 * bleed),
    };
    const context = this.#sheet.getContext('2d') as CanvasRenderingContext2D;
    context.save();
    context.beginPath();
    context.rect(patch.x, patch.y, patch.width, patch.height);
    context.clip();
    context.clearRect(patch.x, patch.y, patch.width, patch.height);
    paintPieces(context, this.#pieces.near(patch, bleed), this.#looks, scale);
    context.restore();
  }

  #paint(box: Box, scale: number): { box: Box; scale: number } {
    const density = scale * devicePixelRatio;
    this.#sheet.width = Math.max(1, Math.ceil(box.width * density));
    this.#sheet.height = Math.max(1, Math.ceil(box.height * density));
    const context = this.#sheet.getContext('2d') as CanvasRenderingContext2D;
    context.setTransform(density, 0, 0, density, -box.x * density, -box.y * density);
    paintPieces(context, this.#pieces.near(box), this.#looks, scale);
    return { box, scale };
  }
}
