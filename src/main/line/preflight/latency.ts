import { readsCubes } from '../../bundle/manifest.ts';
import type { Bundle } from '../../bundle/open.ts';
import { fullestFrame } from '../../store/captures.ts';
import { loadPicture } from '../../store/load.ts';
import { timed } from '../../timing.ts';
import type { Workspace } from '../../workspace/workspace.ts';
import { type Check, check } from './checks.ts';

/** The median time, on this computer, from the fullest of the project's recent pictures to its verdicts. */
export async function measureLatency(
  workspace: Workspace,
  projectId: number,
  bundle: Bundle,
): Promise<number | undefined> {
  const capture = fullestFrame(workspace, projectId);
  if (!capture || readsCubes(bundle.manifest)) return undefined;
  const picture = await loadPicture(workspace, capture.hash);
  return (await timed(() => bundle.classify(picture, capture))).milliseconds;
}

export function checkLatency(latencyMs: number | undefined, budgetMs: number): Check | undefined {
  if (latencyMs === undefined) return undefined;
  const taken = latencyMs.toFixed(1);
  if (latencyMs <= budgetMs) {
    return check(
      'latency',
      'pass',
      `A frame takes ${taken} ms here, of ${budgetMs} allowed.`,
      `本机每帧耗时 ${taken} 毫秒，上限 ${budgetMs} 毫秒。`,
    );
  }
  return check(
    'latency',
    'hold',
    `A frame takes ${taken} ms on this computer, and the sorter allows ${budgetMs}. Train a faster recipe, or raise the budget.`,
    `本机每帧耗时 ${taken} 毫秒，而分选机只允许 ${budgetMs} 毫秒。请改用更快的方案训练，或放宽耗时上限。`,
  );
}
