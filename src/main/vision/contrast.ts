/** Added to each channel of a ground to give the direction of its shadows, which are deeper in hue than it is. */
const LIFT = 100;
/** Shadows and glare change little but brightness, so that counts for less than a change of colour. */
const DARKER_DISCOUNT = 1 - 0.2 ** 2;
const LIGHTER_DISCOUNT = 1 - 0.4 ** 2;

/** Colours that others are compared with. Four numbers each: red, green, blue, and what `prepareGround` adds. */
export type Grounds = Float32Array;

export function prepareGround(grounds: Grounds, at: number): void {
  grounds[at + 3] = 1 / ((grounds[at] + LIFT) ** 2 + (grounds[at + 1] + LIFT) ** 2 + (grounds[at + 2] + LIFT) ** 2);
}

/** How much a colour differs from the ground at offset `at`, in grey levels, squared. */
export function squaredContrast(grounds: Grounds, at: number, red: number, green: number, blue: number): number {
  const groundRed = grounds[at];
  const groundGreen = grounds[at + 1];
  const groundBlue = grounds[at + 2];
  const dr = red - groundRed;
  const dg = green - groundGreen;
  const db = blue - groundBlue;
  const lighter = dr * (groundRed + LIFT) + dg * (groundGreen + LIFT) + db * (groundBlue + LIFT);
  const discount = lighter < 0 ? DARKER_DISCOUNT : LIGHTER_DISCOUNT;
  return dr * dr + dg * dg + db * db - discount * lighter * lighter * grounds[at + 3];
}

export const medianOf = (values: number[]): number => new Float32Array(values).sort()[values.length >> 1];

/** One ground: the median of each channel over the colours that start at `offsets`. */
export function medianColour(colours: ArrayLike<number>, offsets: number[]): Grounds {
  const ground = new Float32Array(4);
  for (let channel = 0; channel < 3; channel++) ground[channel] = medianOf(offsets.map((at) => colours[at + channel]));
  prepareGround(ground, 0);
  return ground;
}
