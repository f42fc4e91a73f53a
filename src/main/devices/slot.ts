import pLimit from 'p-limit';
import { LabError } from '../../shared/errors.ts';

interface Device {
  close(): Promise<void>;
}

export function switchedOff(): LabError {
  return new LabError('The station was switched off. Try again.', '工位已关闭。请重试。');
}

/**
 * Holds one device, opened when first needed. A device that fails is let go and opened afresh for the next use,
 * which is how an unplugged cable or a crashed driver is survived.
 */
export class Slot<Choice, Held extends Device | null> {
  readonly #open: (choice: Choice) => Promise<Held>;
  readonly #survives: (error: unknown) => boolean;
  readonly #turn = pLimit(1);
  #held: { key: string; device: Held } | undefined;
  #closed = false;

  /** @param survives Which failures leave the device in order. */
  constructor(open: (choice: Choice) => Promise<Held>, survives: (error: unknown) => boolean = () => false) {
    this.#open = open;
    this.#survives = survives;
  }

  /** Uses are taken in turn. A different choice replaces the device. */
  use<Result>(choice: Choice, work: (device: Held) => Promise<Result>): Promise<Result> {
    return this.#turn(async () => {
      if (this.#closed) throw switchedOff();
      const key = JSON.stringify(choice);
      if (this.#held?.key !== key) await this.#letGo();
      this.#held ??= { key, device: await this.#open(choice) };
      try {
        return await work(this.#held.device);
      } catch (error) {
        if (!this.#survives(error)) await this.#letGo();
        throw error;
      }
    });
  }

  close(): Promise<void> {
    this.#closed = true;
    return this.#turn(() => this.#letGo());
  }

  async #letGo(): Promise<void> {
    const device = this.#held?.device;
    this.#held = undefined;
    // A device that is gone cannot be closed, and its loss has been told already.
    await device?.close().catch(() => {});
  }
}
