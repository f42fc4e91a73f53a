import { z } from 'zod';
import { idSchema, nameSchema, nothing, ofProject } from '../../shared/schemas.ts';
import {
  binnedRuns,
  deleteRun,
  fingerprintOf,
  getRun,
  isLargeRun,
  listRuns,
  restoreRun,
  runSamples,
} from '../models/runs.ts';
import { searchSchema } from '../store/findCaptures.ts';
import { limitChoices, scopeOf } from '../store/scope.ts';
import { command, inWorker, job, query } from '../workspace/operation.ts';
import { userPathSchema } from '../workspace/userPath.ts';
import { backboneOperations } from './backbones/operations.ts';
import { confidenceOperations } from './confidence/operations.ts';
import { numericTargets } from './dataset.ts';
import { networkOperations } from './networks/operations.ts';
import { listRunPictures, provenanceOf } from './provenance.ts';
import { requestSchema } from './request.ts';
import { deleteRecipe } from './savedRecipes.ts';

// These bring in every recipe and learner, which most commands never need.
const catalogue = (): Promise<typeof import('./catalogue.ts')> => import('./catalogue.ts');
const training = (): Promise<typeof import('./train.ts')> => import('./train.ts');

const ofRun = z.object({ runId: idSchema });
const order = requestSchema.extend(ofProject.shape);

export const trainingOperations = {
  ...networkOperations,
  ...backboneOperations,
  ...confidenceOperations,

  'recipes.list': query('staff', nothing, async ({ workspace }) => (await catalogue()).listRecipes(workspace)),

  'recipes.parts': query('staff', nothing, async () => (await catalogue()).listParts()),

  /** Changes nothing. It lets a form refuse a setting before a run is ordered. */
  'recipes.check': command('staff', requestSchema, async (_, request) => (await catalogue()).checkedSettings(request)),

  'recipes.save': command(
    'staff',
    z.object({ name: nameSchema, recipe: nameSchema.default('composed'), settings: requestSchema.shape.settings }),
    async ({ workspace }, recipe) => (await catalogue()).saveRecipe(workspace, recipe),
  ),

  'recipes.delete': command('staff', z.object({ name: nameSchema }), ({ workspace }, { name }) =>
    deleteRecipe(workspace, name),
  ),

  'training.targets': query('staff', ofProject, ({ workspace }, { projectId }) => numericTargets(workspace, projectId)),

  'training.limitChoices': query('staff', ofProject, ({ workspace }, { projectId }) =>
    limitChoices(workspace, projectId),
  ),

  /** Changes nothing. It lets a form refuse a limit before a run is ordered. */
  'training.checkLimit': command(
    'staff',
    order.pick({ projectId: true, limit: true }),
    ({ workspace }, { projectId, limit }) => scopeOf(workspace, projectId, limit).limit ?? null,
  ),

  'training.train': job('staff', order, async (context, { projectId, ...request }) => {
    const { train } = await training();
    return { runId: (await train(context, projectId, request)).id };
  }),

  'training.compare': job('staff', order, async (context, { projectId, ...request }) => {
    const { compare } = await training();
    return { runIds: (await compare(context, projectId, request)).map(({ id }) => id) };
  }),

  'runs.list': query('staff', ofProject, ({ workspace }, { projectId }) => listRuns(workspace, projectId)),

  'runs.get': query('staff', ofRun, ({ workspace }, { runId }) => getRun(workspace, runId)),

  'runs.samples': inWorker(
    query('staff', ofRun, ({ workspace }, { runId }) => runSamples(workspace, runId)),
    isLargeRun,
  ),

  'runs.provenance': query('staff', ofRun, ({ workspace }, { runId }) => provenanceOf(workspace, runId)),

  'runs.pictures': inWorker(
    query(
      'staff',
      ofRun.extend({ search: searchSchema, limit: z.int().positive().optional() }),
      ({ workspace }, order) => listRunPictures(workspace, order),
    ),
    isLargeRun,
  ),

  'runs.haveSameData': inWorker(
    query(
      'staff',
      z.object({ runIds: z.array(idSchema) }),
      ({ workspace }, { runIds }) => new Set(runIds.map((runId) => fingerprintOf(workspace, runId))).size <= 1,
    ),
    ({ runIds }, workspace) => runIds.some((runId) => isLargeRun({ runId }, workspace)),
  ),

  'runs.repeat': job('staff', ofRun, async (context, { runId }) => {
    const { repeat } = await training();
    return { runId: (await repeat(context, runId)).id };
  }),

  'runs.delete': inWorker(
    command('engineer', ofRun.extend({ force: z.boolean().default(false) }), ({ workspace }, { runId, force }) =>
      deleteRun(workspace, runId, force),
    ),
    isLargeRun,
  ),

  'runs.bin': query('staff', ofProject, ({ workspace }, { projectId }) => binnedRuns(workspace, projectId)),

  'runs.restore': command('engineer', ofRun, ({ workspace }, { runId }) => restoreRun(workspace, runId)),

  'bundle.export': job(
    'staff',
    ofProject.extend({ runId: idSchema.optional(), out: userPathSchema }),
    async ({ workspace, signal }, input) => {
      const { exportBundle } = await import('../models/bundles.ts');
      const { manifest, identity } = await exportBundle(workspace, input, signal);
      return { out: input.out, sha256: manifest.sha256, identity, version: manifest.modelVersion, role: manifest.role };
    },
  ),
};
