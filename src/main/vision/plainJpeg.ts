const [BASELINE, FIRST_RESTART, LAST_RESTART, END, SCAN] = [0xc0, 0xd0, 0xd7, 0xd9, 0xda];

/** Where the first scan's header begins, if the frame before it is a baseline one. */
function baselineScanIn(bytes: Buffer): number | undefined {
  let baseline = false;
  for (let at = 2; at + 4 <= bytes.length && bytes[at] === 0xff; at += 2 + bytes.readUInt16BE(at + 2)) {
    if (bytes[at + 1] === SCAN) return baseline ? at + 2 : undefined;
    baseline ||= bytes[at + 1] === BASELINE;
  }
  return undefined;
}

/**
 * Whether a JPEG is one baseline scan that runs to the end marker (ITU-T T.81, annex B). A decoder that has begun such
 * a scan cannot fail in it: the bits carry no check, and any of them decode to some pixels.
 */
export function isOneWholeScan(bytes: Buffer): boolean {
  const scan = baselineScanIn(bytes);
  if (scan === undefined) return false;
  for (let at = bytes.indexOf(0xff, scan + bytes.readUInt16BE(scan)); at >= 0; at = bytes.indexOf(0xff, at + 2)) {
    const marker = bytes[at + 1];
    if (marker !== 0 && !(marker >= FIRST_RESTART && marker <= LAST_RESTART)) return marker === END;
  }
  return false;
}
