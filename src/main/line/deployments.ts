import { userInfo } from 'node:os';
import { explain } from '../../shared/errors.ts';
import type { Text } from '../../shared/text.ts';
import type { Context } from '../workspace/operation.ts';
import { now, type Workspace } from '../workspace/workspace.ts';
import type { Check } from './preflight/fitness.ts';
import { UnconfirmedIdentity } from './transports/faults.ts';

/** How a push or a rollback ended on one sorter. */
export interface Outcome {
  sorter: string;
  /** `unchanged`: it had this already. `refused`: a check stopped it. `skipped`: the sorter that went first failed. */
  state: 'delivered' | 'unchanged' | 'refused' | 'failed' | 'skipped';
  version?: number;
  /** In a rollback, the version that came back. */
  restores?: number;
  /** The run's number, the bundle's identity, and the hash of its model.onnx. */
  modelVersion?: number;
  bundle?: string;
  sha256?: string;
  checks: Check[];
  error?: Text;
}

export interface Deployment extends Outcome {
  id: number;
  kind: 'push' | 'rollback';
  by: string;
  at: string;
}

export const succeeded = ({ state }: Outcome): boolean => state === 'delivered' || state === 'unchanged';

export interface Failure {
  error: Text;
  /** A fingerprint that waits for someone's word. */
  unconfirmed?: { fingerprint: string; changed: boolean };
}

export function failureOf(error: unknown): Failure {
  if (!(error instanceof UnconfirmedIdentity)) return { error: explain(error) };
  return { error: error.text, unconfirmed: { fingerprint: error.fingerprint, changed: error.changed } };
}

/** The operator on shift or, for a script, the system's user. */
export function whoActs({ workspace, operatorId }: Context): string {
  return (
    workspace.get<{ name: string }>('SELECT name FROM operators WHERE id = ?', operatorId)?.name ?? userInfo().username
  );
}

export function recordDeployment(
  context: Context,
  projectId: number,
  kind: Deployment['kind'],
  outcome: Outcome,
): void {
  const row = { project_id: projectId, kind, by_whom: whoActs(context), at: now(), outcome: JSON.stringify(outcome) };
  context.workspace.insert('deployments', row);
}

const HISTORY_ROWS = 200;

/** Newest first. */
export function listDeployments(workspace: Workspace, projectId: number): Deployment[] {
  return workspace
    .all<Deployment & { outcome: string }>(
      `SELECT id, kind, by_whom AS by, at, outcome FROM deployments WHERE project_id = ? ORDER BY id DESC LIMIT ${HISTORY_ROWS}`,
      projectId,
    )
    .map(({ outcome, ...row }) => ({ ...JSON.parse(outcome), ...row }));
}
