import { correctionOf, staleSteps } from '../devices/calibration/calibration.ts';
import type { Shot } from '../devices/shot.ts';
import { siblingModule } from '../installation.ts';
import { Thread } from '../threads.ts';
import type { FrameJob, FrameTasks } from './frameThread.ts';
import type { StationSetup } from './setup.ts';

/** Turns frames into previews and stored pictures on a thread of its own, so that the engine stays free to answer. */
export class FrameProcessor {
  readonly #folder: string;
  readonly #thread = new Thread<FrameTasks>(siblingModule(import.meta.url, 'frameThread'), { awake: true });

  constructor(folder: string) {
    this.#folder = folder;
  }

  /** Takes a live frame's pixels away with it. A calibration that does not fit the shot is left out. */
  async processFrame<Task extends keyof FrameTasks>(
    task: Task,
    setup: StationSetup,
    shot: Shot,
  ): Promise<Awaited<ReturnType<FrameTasks[Task]>>> {
    const { project, settings, calibration } = setup;
    const { subject } = project;
    const fits = staleSteps(calibration, shot.conditions).length === 0;
    const job: FrameJob = {
      frame: shot.frame,
      settings,
      subject,
      segmentation: project.segmentation,
      finder: task === 'print' ? setup.finder : undefined,
      counts: task === 'print' || subject !== 'many' || !setup.finder,
      correction: correctionOf(fits ? calibration : {}, shot.facts.linear, settings.whiteBalance),
      folder: this.#folder,
    };
    // Moved rather than copied. A small frame may lie in Node's shared pool, and a file's is shown again.
    const { data } = shot.frame.raw;
    const transferList = shot.facts.live && data.length > 2 ** 20 ? [data.buffer as ArrayBuffer] : [];
    return this.#thread.run(task, job, transferList);
  }

  close(): Promise<void> {
    return this.#thread.finish();
  }
}
