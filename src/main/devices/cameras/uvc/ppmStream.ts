import type { RawImage } from '../rawImage.ts';

const HEADER = /^P6\n(\d+) (\d+)\n255\n$/;

/** Cuts a stream of PPM pictures into frames. The result takes the stream's bytes, in pieces of any size. */
export function ppmReader(onFrame: (raw: RawImage) => void): (bytes: Uint8Array) => void {
  let [header, filled] = ['', 0];
  let frame: RawImage | undefined;
  return (bytes) => {
    for (let at = 0; at < bytes.length; ) {
      if (!frame) {
        header += String.fromCharCode(bytes[at++]);
        const [width, height] = HEADER.exec(header)?.slice(1).map(Number) ?? [];
        if (width) frame = { format: 'RGB8', width, height, data: Buffer.allocUnsafeSlow(width * height * 3) };
        continue;
      }
      const part = bytes.subarray(at, at + frame.data.length - filled);
      frame.data.set(part, filled);
      at += part.length;
      filled += part.length;
      if (filled < frame.data.length) continue;
      onFrame(frame);
      [header, filled, frame] = ['', 0, undefined];
    }
  };
}
