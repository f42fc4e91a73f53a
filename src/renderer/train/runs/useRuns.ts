import { useQueries } from '@tanstack/react-query';
import type { Run, RunSummary } from '../../../main/models/runs.ts';
import { call } from '../../api/client.ts';
import { useQueryOf } from '../../api/queries.ts';
import { useProject } from '../../components/project.ts';
import { useText } from '../../i18n/language.ts';

function upToDate(run: Run, summary: RunSummary): Run {
  return { ...run, ...summary, forLine: run.forLine && summary.forLine && upToDate(run.forLine, summary.forLine) };
}

/** The whole of each run that has arrived. A report never changes, so it is fetched once; its summary stays current. */
export function useRuns(summaries: RunSummary[]): Run[] {
  const answers = useQueries({
    queries: summaries.map(({ id: runId }) => ({
      queryKey: ['report', runId],
      queryFn: () => call('runs.get', { runId }),
      meta: { live: false },
    })),
  });
  return answers.flatMap(({ data }, index) => (data ? upToDate(data, summaries[index]) : []));
}

/** Lists the sorters that use any of some runs, or gives ''. */
export function useSortersUsing(): (runs: RunSummary[]) => string {
  const t = useText();
  const uses = useQueryOf('line.runsInUse', { projectId: useProject().id }).data ?? [];
  return (runs) =>
    uses
      .filter(({ runId }) => runs.some(({ id }) => id === runId))
      .map(({ sorter }) => sorter)
      .join(t(', ', '、'));
}
