import { z } from 'zod';
import { nameSchema, nothing } from '../../../shared/schemas.ts';
import type { Task } from '../../../shared/task.ts';
import type { Backbone } from '../../learn/backbones/backbone.ts';
import { removeBackbone, storedNetworks } from '../../models/backbones.ts';
import { storedMirror } from '../../models/hub.ts';
import { PUBLISHED } from '../../models/publishedBackbones.ts';
import { command, job, query } from '../../workspace/operation.ts';
import { userPathSchema } from '../../workspace/userPath.ts';
import { fetchBackbone, publishedNamed, setMirror } from './fetch.ts';

export interface BackboneEntry extends Pick<Backbone, 'name' | 'sha256' | 'bytes'> {
  /** Null for weights that a user brought. */
  licence: string | null;
  stored: boolean;
  use: 'training' | 'outlining';
}

/** The published backbones, fetched or not, and any others that are stored. */
export function listBackbones(): BackboneEntry[] {
  const stored = storedNetworks();
  const brought = stored.filter(({ name }) => !PUBLISHED.some((entry) => entry.name === name));
  const offered = PUBLISHED.filter(({ name, superseded }) => !superseded || stored.some((one) => one.name === name));
  return [...offered, ...brought.map((backbone) => ({ ...backbone, licence: null }))].map(
    ({ name, sha256, bytes, licence, architecture }) => ({
      name,
      sha256,
      bytes,
      licence,
      stored: stored.some((backbone) => backbone.name === name),
      use: architecture === 'sam2' ? 'outlining' : 'training',
    }),
  );
}

/** Without names, all that `auto` can use. */
export async function fetchBackbones(names: readonly string[], task: Task): Promise<void> {
  const forTraining = PUBLISHED.filter(({ architecture, superseded }) => architecture !== 'sam2' && !superseded);
  for (const entry of names.length > 0 ? names.map(publishedNamed) : forTraining) await fetchBackbone(entry, task);
}

export const backboneOperations = {
  'backbones.list': query('staff', nothing, listBackbones),

  'backbones.mirror': query('engineer at host', nothing, () => ({
    mirror: storedMirror(),
    overridden: Boolean(process.env.HF_ENDPOINT),
  })),

  'backbones.setMirror': command(
    'engineer at host',
    z.object({ mirror: z.string().trim().max(2000) }),
    (_, { mirror }) => setMirror(mirror),
  ),

  'backbones.fetch': job('engineer at host', z.object({ names: z.array(nameSchema).default([]) }), (task, { names }) =>
    fetchBackbones(names, task),
  ),

  'backbones.add': job('engineer at host', z.object({ path: userPathSchema }), async (_, { path }) => {
    const { addBackbones } = await import('./add.ts');
    return (await addBackbones(path)).map(({ name }) => name);
  }),

  'backbones.remove': command('engineer at host', z.object({ name: nameSchema }), (_, { name }) =>
    removeBackbone(name),
  ),
};
