import { EventEmitter, once } from 'node:events';
import { LabError } from '../../../shared/errors.ts';
import { type Frame, type FrameRequest, now } from './camera.ts';
import type { RawImage } from './rawImage.ts';

/** Holds a stream's newest frame alone, so that a slow reader skips frames and never falls behind. */
export class LatestFrame {
  /** How long before its arrival a frame's exposure may have begun. */
  latencyMs = 0;
  readonly #name: string;
  readonly #patienceMs: number;
  readonly #changes = new EventEmitter();
  #frame: Frame | undefined;
  #failure: Error | undefined;

  constructor(name: string, patienceMs = 5000) {
    this.#name = name;
    this.#patienceMs = patienceMs;
  }

  put(raw: RawImage, sequence: number, time = now()): void {
    this.#frame = { raw, sequence, time };
    this.#changes.emit('change');
  }

  /** Ends the stream. The first reason given is the one that readers get. */
  fail(error: Error): void {
    this.#failure ??= error;
    this.#changes.emit('change');
  }

  async take({ after = -Infinity, signal }: FrameRequest = {}): Promise<Frame> {
    for (;;) {
      signal?.throwIfAborted();
      if (this.#failure) throw this.#failure;
      const frame = this.#frame;
      if (frame && frame.time - this.latencyMs >= after) {
        this.#frame = undefined;
        return frame;
      }
      const silence = setTimeout(() => this.fail(this.#silent()), this.#patienceMs + this.latencyMs);
      await once(this.#changes, 'change', { signal }).finally(() => clearTimeout(silence));
    }
  }

  #silent(): LabError {
    return new LabError(
      `${this.#name} sends no pictures. Check its cable and power, and that no other program is using it.`,
      `${this.#name} 没有传来图像。请检查线缆和电源，并确认没有其他程序占用相机。`,
    );
  }
}
