/** Light from an sRGB value, both 0 to 1 (IEC 61966-2-1). */
export function linearOf(encoded: number): number {
  return encoded <= 0.04045 ? encoded / 12.92 : ((encoded + 0.055) / 1.055) ** 2.4;
}

export function encodedOf(light: number): number {
  return light <= 0.0031308 ? light * 12.92 : 1.055 * light ** (1 / 2.4) - 0.055;
}

/** Light for each byte. */
export const LIGHT_OF_BYTE = Float32Array.from({ length: 256 }, (_, byte) => linearOf(byte / 255));

/** Steps of light in BYTE_OF_LIGHT: enough to reach every byte, even near black. */
export const LIGHT_STEPS = 16383;
export const BYTE_OF_LIGHT = Uint8Array.from({ length: LIGHT_STEPS + 1 }, (_, step) =>
  Math.round(255 * encodedOf(step / LIGHT_STEPS)),
);
