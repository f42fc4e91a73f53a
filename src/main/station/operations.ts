import { z } from 'zod';
import { idSchema, nothing, ofProject } from '../../shared/schemas.ts';
import { stationSettingsSchema } from '../../shared/station.ts';
import { type Task, UNWATCHED } from '../../shared/task.ts';
import { command, type EngineContext, query, type Service } from '../workspace/operation.ts';
import { capture } from './capture.ts';
import { captureRequestSchema, lotOf, nextPortion, stationCaptures } from './filing.ts';
import { LiveView } from './liveView.ts';
import { profileOperations } from './profileOperations.ts';
import { assertUnlocked, changeProfile, requireProfile } from './profiles.ts';
import { type StationSetup, setupOf } from './setup.ts';
import type { OpenDevices } from './station.ts';
import { stepSchema, targetOf } from './steps.ts';

const RECENT = 30;

const openLiveView = (context: EngineContext): LiveView => new LiveView(context);

function watchPlugs({ emit }: EngineContext): Service {
  const watching = import('../devices/usb.ts')
    .then(({ watchUsb }) => watchUsb((change) => emit('usb', change)))
    .catch(() => undefined);
  return { close: async () => (await watching)?.() };
}

/** Runs the operator's work in its turn, with the setup as it is by then. A script's context can report and cancel. */
function atStation<Result>(
  context: EngineContext,
  { projectId, camera }: { projectId: number; camera?: string },
  work: (devices: OpenDevices, setup: StationSetup, task: Task) => Promise<Result>,
): Promise<Result> {
  const setup = (): StationSetup => setupOf(context.workspace, projectId, camera);
  const liveView = context.service(openLiveView);
  if (context.windowId) liveView.hold(context, projectId);
  return liveView.station.work(setup().settings, (devices) => work(devices, setup(), { ...UNWATCHED, ...context }));
}

export const stationOperations = {
  ...profileOperations,

  'devices.list': query('staff at host', z.object({ search: z.boolean().default(false) }), async (context, input) => {
    context.service(watchPlugs);
    return (await import('../devices/listing.ts')).listDevices(input);
  }),

  'station.poll': query(
    'staff at host',
    z.object({ order: captureRequestSchema, step: stepSchema.nullable().default(null) }),
    (context, { order, step }) =>
      context.service(openLiveView).poll(context, { order, target: step && targetOf(step) }),
  ),

  'station.recent': query('staff at host', ofProject, ({ workspace }, { projectId }) =>
    stationCaptures(workspace, projectId, RECENT),
  ),

  /** The lot as it is called now, or null if it is still to be made, and the number of its next portion. */
  'station.next': query('staff', captureRequestSchema, ({ workspace }, order) => {
    const lot = lotOf(workspace, order) ?? null;
    const newLot = !lot && order.lot !== null;
    return { lot, newLot, portion: newLot ? 1 : nextPortion(workspace, order.projectId, lot?.id ?? null) };
  }),

  /** A watched folder's waiting file, or all of them if none is named. */
  'station.release': command(
    'staff at host',
    z.object({
      order: captureRequestSchema,
      name: z.string().nullable().default(null),
      action: z.enum(['capture', 'captureAsItIs', 'ignore']),
    }),
    (context, { order, ...wish }) => context.service(openLiveView).release(context, order, wish),
  ),

  'station.capture': command(
    'staff at host',
    captureRequestSchema.extend({ camera: stationSettingsSchema.shape.camera.optional() }),
    (context, order) =>
      atStation(context, order, (devices, setup, task) => capture(context, devices, setup, order, task)),
  ),

  'station.predict': query('staff at host', z.object({ captureId: idSchema }), async (context, { captureId }) =>
    context.service((await import('./predict.ts')).openPredictor).predict(captureId),
  ),

  /** Holds the weight for the next capture, for a scale that stands outside the box. */
  'station.weigh': command('staff at host', ofProject, (context, input) =>
    atStation(context, input, async (devices, { settings }) => {
      devices.grams = await devices.rig.withScale(settings, (scale) => scale.weigh());
      return devices.grams;
    }),
  ),

  'station.tare': command('staff at host', ofProject, (context, input) =>
    atStation(context, input, async (devices, { settings }) => {
      devices.grams = null;
      await devices.rig.withScale(settings, (scale) => scale.tare());
    }),
  ),

  'station.calibrate': command('staff at host', ofProject.extend({ step: stepSchema }), (context, input) =>
    atStation(context, input, async (devices, setup, task) =>
      (await import('./calibrate.ts')).calibrate(context, devices, setup, input.step, task),
    ),
  ),

  'station.tune': command(
    'staff at host',
    ofProject.extend({ what: z.enum(['exposure', 'whiteBalance']) }),
    (context, input) =>
      atStation(context, input, async ({ rig }, setup, task) => {
        assertUnlocked(context.workspace, requireProfile(context.workspace, input.projectId));
        const changes = await (await import('./calibrate.ts')).tune(rig, setup, input.what, task);
        changeProfile(context.workspace, input.projectId, changes);
        return changes;
      }),
  ),

  'station.wake': command(
    'staff at host',
    ofProject.extend({ insists: z.boolean().default(false) }),
    (context, { projectId, insists }) => context.service(openLiveView).wake(context, projectId, insists),
  ),

  'station.leave': query('staff at host', nothing, (context) => context.service(openLiveView).leave(context)),

  'station.rest': command('staff at host', nothing, (context) => context.service(openLiveView).station.rest()),

  'station.moveSimulatedDoor': command(
    'staff at host',
    ofProject.extend({ open: z.boolean() }),
    async (context, { projectId, open }) => {
      const { rig } = await context
        .service(openLiveView)
        .station.devices(setupOf(context.workspace, projectId).settings);
      rig.bench.doorOpen = open;
    },
  ),
};
