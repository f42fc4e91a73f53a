import type { Foreground } from './foreground.ts';
import { type Region, regionOfRuns } from './region.ts';
import { latticeStart } from './threshold.ts';

/** Seeds are then at most six pixels apart, so a large `minArea` loses no long, thin stalk. */
const MAX_SPACING = 32;

/** Grows connected regions from seeds, run by run, and gives no pixel twice. */
export class Flood {
  readonly #foreground: Foreground;
  /** For each row, its first run so far, as an offset in `#runs`; 0 for none. */
  readonly #firstRuns: Int32Array;
  /** Four numbers a run: row, start, end, and the offset of the next run to its right. */
  #runs = new Int32Array(1 << 14);
  #length = 4;

  constructor(foreground: Foreground) {
    this.#foreground = foreground;
    this.#firstRuns = new Int32Array(foreground.height);
  }

  /** The regions of at least `minArea` pixels. Seeds lie on a lattice that puts about four in the smallest. */
  blobs(minArea: number): Region[] {
    const spacing = Math.min(MAX_SPACING, Math.ceil(minArea / 4));
    const { width, height } = this.#foreground;
    const regions: Region[] = [];
    for (let y = 0; y < height; y++) {
      for (let x = latticeStart(y, spacing); x < width; x += spacing) {
        x = this.#nextSeed(y, x, spacing);
        if (x < width) regions.push(this.from(x, y));
      }
    }
    return regions.filter(({ area }) => area >= minArea);
  }

  /** The region that holds a pixel; empty if that is background or already given. */
  from(x: number, y: number): Region {
    const { width, height } = this.#foreground;
    const first = this.#length;
    this.#claim(y, x, x + 1);
    for (let run = first; run < this.#length; run += 4) {
      const row = this.#runs[run];
      const start = Math.max(0, this.#runs[run + 1] - 1);
      const end = Math.min(width, this.#runs[run + 2] + 1);
      if (row > 0) this.#claim(row - 1, start, end);
      if (row + 1 < height) this.#claim(row + 1, start, end);
    }
    return this.#regionSince(first);
  }

  #nextSeed(y: number, from: number, spacing: number): number {
    const { width, scoreAt, limit } = this.#foreground;
    const runs = this.#runs;
    let x = from;
    for (let run = this.#firstRuns[y]; x < width; x += spacing) {
      while (run !== 0 && runs[run + 2] <= x) run = runs[run + 3];
      if ((run === 0 || x < runs[run + 1]) && scoreAt(x, y) > limit) break;
    }
    return x;
  }

  /** Adds the new runs of a row that reach into the columns from `from` up to `to`. */
  #claim(y: number, from: number, to: number): void {
    const { width, scoreAt, limit } = this.#foreground;
    let before = 0;
    let after = this.#firstRuns[y];
    for (let x = from; x < to; x++) {
      while (after !== 0 && this.#runs[after + 1] <= x + 1) {
        x = Math.max(x, this.#runs[after + 2] + 1);
        before = after;
        after = this.#runs[after + 3];
      }
      if (x >= to || scoreAt(x, y) <= limit) continue;
      let start = x;
      if (x === from) while (start > 0 && scoreAt(start - 1, y) > limit) start--;
      do x++;
      while (x < width && scoreAt(x, y) > limit);
      const run = this.#add(y, start, x, after);
      if (before === 0) this.#firstRuns[y] = run;
      else this.#runs[before + 3] = run;
      before = run;
    }
  }

  #add(y: number, start: number, end: number, next: number): number {
    const run = this.#length;
    if (run === this.#runs.length) this.#runs = new Int32Array(this.#runs.buffer.transfer(run * 8));
    this.#runs[run] = y;
    this.#runs[run + 1] = start;
    this.#runs[run + 2] = end;
    this.#runs[run + 3] = next;
    this.#length += 4;
    return run;
  }

  /** The runs from `first` on, which belong to one region, in reading order. */
  #regionSince(first: number): Region {
    const runs = this.#runs;
    const ordered = new Int32Array(((this.#length - first) / 4) * 3);
    let top = runs[first];
    for (let run = first; run < this.#length; run += 4) top = Math.min(top, runs[run]);
    for (let y = top, at = 0; at < ordered.length; y++) {
      for (let run = this.#firstRuns[y]; run !== 0; run = runs[run + 3]) {
        if (run < first) continue;
        ordered[at++] = y;
        ordered[at++] = runs[run + 1];
        ordered[at++] = runs[run + 2];
      }
    }
    return regionOfRuns(ordered);
  }
}
