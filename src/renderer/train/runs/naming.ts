import type { RunSummary } from '../../../main/models/runs.ts';
import { runName } from '../../../shared/modelRoles.ts';
import { useQueryOf } from '../../api/queries.ts';
import { useText } from '../../i18n/language.ts';
import { leadOf } from '../figures.ts';

/** A row of a paper's table leads to that table. */
export function pathOf({ id, comparison }: RunSummary): string {
  return comparison ? `/train/table/${comparison.key}` : `/train/run/${id}`;
}

interface Naming {
  number(run: RunSummary): string;
  recipe(run: RunSummary): string;
  /** Both, with a table row's cells. */
  full(run: RunSummary): string;
  /** In full, with its leading figure. */
  scored(run: RunSummary): string;
  /** For the runs of a paper's table: how many of its rows they are, unless they are all. */
  shortfall(rows: RunSummary[]): string | undefined;
}

export function useRunNames(): Naming {
  const t = useText();
  const recipes = useQueryOf('recipes.list', {}).data;
  const number = ({ version, role }: RunSummary): string => t(runName(version, role === 'line' ? role : null));
  const recipe = ({ plan }: RunSummary): string => {
    const title = recipes?.find(({ name }) => name === plan.name)?.title;
    return title ? t(title) : plan.name;
  };
  const full = (run: RunSummary): string =>
    [number(run), recipe(run), ...(run.comparison?.cells ?? []).map((cell) => t(cell))].join(' · ');
  const scored = (run: RunSummary): string => (leadOf(run) === '–' ? full(run) : `${full(run)} · ${leadOf(run)}`);
  const shortfall = ([{ plan }, ...others]: RunSummary[]): string | undefined => {
    const [rows, whole] = [others.length + 1, recipes?.find(({ name }) => name === plan.recipe)?.variants ?? 0];
    return rows < whole ? t(`Unfinished: ${rows} of ${whole} rows`, `未完成：${rows} / ${whole} 组`) : undefined;
  };
  return { number, recipe, full, scored, shortfall };
}
