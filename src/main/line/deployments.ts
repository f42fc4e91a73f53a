import type { Failure } from '../../shared/errors.ts';
import type { BehaviourChange } from '../../shared/line/behaviour.ts';
import type { ModelRole } from '../../shared/modelRoles.ts';
import { db } from '../store/query.ts';
import { appendEntry, whoActs } from '../workspace/logbook.ts';
import type { Context } from '../workspace/operation.ts';
import { now, type Workspace } from '../workspace/workspace.ts';
import type { Check } from './preflight/checks.ts';
import { sameLocation } from './transports/address.ts';

/** How a push or a rollback ended on one sorter. */
export interface DeliveryOutcome extends Partial<Failure> {
  sorter: string;
  /**
   * `unchanged`: it had this already. `refused`: a check stopped it. `skipped`: the sorter that went first failed.
   * `unknown`: it has yet to say whether it took the version. `planned`: a dry run found nothing against it.
   */
  state: 'delivered' | 'unchanged' | 'refused' | 'failed' | 'skipped' | 'cancelled' | 'unknown' | 'planned';
  version?: number;
  /** The version that the sorter had, or 0. */
  replaces?: number;
  /** In a rollback, the version that came back. */
  restores?: number;
  /** The run's number, which of its two models, the bundle's identity, and the hash of its model.onnx. */
  modelVersion?: number;
  role?: ModelRole;
  bundle?: string;
  sha256?: string;
  checks: Check[];
  changes?: BehaviourChange[];
}

export interface Deployment extends DeliveryOutcome {
  id: number;
  kind: 'push' | 'rollback';
  by: string;
  at: string;
  /** Null for a folder or URL that is not registered. */
  sorterId: number | null;
  location: string;
  /** Its process is still sending. */
  underWay: boolean;
}

/** What to ask a sorter for, to learn whether it took a delivery. */
export interface Pending {
  model: string;
  push: string;
}

declare module '../store/schema.ts' {
  interface Tables {
    deployments: Pick<Deployment, 'id' | 'kind' | 'at' | 'sorterId' | 'location'> & {
      projectId: number;
      byWhom: string;
      outcome: DeliveryOutcome;
      pending: (Pending & { pid?: number }) | null;
    };
  }
}

export const succeeded = ({ state }: DeliveryOutcome): boolean => ['delivered', 'unchanged', 'planned'].includes(state);

/** Logs a delivery as its row now stands. */
function logDeployment(workspace: Workspace, id: number): void {
  const query = db
    .selectFrom('deployments')
    .innerJoin('projects', 'projects.id', 'projectId')
    .select(['kind', 'byWhom', 'at', 'outcome', 'name']);
  for (const { kind, byWhom: by, at, outcome, name: project } of workspace.all(
    query.where('deployments.id', '=', id),
  )) {
    const { sorter: name, modelVersion: run, role: model, sha256, state } = outcome;
    appendEntry(workspace.database, {
      by,
      kind,
      facts: { project, name, run, model, sha256, state, delivery: `${id} ${at}` },
    });
  }
}

/** With `pending`, the row waits for `closeDeployment`. */
export function recordDeployment(
  context: Context,
  { project, kind }: { project: { id: number }; kind: Deployment['kind'] },
  { location }: { location: string },
  outcome: DeliveryOutcome,
  pending?: Pending,
): number {
  const { workspace } = context;
  const row = {
    projectId: project.id,
    kind,
    byWhom: whoActs(context),
    at: now(),
    // Looked up now, since the sorter may have been forgotten meanwhile.
    sorterId: workspace.get<{ id: number }>('SELECT id FROM sorters WHERE location = ?', location)?.id,
    location,
    outcome,
    pending: pending && { ...pending, pid: process.pid },
  };
  return workspace.transact(() => {
    const id = workspace.insert('deployments', row);
    logDeployment(workspace, id);
    return id;
  });
}

/** An outcome that is still `unknown` stays pending, for whoever next reaches the sorter. */
export function closeDeployment(workspace: Workspace, id: number, outcome: DeliveryOutcome): void {
  const sql = "UPDATE deployments SET outcome = ?, pending = iif(?, json_remove(pending, '$.pid'), NULL) WHERE id = ?";
  workspace.transact(() => {
    workspace.run(sql, JSON.stringify(outcome), Number(outcome.state === 'unknown'), id);
    if (outcome.state !== 'unknown') logDeployment(workspace, id);
  });
}

/** No delivery takes this long, so after it the process's number has gone to another program. */
const LONGEST_DELIVERY_MS = 3_600_000;

function isUnderWay(pid: number | undefined, at: string): boolean {
  try {
    // Signal 0 only asks whether the process exists.
    return pid !== undefined && Date.now() - Date.parse(at) < LONGEST_DELIVERY_MS && process.kill(pid, 0);
  } catch {
    return false;
  }
}

/** The deliveries in doubt that no process attends to, oldest first. */
export function pendingDeployments(
  workspace: Workspace,
): { id: number; location: string; pending: Pending; outcome: DeliveryOutcome }[] {
  const query = db.selectFrom('deployments').selectAll().where('pending', 'is not', null).orderBy('id');
  return workspace
    .all(query)
    .flatMap(({ pending, ...row }) => (pending && !isUnderWay(pending.pid, row.at) ? { ...row, pending } : []));
}

export function wasDeliveredTo(workspace: Workspace, location: string): boolean {
  const sql =
    "SELECT DISTINCT location FROM deployments WHERE outcome ->> '$.state' IN ('delivered', 'unchanged', 'unknown')";
  return workspace.all<{ location: string }>(sql).some((row) => sameLocation(row.location, location));
}

const HISTORY_ROWS = 200;

/** Newest first. */
export function listDeployments(workspace: Workspace, projectId: number): Deployment[] {
  const query = db
    .selectFrom('deployments')
    .select(['id', 'kind', 'byWhom as by', 'at', 'sorterId', 'location', 'outcome', 'pending']);
  return workspace
    .all(query.where('projectId', '=', projectId).orderBy('id', 'desc').limit(HISTORY_ROWS))
    .map(({ outcome, pending, ...row }) => ({ ...outcome, ...row, underWay: isUnderWay(pending?.pid, row.at) }));
}
