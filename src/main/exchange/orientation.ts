import sharp from 'sharp';

/** The EXIF orientation, from 1 (stored upright) to 8, of a picture that `inspectPicture` accepts. */
export async function orientationOf(bytes: Uint8Array): Promise<number> {
  const isBmp = bytes[0] === 0x42;
  return isBmp ? 1 : ((await sharp(bytes, { limitInputPixels: false }).metadata()).orientation ?? 1);
}
