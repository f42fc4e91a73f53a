import type { Composition, ModelResult, PanelResult } from '../../../shared/panel/findings.ts';
import { argMax, sum } from '../../../shared/vector.ts';
import type { RunSummary } from '../../training/runs.ts';
import { getProject, type Project } from '../../workspace/projects.ts';
import type { Workspace } from '../../workspace/workspace.ts';
import { readJudged, tastingsOfLot } from './lotResults.ts';
import { currentRuns, type Opinion, opinionOn } from './opinions.ts';

const TASTINGS_SHOWN = 5;
const PICTURES_SHOWN = 6;
const TERMS_SHOWN = 3;

export interface LotVerdict {
  /** Hashes. */
  pictures: string[];
  panel: PanelResult[];
  models: ModelResult[];
  compositions: Composition[];
  /** Some model has yet to see the lot's pictures. */
  unasked: boolean;
}

type Opined = { run: RunSummary; opinion: Opinion };

function panelResult(workspace: Workspace, tastingId: number, lotId: number): PanelResult {
  const tasting = readJudged(workspace, tastingId);
  const sample = tasting.lotIds.indexOf(lotId);
  const { total, rank, grade, means } = tasting.standings[sample];
  const cups = tasting.servings.filter((cup) => cup.sample === sample && cup.values.some((value) => value !== null));
  const commonest = (terms: string[]): string[] =>
    [...Map.groupBy(terms, String).values()]
      .sort((a, b) => b.length - a.length)
      .slice(0, TERMS_SHOWN)
      .map(([term]) => term);
  return {
    tastingId,
    tasting: tasting.name,
    heldAt: tasting.heldAt,
    total,
    rank,
    grade,
    tasters: new Set(cups.map(({ taster }) => taster)).size,
    samples: tasting.samples.length,
    attributes: tasting.attributes.map((name, place) => ({
      name,
      mean: means[place],
      terms: commonest(cups.flatMap(({ terms }) => terms[place])),
    })),
  };
}

function modelResult(project: Project, { run: { version, basis }, opinion }: Opined): ModelResult {
  const best = argMax(opinion.outputs);
  return {
    project: project.name,
    version,
    simulated: basis.simulated,
    footing: opinion.footing,
    grade: basis.classes[best]?.name ?? null,
    value: opinion.outputs[best],
  };
}

/** From the labels; or from the model while most pieces have none. */
function composition(workspace: Workspace, project: Project, lotId: number, model?: Opined): Composition[] {
  const labelled = workspace.all<Omit<Composition['parts'][number], 'share'>>(
    `SELECT k.name, k.colour, count(*) AS count
     FROM captures c INDEXED BY captures_by_lot CROSS JOIN objects o ON capture_id = c.id
     LEFT JOIN classes k ON k.id = o.class_id
     WHERE lot_id = ? AND c.project_id = ? AND c.deleted_at IS NULL AND o.deleted_at IS NULL
     GROUP BY k.id ORDER BY k.position NULLS LAST`,
    ...[lotId, project.id],
  );
  const balance = sum(labelled.map(({ name, count }) => (name === null ? -count : count)));
  const counter = balance > 0 ? undefined : model;
  const counts =
    counter?.run.basis.classes.map(({ name, colour }, place) => ({
      name,
      colour,
      count: counter.opinion.counts[place],
    })) ?? labelled;
  if (counts.every(({ name }) => name === null)) return [];
  const pieces = sum(counts.map(({ count }) => count));
  const parts = counts.map((part) => ({ ...part, share: part.count / pieces }));
  return [{ project: project.name, simulated: project.simulated, version: counter?.run.version ?? null, parts }];
}

/** What the panel, the models and the labels say of a lot. */
export function lotVerdict(workspace: Workspace, lotId: number): LotVerdict {
  const mine =
    'FROM captures c JOIN projects p ON p.id = project_id WHERE lot_id = ? AND coalesce(c.deleted_at, p.deleted_at) IS NULL';
  const verdict: LotVerdict = {
    pictures: workspace
      .all<{ hash: string }>(`SELECT DISTINCT hash ${mine} ORDER BY c.id DESC LIMIT ${PICTURES_SHOWN}`, lotId)
      .map(({ hash }) => hash),
    panel: tastingsOfLot(workspace, lotId)
      .slice(0, TASTINGS_SHOWN)
      .map((tastingId) => panelResult(workspace, tastingId, lotId)),
    models: [],
    compositions: [],
    unasked: false,
  };
  for (const { id } of workspace.all<{ id: number }>(`SELECT DISTINCT p.id ${mine}`, lotId)) {
    const project = getProject(workspace, id);
    const asked = currentRuns(workspace, id).map((run) => ({ run, opinion: opinionOn(workspace, run, lotId) }));
    const opined = asked.filter((entry): entry is Opined => entry.opinion !== null && entry.opinion !== 'unasked');
    // Loose pieces in classes that are not grades make up a lot, and give it no single class.
    const ofKinds = project.subject !== 'whole' && !project.ordered;
    const counter = ofKinds ? opined.find(({ run }) => run.basis.target === null) : undefined;
    if (ofKinds) verdict.compositions.push(...composition(workspace, project, lotId, counter));
    verdict.models.push(...opined.filter((entry) => entry !== counter).map((entry) => modelResult(project, entry)));
    verdict.unasked ||= asked.some(({ opinion }) => opinion === 'unasked');
  }
  return verdict;
}
