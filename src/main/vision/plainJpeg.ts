const [BASELINE, FIRST_RESTART, LAST_RESTART, END, SCAN] = [0xc0, 0xd0, 0xd7, 0xd9, 0xda];
/** Applications' segments and comments, which have no part in decoding, begin here. */
const FIRST_REMARK = 0xe0;

function runsToEnd(bytes: Buffer, start: number): boolean {
  for (let at = bytes.indexOf(0xff, start); at >= 0; at = bytes.indexOf(0xff, at + 2)) {
    const marker = bytes[at + 1];
    if (marker !== 0 && !(marker >= FIRST_RESTART && marker <= LAST_RESTART)) return marker === END;
  }
  return false;
}

/**
 * The tables and headers of a JPEG that is one baseline scan, running to the end marker (ITU-T T.81, annex B). A decoder
 * that accepts these cannot fail in the scan: its bits carry no check, and any of them decode to some pixels.
 */
export function tablesOfWholeScan(bytes: Buffer): string | undefined {
  let [tables, baseline] = ['', false];
  for (let at = 2; at + 4 <= bytes.length && bytes[at] === 0xff; ) {
    const [marker, end] = [bytes[at + 1], at + 2 + bytes.readUInt16BE(at + 2)];
    if (marker === 0xff || marker === 0) return undefined;
    if (marker < FIRST_REMARK) tables += bytes.toString('latin1', at, end);
    if (marker === SCAN) return baseline && runsToEnd(bytes, end) ? tables : undefined;
    baseline ||= marker === BASELINE;
    at = end;
  }
  return undefined;
}
