import { fullestFrame } from '../store/captures.ts';
import type { Workspace } from '../workspace/workspace.ts';
import type { Plan } from './report.ts';

/** The rest of a frame's time goes on finding its pieces, and is a margin for slow frames. */
const MODEL_SHARE = 0.7;

/** The tightest budget for a frame among the sorters that this project has gone to; before its first push, among all. */
function frameBudget(workspace: Workspace, projectId: number): number | undefined {
  const sorters = workspace.all<{ budget: number | null; used: number | null }>(
    `SELECT budget_ms AS budget, id IN (SELECT sorter_id FROM deployments WHERE project_id = ?) AS used FROM sorters`,
    projectId,
  );
  const concerned = sorters.some(({ used }) => used) ? sorters.filter(({ used }) => used) : sorters;
  const budgets = concerned.flatMap(({ budget }) => budget ?? []);
  return budgets.length > 0 ? Math.min(...budgets) : undefined;
}

/** The milliseconds that a sorter with this budget has for each piece of the project's fullest frame. */
export function timeForPiece(workspace: Workspace, projectId: number, budgetMs: number): number {
  return (MODEL_SHARE * budgetMs) / (fullestFrame(workspace, projectId)?.pieces || 1);
}

/** Gives `auto` the sorter's time for each piece of a full frame, unless its settings say otherwise. */
export function withLineLimit(workspace: Workspace, projectId: number, plan: Plan): Plan {
  const budget =
    plan.recipe === 'auto' &&
    !('milliseconds' in plan.settings || 'sorterMilliseconds' in plan.settings) &&
    frameBudget(workspace, projectId);
  if (!budget) return plan;
  return { ...plan, settings: { ...plan.settings, sorterMilliseconds: timeForPiece(workspace, projectId, budget) } };
}
