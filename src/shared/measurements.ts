/** An object's size and shape. Lengths are in pixels and the area in square pixels; the rest are ratios. */
export interface Measurements {
  /** The centroid. */
  x: number;
  y: number;
  area: number;
  perimeter: number;
  /** The long and short side of the minimum-area rectangle. */
  length: number;
  width: number;
  circularity: number;
  diameter: number;
  compactness: number;
  rectangularity: number;
  slenderness: number;
  diagonal: number;
  linearity: number;
}
