import { convertLabToRgb, differenceCiede2000, modeLab65, modeRgb, type Rgb, useMode as register } from 'culori/fn';

register(modeRgb);
register(modeLab65);

/** CIELAB under D50 that X-Rite publishes for the ColorChecker Classic made since November 2014, row by row. */
// biome-ignore format: one line a row of the chart
const PATCHES = [
  [37.54, 14.37, 14.92], [64.66, 19.27, 17.5], [49.32, -3.82, -22.54], [43.46, -12.74, 22.72], [54.94, 9.61, -24.79], [70.48, -32.26, -0.37],
  [62.73, 35.83, 56.5], [39.43, 10.75, -45.17], [50.57, 48.64, 16.67], [30.1, 22.54, -20.87], [71.77, -24.13, 58.19], [71.51, 18.24, 67.37],
  [28.37, 15.42, -49.8], [54.38, -39.72, 32.27], [42.43, 51.05, 28.62], [81.8, 2.67, 80.41], [50.63, 51.28, -14.12], [49.57, -29.71, -28.32],
  [95.19, -1.03, 2.93], [81.29, -0.57, 0.44], [66.89, -0.75, -0.06], [50.76, -0.13, 0.14], [35.63, -0.46, -0.48], [20.64, 0.07, -0.46],
];

export function clampByte(value: number): number {
  return Math.max(0, Math.min(255, value));
}

/** The patches in sRGB, 0 to 255. Cyan lies just outside sRGB, and stands at its edge. */
export const CHART_COLOURS: number[][] = PATCHES.map(([l, a, b]) => {
  const colour = convertLabToRgb({ l, a, b });
  return [colour.r, colour.g, colour.b].map((share) => clampByte(255 * share));
});

const difference = differenceCiede2000();
const asRgb = ([red, green, blue]: number[]): Rgb => ({ mode: 'rgb', r: red / 255, g: green / 255, b: blue / 255 });

/** CIEDE2000 between two sRGB colours of 0 to 255. */
export function deltaE(one: number[], other: number[]): number {
  return difference(asRgb(one), asRgb(other));
}
