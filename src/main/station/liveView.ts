import { explain } from '../../shared/errors.ts';
import type { StationSettings } from '../../shared/station.ts';
import { UNWATCHED } from '../../shared/task.ts';
import type { Text } from '../../shared/text.ts';
import type { Door } from '../devices/boxes/darkBox.ts';
import { type Conditions, type StepName, staleSteps } from '../devices/calibration/calibration.ts';
import type { CameraFacts } from '../devices/cameras/camera.ts';
import { UnreadableFile } from '../devices/cameras/faults.ts';
import type { BoxState, Shot } from '../devices/rig.ts';
import type { Target } from '../devices/simulated/targets.ts';
import type { Context, EngineContext } from '../workspace/operation.ts';
import { capture, keepShot, stageSample } from './capture.ts';
import type { View } from './develop.ts';
import type { Order } from './filing.ts';
import { pinSettings } from './profiles.ts';
import { type Setup, setupOf } from './setup.ts';
import { type Bay, Station } from './station.ts';

export interface Glance extends Partial<BoxState> {
  resting: boolean;
  busy: boolean;
  /** Absent while a watched folder has nothing new, and when the camera fails. */
  view?: View;
  camera?: CameraFacts;
  conditions?: Conditions;
  stale?: StepName[];
  grams?: number | null;
  /** Of the devices, now. */
  faults: Text[];
}

export interface GlanceRequest {
  order: Order;
  /** Set while the operator calibrates, when neither the door nor a file may make a capture. */
  target: Target | null;
}

const FILE_WAIT_MS = 400;

/**
 * The station as the Capture screen sees it. The screen asks for a glance when it has shown the last one, so frames are
 * dropped and never queued. The door and the watched folder are attended to only then, with the lot that the screen shows.
 */
export class LiveView {
  readonly station: Station;
  readonly #emit: EngineContext['emit'];
  #door: Door | null = null;

  constructor({ workspace, emit }: EngineContext) {
    this.station = new Station(workspace.folder);
    this.#emit = emit;
  }

  async glance(context: Context, { order, target }: GlanceRequest): Promise<Glance> {
    const { station } = this;
    const glance: Glance = { resting: station.resting, busy: station.busy, faults: [] };
    if (station.resting) return glance;
    const setup = setupOf(context.workspace, order.projectId);
    const note = (error: unknown): undefined => void (station.resting || glance.faults.push(explain(error)));
    const bay = await station.bay(setup.settings).catch(note);
    if (!bay) return glance;
    if (!station.busy) {
      stageSample(bay, setup.project, order.classId);
      bay.rig.bench.target = target;
    }
    const armed = target ? null : order;
    const [box] = await Promise.all([
      bay.rig.light(setup.settings).catch(note),
      this.#look(context, bay, setup, armed, glance).catch(note),
    ]);
    if (box) this.#attendDoor(context, setup, glance.camera?.live ? armed : null, box.door);
    return { ...glance, ...box, busy: station.busy, grams: bay.grams };
  }

  /** A screen has opened. A door that closed while nobody was looking makes no capture. */
  wake(settings: StationSettings): void {
    this.#door = null;
    this.station.wake(settings);
  }

  close(): Promise<void> {
    return this.station.rest();
  }

  async #look(context: Context, bay: Bay, setup: Setup, armed: Order | null, glance: Glance): Promise<void> {
    const { settings } = setup;
    glance.camera = await bay.rig.facts(settings);
    if (glance.camera.live) bay.onScreen = undefined;
    const shot = glance.camera.live ? await bay.rig.look(settings) : await this.#nextFile(context, bay, setup, armed);
    if (!shot) return;
    glance.conditions = shot.conditions;
    glance.stale = staleSteps(setup.calibration, shot.conditions);
    if (setup.profile && pinSettings(context.workspace, setup.profile, shot.conditions)) this.#emit('changed');
    glance.view = await bay.darkroom.develop('view', setup, shot);
  }

  async #nextFile(context: Context, bay: Bay, setup: Setup, armed: Order | null): Promise<Shot | undefined> {
    this.station.wake(setup.settings);
    bay.onScreen = armed ? undefined : (bay.onScreen ?? {});
    const signal = AbortSignal.timeout(FILE_WAIT_MS);
    const shot = await bay.rig.look(setup.settings, { signal }).catch((error) => {
      if (error instanceof UnreadableFile) this.#emit('station.missed', error.text);
      else if (!signal.aborted) throw error;
    });
    if (!shot) return undefined;
    if (armed)
      await this.#announce(this.station.work(setup.settings, () => keepShot(context, bay, setup, armed, shot)));
    else bay.onScreen = { shot };
    return shot;
  }

  #attendDoor(context: Context, setup: Setup, armed: Order | null, door: Door | null): void {
    const was = this.#door;
    this.#door = door;
    if (door === was || this.station.resting) return;
    this.station.wake(setup.settings);
    const closed = was === 'open' && door === 'closed';
    if (!closed || !armed || !setup.settings.captureOnDoor || this.station.busy) return;
    void this.#announce(this.station.work(setup.settings, (bay) => capture(context, bay, setup, armed, UNWATCHED)));
  }

  /** Nobody waits for a capture that the door or a file began, so the windows are told how it ended. */
  async #announce(capturing: Promise<unknown>): Promise<void> {
    await capturing.then(
      () => this.#emit('changed'),
      (error) => this.#emit('station.missed', explain(error)),
    );
  }
}
