import Konva from 'konva/lib/Core';
import type { Box, Size } from '../../../shared/geometry/outline.ts';
import { type Overlay, paintDoubts, paintOverlay } from './overlay.ts';
import type { Looks } from './paint.ts';
import { Photo } from './photo.ts';
import type { PieceIndex } from './pieces.ts';
import { SettledOutlines } from './settled.ts';
import { fitted, screenPoint, type Viewport } from './viewport.ts';

type Layer = InstanceType<typeof Konva.Layer>;

const REST_MS = 150;

/** The Konva stage: the picture, the settled outlines and the live gesture, each redrawn only when it changes. */
export class CanvasStage {
  #view: Viewport = { origin: screenPoint(0, 0), scale: 1 };
  /** A fitted picture stays fitted when the window is resized. */
  #fits = true;
  /** Runs while the view is moving, when speed counts for more than sharpness. */
  #motion: ReturnType<typeof setTimeout> | undefined;
  #photo: Photo | undefined;
  #overlay: Overlay = {};
  #doubts: Box[] = [];
  readonly #stage: InstanceType<typeof Konva.Stage>;
  readonly #layers: Record<'photo' | 'settled' | 'live', Layer>;
  readonly #outlines = { pieces: new SettledOutlines(), parts: new SettledOutlines() };
  readonly #observer: ResizeObserver;

  constructor(container: HTMLDivElement) {
    const size = (): Size => ({
      width: Math.max(1, container.clientWidth),
      height: Math.max(1, container.clientHeight),
    });
    this.#stage = new Konva.Stage({ container, listening: false, ...size() });
    this.#layers = {
      photo: this.#addLayer((context, photo) => photo.draw(context, this.#view.scale, this.#motion !== undefined)),
      settled: this.#addLayer((context, photo) => {
        for (const outlines of Object.values(this.#outlines))
          outlines.draw(context, this.#view, this.screen, photo, this.#motion !== undefined);
      }),
      live: this.#addLayer((context) => {
        paintDoubts(context, this.#doubts, this.#view.scale);
        paintOverlay(context, this.#overlay, this.#view.scale);
      }),
    };
    this.#observer = new ResizeObserver(() => {
      this.#stage.size(size());
      if (this.#fits) this.fit();
    });
    this.#observer.observe(container);
  }

  get screen(): Size {
    return this.#stage.size();
  }

  get view(): Viewport {
    return this.#view;
  }

  set view(view: Viewport) {
    this.#view = view;
    this.#fits = false;
    clearTimeout(this.#motion);
    this.#motion = setTimeout(() => this.#rest(), REST_MS);
    this.#stage.batchDraw();
  }

  fit(): void {
    if (this.#photo) this.#view = fitted(this.#photo, this.screen);
    this.#fits = true;
    this.#rest();
  }

  showPicture(capture: Size & { hash: string }): void {
    if (capture.hash === this.#photo?.hash) return;
    this.#photo?.close();
    this.#photo = new Photo(capture, () => this.#layers.photo.batchDraw());
    this.fit();
  }

  showOutlines(pieces: PieceIndex, looks: Looks, of: 'pieces' | 'parts' = 'pieces'): void {
    this.#outlines[of].show(pieces, looks);
    this.#layers.settled.batchDraw();
  }

  showSketch(overlay: Overlay): void {
    this.#overlay = overlay;
    this.#layers.live.batchDraw();
  }

  showDoubts(boxes: Box[]): void {
    this.#doubts = boxes;
    this.#layers.live.batchDraw();
  }

  /** For the eye only: 1 leaves the picture as it is. */
  adjust(brightness: number, contrast: number): void {
    const { style } = this.#layers.photo.getNativeCanvasElement();
    style.filter = brightness === 1 && contrast === 1 ? '' : `brightness(${brightness}) contrast(${contrast})`;
  }

  close(): void {
    clearTimeout(this.#motion);
    this.#observer.disconnect();
    this.#stage.destroy();
    this.#photo?.close();
    this.#photo = undefined;
  }

  #rest(): void {
    clearTimeout(this.#motion);
    this.#motion = undefined;
    this.#stage.batchDraw();
  }

  /** One node a layer, which paints in the picture's coordinates. */
  #addLayer(paint: (context: CanvasRenderingContext2D, photo: Photo) => void): Layer {
    const sceneFunc = ({ _context: context }: { _context: CanvasRenderingContext2D }): void => {
      const { origin, scale } = this.#view;
      context.transform(scale, 0, 0, scale, origin.x, origin.y);
      if (this.#photo) paint(context, this.#photo);
    };
    const layer = new Konva.Layer({ listening: false });
    this.#stage.add(layer.add(new Konva.Shape({ sceneFunc })));
    return layer;
  }
}
