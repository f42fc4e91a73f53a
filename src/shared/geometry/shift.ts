import type { Outline } from './outline.ts';

export function shiftedOutline(outline: Outline, x: number, y: number): Outline {
  return outline.map((part) => part.map((ring) => ring.map((value, at) => value + (at % 2 ? y : x))));
}
