import { Hono } from 'hono';
import { z } from 'zod';
import type { Access } from '../../shared/access.ts';
import { explain, FieldError, LabError } from '../../shared/errors.ts';
import { nothing } from '../../shared/schemas.ts';
import { ownAddresses, placeSchema } from '../network.ts';
import { assertPermitted } from '../panel/lock.ts';
import { backUp } from '../upkeep/backup.ts';
import { binSchema, emptyBin } from '../upkeep/bin.ts';
import { folderOperations, listFolder } from '../upkeep/folders.ts';
import { findBackup, restore } from '../upkeep/restore.ts';
import { listSnapshots } from '../upkeep/snapshots.ts';
import { appendEntry, scriptUser, whoActs } from '../workspace/logbook.ts';
import { inputOf } from '../workspace/operation.ts';
import { asksPasswords } from '../workspace/signIns.ts';
import { userPathSchema } from '../workspace/userPath.ts';
import type { LabListener } from './labListener.ts';
import { assertAccess, type EngineEnv, operatorOf, workspaceClosed } from './visitor.ts';
import type { WorkspaceHost } from './workspaceHost.ts';

interface Action<Schema extends z.ZodType = z.ZodType, Output = unknown> {
  access: Access;
  input: Schema;
  run(host: WorkspaceHost, input: z.output<Schema>, lab: LabListener, by: string): Output;
}

const action = <Schema extends z.ZodType, Output>(
  access: Access,
  input: Schema,
  run: Action<Schema, Output>['run'],
): Action<Schema, Output> => ({ access, input, run });

/** What a window can ask whether or not the workspace is open. Operations need an open one. */
export const upkeepActions = {
  dismiss: action('anyone at host', nothing, (host) => host.dismiss()),
  cancel: action('staff at host', nothing, (host) => host.cancel()),
  snapshots: action('staff at host', nothing, (host) => listSnapshots(host.state.folder)),
  open: action('staff at host', z.object({ create: z.boolean() }), (host, { create }) => host.open(create)),

  restore: action('engineer at host', z.object({ backup: userPathSchema }), (host, { backup }, _lab, by) => {
    const { folder } = host.state;
    try {
      findBackup(folder, backup);
    } catch (error) {
      const { en, zh } = explain(error);
      throw new FieldError('backup', en, zh);
    }
    host.begin(async (task) => ({ restored: await restore(folder, backup, task, by) }));
  }),

  backUp: action('staff at host', z.object({ folder: userPathSchema }), (host, { folder }) =>
    host.begin(async (task) => ({ backedUp: await backUp(host.state.folder, folder, task) })),
  ),

  emptyBin: action('engineer at host', binSchema, (host, agreed) =>
    host.begin(async (task) => ({ emptied: await emptyBin(host.state.folder, task, agreed) })),
  ),

  sharing: action('staff at host', nothing, (_host, _input, lab) => ({ ...lab.state, addresses: ownAddresses() })),

  /** Null stops sharing. */
  share: action('engineer at host', z.object({ place: placeSchema.nullable() }), async (host, { place }, lab, by) => {
    if (!host.served) throw workspaceClosed();
    if (place) assertShareable(host);
    await lab.switchTo(place);
    logSharing(host, lab, by);
  }),
};
export type UpkeepActions = typeof upkeepActions;

/** Logs that sharing is now on, or off. */
export function logSharing({ served }: WorkspaceHost, { state: { urls, fingerprint } }: LabListener, by: string): void {
  const kind = fingerprint ? 'sharingOn' : 'sharingOff';
  if (served) appendEntry(served.workspace.database, { by, kind, facts: { name: urls.join(', ') } });
}

export function assertShareable({ served }: WorkspaceHost): void {
  if (!served || asksPasswords(served.workspace)) return;
  throw new LabError(
    'Sharing needs an engineer with a password. Set one in Settings, or run: leaflab people add NAME --role engineer --password -w WORKSPACE',
    '共享前须先为一名工程师设置密码。请在“设置”中操作，或运行：leaflab people add 姓名 --role engineer --password -w 工作区',
  );
}

/** POST /upkeep/name runs an action. Operations, uploads and downloads go to the workspace while it is open. */
export function upkeepRoutes(host: WorkspaceHost, labOf: () => LabListener): Hono<EngineEnv> {
  const byName = new Map<string, Action>(Object.entries(upkeepActions));
  return new Hono<EngineEnv>()
    .post('/upkeep/:name', async (http) => {
      const name = http.req.param('name');
      const chosen = byName.get(name);
      if (!chosen) return http.notFound();
      assertAccess(chosen.access, http.env.visitor());
      const input = inputOf(chosen, await http.req.json());
      if (host.served && name !== 'dismiss') assertPermitted(host.served.workspace, `upkeep.${name}`);
      const workspace = host.served?.workspace;
      const by = workspace ? whoActs({ workspace, operatorId: operatorOf(http, workspace) }) : scriptUser();
      return http.json((await chosen.run(host, input, labOf(), by)) ?? null);
    })
    .on('ALL', ['/api/*', '/upload', '/download'], async (http) => {
      if (host.served) return host.served.routes.fetch(http.req.raw, http.env);
      if (!host.state.fault || http.req.path !== '/api/folders.list') throw workspaceClosed();
      const listing = folderOperations['folders.list'];
      assertAccess(listing.access, http.env.visitor());
      return http.json(await listFolder(inputOf(listing, await http.req.json()).path));
    });
}
