/**
 * Coordinates are upright image pixels, and continuous: the top-left pixel covers 0 to 1 on both axes.
 * A ring is x0, y0, x1, y1, …, with the first point not repeated at the end.
 */
export type Ring = number[];

/** An outer ring, then its holes. */
export type Part = Ring[];

export type Outline = Part[];

export interface Size {
  width: number;
  height: number;
}

export interface Point {
  x: number;
  y: number;
}

export interface Box extends Point, Size {}

export function boxOutline({ x, y, width, height }: Box): Outline {
  return [[[x, y, x + width, y, x + width, y + height, x, y + height]]];
}

export function boundsOf(outline: Outline): Box {
  let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity];
  for (const [ring] of outline) {
    for (let i = 0; i < ring.length; i += 2) {
      left = Math.min(left, ring[i]);
      right = Math.max(right, ring[i]);
      top = Math.min(top, ring[i + 1]);
      bottom = Math.max(bottom, ring[i + 1]);
    }
  }
  return { x: left, y: top, width: right - left, height: bottom - top };
}

/** What two overlapping boxes share. */
export function boxWithin(a: Box, b: Box): Box {
  const [x, y] = [Math.max(a.x, b.x), Math.max(a.y, b.y)];
  return {
    x,
    y,
    width: Math.min(a.x + a.width, b.x + b.width) - x,
    height: Math.min(a.y + a.height, b.y + b.height) - y,
  };
}

export function shiftedOutline(outline: Outline, x: number, y: number): Outline {
  return outline.map((part) => part.map((ring) => ring.map((value, at) => value + (at % 2 ? y : x))));
}

/** As SVG draws it. */
export function pathOf(outline: Outline): string {
  return outline
    .flat()
    .map((ring) => `M${ring.join(' ')}Z`)
    .join('');
}
