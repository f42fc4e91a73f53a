import { join } from 'node:path';
import pLimit from 'p-limit';
import { LabError } from '../../shared/errors.ts';
import type { StationSettings } from '../../shared/station.ts';
import type { Rig } from '../devices/rig.ts';
import type { Shot } from '../devices/shot.ts';
import { switchedOff } from '../devices/slot.ts';
import { lockFile } from '../workspace/engineLock.ts';
import type { FrameProcessor } from './frameProcessor.ts';
import { isAllSimulated } from './setup.ts';

/** What exists only while the station is awake. */
export interface OpenDevices {
  rig: Rig;
  frameProcessor: FrameProcessor;
  /** A weight taken beforehand, for the next capture. */
  grams: number | null;
  /** Set while a screen calibrates from a watched folder: the file that it shows, once one has come. */
  onScreen?: { shot?: Shot };
}

/** Owns a workspace's devices while they are in use, and puts the lamps out and lets go when they are not. */
export class Station {
  readonly #folder: string;
  readonly #turn = pLimit(1);
  #devices: OpenDevices | undefined;
  #unlock: (() => void) | undefined;
  #idle: NodeJS.Timeout | undefined;
  #closing: Promise<unknown> = Promise.resolve();
  #working = 0;
  /** Set by idleness or by the operator. Looking at the screen does not end it; doing something does. */
  resting = false;

  constructor(folder: string) {
    this.#folder = folder;
  }

  get busy(): boolean {
    return this.#working > 0;
  }

  /** The devices, for a look that does not count as activity. */
  async devices(settings: StationSettings): Promise<OpenDevices> {
    const [{ Rig }, { FrameProcessor }] = await Promise.all([
      import('../devices/rig.ts'),
      import('./frameProcessor.ts'),
      this.#closing,
    ]);
    if (this.resting) throw switchedOff();
    if (!isAllSimulated(settings)) this.#unlock ??= this.#claim();
    if (!this.#devices) this.wake(settings);
    this.#devices ??= { rig: new Rig(), frameProcessor: new FrameProcessor(this.#folder), grams: null };
    return this.#devices;
  }

  /** Runs one piece of the operator's work after any other. */
  async work<Result>(settings: StationSettings, work: (devices: OpenDevices) => Promise<Result>): Promise<Result> {
    this.#working++;
    this.resting = false;
    try {
      const devices = await this.devices(settings);
      return await this.#turn(() => work(devices));
    } catch (error) {
      // Node's timers wrap the reason of an abort.
      throw Object(error).name === 'AbortError' && Object(error).cause instanceof LabError
        ? Object(error).cause
        : error;
    } finally {
      this.#working--;
      if (this.#devices) this.wake(settings);
    }
  }

  dropWeight(): void {
    if (this.#devices) this.#devices.grams = null;
  }

  /** Starts the wait for idleness afresh. Time spent warming up is not idle. */
  wake({ idleMinutes, warmUpSeconds }: StationSettings): void {
    this.resting = false;
    clearTimeout(this.#idle);
    this.#idle = setTimeout(() => this.busy || this.rest(), idleMinutes * 60_000 + warmUpSeconds * 1000).unref();
  }

  /** Switches off. A picture that is already being stored is finished first; a wait for lamps or a file is not. */
  async rest(): Promise<void> {
    const [devices, unlock] = [this.#devices, this.#unlock];
    [this.#devices, this.#unlock, this.resting] = [undefined, undefined, true];
    clearTimeout(this.#idle);
    this.#closing = Promise.allSettled([
      this.#closing,
      devices?.rig.close(),
      this.#turn(async () => devices?.frameProcessor.close()),
    ]).then(unlock);
    await this.#closing;
  }

  #claim(): () => void {
    const unlock = lockFile(join(this.#folder, 'devices.lock'));
    if (unlock) return unlock;
    throw new LabError(
      'Another LeafLab is using this workspace\'s camera and dark box. Press "Switch off" on its Capture screen, or wait for it to finish.',
      '另一个 LeafLab 正在使用此工作区的相机和暗箱。请在其“采集”页面单击“关闭工位”，或等待其结束。',
    );
  }
}
