import { type ModelRole, modelFor, runName } from '../../../shared/modelRoles.ts';
import { percent } from '../../../shared/percent.ts';
import { findRun } from '../../models/runs.ts';
import type { Operating } from '../../training/confidence/tradeOff.ts';
import { trainingOperations as operations } from '../../training/operations.ts';
import { getProject } from '../../workspace/projects.ts';
import { asNumber, type ProjectOptions, projectCommand } from '../context.ts';
import { modelOption } from '../modelOption.ts';
import { t } from '../terminal.ts';

interface Options extends ProjectOptions {
  run?: number;
  model?: ModelRole;
  threshold?: string;
  novelty?: string;
}

const SHOWN = [null, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9];

/** Only what was given, so that the other half of the rule stays. */
const changeOf = (name: string, value?: string): object =>
  value === undefined ? {} : { [name]: value === 'none' ? null : Number(value.trim() || NaN) };

function pointLine({ threshold, removed, lost }: Operating, current: number | null): string {
  const figures = t(
    `removes ${percent(removed)} of impurity, loses ${percent(lost)} of good product`,
    `选净率 ${percent(removed)}，好料损耗率 ${percent(lost)}`,
  );
  return `${threshold === current ? '*' : ' '} ${threshold?.toFixed(2) ?? 'none'}  ${figures}`;
}

export const ejectionCommand = projectCommand(
  'ejection',
  t("show or set when a project's models eject", '查看或设置项目的剔除条件'),
)
  .option(
    '--run <number>',
    t('show the effect on another model than the newest', '查看在指定模型上的效果（默认为最新）'),
    asNumber,
  )
  .addOption(modelOption('line'))
  .option('--threshold <share>', t('from 0 to 1, or none for the likeliest class', '0 至 1；填 none 则按最可能的类别'))
  .option(
    '--novelty <limit>',
    t('also eject pieces unlike training, above 1 say; or none', '陌生度高于此值（如 1）时也剔除；或填 none'),
  )
  .inProject<Options>(async ({ workspace, projectId, options, perform, print }) => {
    const { id: runId, version, role } = modelFor(findRun(workspace, projectId, options.run), options.model ?? 'line');
    const change = { ...changeOf('threshold', options.threshold), ...changeOf('novelty', options.novelty) };
    await perform(operations['projects.setEjection'], { projectId, ...change });
    const { threshold, novelty } = getProject(workspace, projectId).ejection;
    const tradeOff = await perform(operations['confidence.tradeOff'], { runId });
    const points = (tradeOff?.points ?? []).filter((point) => [...SHOWN, threshold].includes(point.threshold));
    print({ threshold, novelty, role: role ?? undefined, ...tradeOff }, [
      ...(role ? [t(runName(version, role))] : []),
      t(
        `Threshold ${threshold ?? 'none'}, novelty ${novelty ?? 'none'}`,
        `阈值 ${threshold ?? '无'}，陌生度上限 ${novelty ?? '无'}`,
      ),
      ...(points.length > 0
        ? points.map((point) => pointLine(point, threshold))
        : [
            t(
              'To see what a threshold does, mark some classes as ejected and keep others.',
              '请将部分类别设为剔除、其余保留，才能查看阈值的效果。',
            ),
          ]),
    ]);
  });
