import { specificationSchema } from '../../shared/inspection/specification.ts';
import { type Language, text } from '../../shared/text.ts';
import { renderScene } from '../devices/simulated/scenes.ts';
import { addCapture } from '../store/captures.ts';
import { ingestPicture } from '../store/ingest.ts';
import { capturesInLot } from '../store/live.ts';
import { encodePicture } from '../vision/encode.ts';
import { ensureLot, getLot, updateLot } from '../workspace/lots.ts';
import type { JobContext } from '../workspace/operation.ts';
import { getProject } from '../workspace/projects.ts';
import { inspectLot } from './inspectLot.ts';
import { releaseInForce } from './methods.ts';
import { release } from './release.ts';
import { issueReport } from './report/issue.ts';
import { issueOrder } from './report/orders.ts';
import { listReports } from './report/stored.ts';
import { saveSpecification, specificationNamed } from './specifications.ts';

const LOT = 'SIM-TRUCK';
const SEEDS = [101, 102, 103, 104];
/** One piece in twelve is a stalk. */
const MIX = ['stalk', ...new Array<string>(11).fill('leaf')];
const NAMES = {
  specification: text('Demo buyer', '演示客户'),
  supplier: text('Demo garden', '演示茶园'),
  portion: text('delivery', '来料样品'),
  lab: text('Demo lab', '演示实验室'),
  inspector: text('Demo inspector', '演示检验员'),
};

async function addDelivery(
  { workspace, operatorId }: JobContext,
  projectId: number,
  language: Language,
): Promise<number> {
  const lotId = ensureLot(workspace, LOT);
  const added = workspace.all(capturesInLot(lotId).select('id').where('projectId', '=', projectId)).length;
  updateLot(workspace, { ...getLot(workspace, lotId), supplier: NAMES.supplier[language] });
  for (const [at, seed] of SEEDS.entries()) {
    // One that was added before an interruption may be named in the other language.
    if (at < added) continue;
    const { picture, mmPerPixel } = renderScene('loose-tea', { seed, lot: SEEDS[0], classes: MIX, count: 50 });
    const stored = await ingestPicture(
      workspace,
      getProject(workspace, projectId),
      await encodePicture(picture, 'jpeg'),
    );
    const name = `${LOT}/${NAMES.portion[language]}-${at + 1}.jpg`;
    addCapture(workspace, { ...stored, projectId, lotId, name, source: 'simulated', operatorId, mmPerPixel });
  }
  return lotId;
}

/** Releases the demo's model, inspects a simulated delivery and issues its report, unless the project has one. */
export async function inspectDemo(
  context: JobContext,
  projectId: number,
  language: Language,
): Promise<{ lotId: number; report: string }> {
  const { workspace } = context;
  const [issued] = listReports(workspace, 'project_id = :projectId', { projectId }, 1);
  if (issued) return { lotId: issued.lotId, report: issued.number };

  const method = releaseInForce(workspace, projectId)?.method ?? (await release(context, { projectId }));
  const name = NAMES.specification[language];
  if (!specificationNamed(workspace, projectId, name)) {
    const stalk = { of: 'share', classes: method.classes.slice(1).map(({ id }) => id), max: 0.2 };
    const limits = [stalk, { of: 'd50', min: 4, max: 8 }, { of: 'dust', max: 0.05 }];
    saveSpecification(workspace, { projectId, ...specificationSchema.parse({ name, sieves: [2, 4, 8], limits }) });
  }
  const lotId = await addDelivery(context, projectId, language);
  await inspectLot(context, { projectId, lot: LOT, specification: name });
  const order = issueOrder.parse({ projectId, lotId, lab: NAMES.lab[language], inspector: NAMES.inspector[language] });
  return { lotId, report: (await issueReport(context, order, [])).number };
}
