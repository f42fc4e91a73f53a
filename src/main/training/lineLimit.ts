import type { Workspace } from '../workspace/workspace.ts';
import type { Plan } from './plan.ts';

const RECENT_CAPTURES = 200;
/** The rest of a frame's time goes on finding its pieces, and is a margin for slow frames. */
const MODEL_SHARE = 0.7;

/** The tightest budget for a frame among the sorters that this project has gone to; before its first push, among all. */
function frameBudget(workspace: Workspace, projectId: number): number | undefined {
  const sorters = workspace.all<{ budget: number | null; used: number }>(
    `SELECT budget_ms AS budget,
            name IN (SELECT outcome ->> '$.sorter' FROM deployments WHERE project_id = ?) AS used FROM sorters`,
    projectId,
  );
  const concerned = sorters.some(({ used }) => used) ? sorters.filter(({ used }) => used) : sorters;
  const budgets = concerned.flatMap(({ budget }) => budget ?? []);
  return budgets.length > 0 ? Math.min(...budgets) : undefined;
}

/** Gives `auto` the sorter's time for each piece of a full frame, unless its settings say otherwise. */
export function withLineLimit(workspace: Workspace, projectId: number, plan: Plan): Plan {
  const budget = plan.recipe === 'auto' && !('milliseconds' in plan.settings) && frameBudget(workspace, projectId);
  if (!budget) return plan;
  const fullest = workspace.get<{ pieces: number | null }>(
    `SELECT max((SELECT count(*) FROM objects WHERE capture_id = recent.id AND deleted_at IS NULL)) AS pieces
     FROM (SELECT id FROM captures WHERE project_id = ? AND deleted_at IS NULL ORDER BY id DESC LIMIT ?) AS recent`,
    projectId,
    RECENT_CAPTURES,
  );
  return { ...plan, settings: { ...plan.settings, milliseconds: (MODEL_SHARE * budget) / (fullest?.pieces || 1) } };
}
