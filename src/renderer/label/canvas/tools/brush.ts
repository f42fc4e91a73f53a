import type { ImagePoint } from '../viewport.ts';
import { type Pointer, ringOf, type Surface, type Tool } from './tool.ts';

/** In reaches, so the brush keeps its size on screen and zooming in makes it finer. */
const RADIUS = 2;
/** In the picture's pixels. */
const LEAST_RADIUS = 0.75;

/** Paints a part, or with Shift rubs parts out. */
export function brushTool(surface: Surface): Tool {
  let stroke: ImagePoint[] = [];
  let last: Pointer | undefined;
  const radiusOf = ({ reach }: Pointer): number => Math.max(LEAST_RADIUS, RADIUS * reach);
  return {
    down(pointer) {
      [stroke, last] = [[pointer.at], pointer];
    },
    move(pointer) {
      last = pointer;
      if (stroke.length > 0) stroke.push(pointer.at);
    },
    up(pointer) {
      if (stroke.length > 0) surface.paint(stroke, radiusOf(pointer), pointer.adding);
      stroke = [];
    },
    busy: () => stroke.length > 0,
    overlay() {
      if (!last) return {};
      // A canvas draws no ends on a line of no length.
      const tip = { x: last.at.x + 0.01, y: last.at.y };
      return { brush: { line: ringOf([...stroke, last.at, tip]), radius: radiusOf(last) } };
    },
  };
}
