import type { Keys } from '../../store/catalogue/keys.ts';
import { db, rowCount } from '../../store/query.ts';
import { serveTasks, threadData } from '../../threads.ts';
import { Workspace } from '../../workspace/workspace.ts';
import { type Contradiction, contradictionsOf, withContradictions } from './contradictions.ts';
import { chooseExtractions, Descriptions } from './descriptions.ts';
import { type SuggestionInput, type SuggestionResult, SuggestionWorker } from './suggestionWorker.ts';

const workspace = new Workspace(threadData);
const [{ objects }] = workspace.all(db.selectFrom('objects').select(rowCount.as('objects')));
const suggester = new SuggestionWorker(new Descriptions(workspace, await chooseExtractions(objects)));

let latest: { runId: number; contradictions: Contradiction[] } | undefined;

const tasks = {
  async suggest({ runId, ...input }: SuggestionInput & { runId?: number }): Promise<SuggestionResult> {
    const result = await suggester.suggest(input);
    if (runId === undefined) return result;
    if (latest?.runId !== runId) latest = { runId, contradictions: contradictionsOf(workspace, runId) };
    return { ...result, guesses: withContradictions(workspace, result.guesses, latest.contradictions) };
  },
  distances: ({ input, id }: { input: SuggestionInput; id: number }): Promise<Keys> =>
    suggester.distancesFrom(input, id),
};

export type SuggestionTasks = typeof tasks;

export default serveTasks(tasks);
