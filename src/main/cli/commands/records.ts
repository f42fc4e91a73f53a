import type { Command } from 'commander';
import { logCells } from '../../../shared/logbook.ts';
import { type ModelRole, modelFor, runName } from '../../../shared/modelRoles.ts';
import { describeLimit } from '../../../shared/runLimit.ts';
import { findRun } from '../../models/runs.ts';
import { trainingOperations } from '../../training/operations.ts';
import type { Act } from '../../training/provenance.ts';
import { logbookOperations } from '../../upkeep/logbook.ts';
import { asNumber, type ProjectOptions, projectCommand, type WorkspaceOptions, workspaceCommand } from '../context.ts';
import { modelOption } from '../modelOption.ts';
import { language, t } from '../terminal.ts';

const log = workspaceCommand(
  'log',
  t(
    'search the log of pushes, releases, reports, restores and people',
    '查询操作日志：下发、发布、报告、恢复和人员变动',
  ),
)
  .argument('[words...]', t('that an entry must hold', '记录中须含有的文字'))
  .option('--out <file>', t('write the entries to a .csv or .xlsx file', '将记录导出为 .csv 或 .xlsx 文件'))
  .inWorkspace<WorkspaceOptions & { out?: string }>(async ({ options: { out }, perform, print }, words: string[]) => {
    const search = words.join(' ');
    if (out !== undefined) {
      const written = await perform(logbookOperations['log.export'], { search, out, language });
      return print(written, [
        t(
          `Entries written to ${written.out}: ${written.entries}`,
          `已将 ${written.entries} 条记录导出到 ${written.out}`,
        ),
      ]);
    }
    const { entries } = await perform(logbookOperations['log.search'], { search });
    const lines = entries.map((entry) => logCells(entry, (said) => t(said)).join('\t'));
    print(entries, lines.length > 0 ? lines : [t('No entries.', '没有记录。')]);
  });

const actLine = (what: string, { at, by }: Act): string =>
  [what, new Date(at).toLocaleString('sv'), by ?? '–'].join('\t');

const provenance = projectCommand(
  'provenance',
  t('who trained, released and pushed a model, and from which pictures', '模型溯源：训练、发布、下发的人员及所用图片'),
)
  .option('--run <number>', t('another model than the newest', '指定模型编号（默认：最新）'), asNumber)
  .addOption(modelOption('lab'))
  .inProject<ProjectOptions & { run?: number; model?: ModelRole }>(
    async ({ workspace, projectId, options, perform, print }) => {
      const runId = modelFor(findRun(workspace, projectId, options.run), options.model).id;
      const model = await perform(trainingOperations['runs.provenance'], { runId });
      const pictures = model.isBundleAlone
        ? []
        : (await perform(trainingOperations['runs.pictures'], { runId })).pictures;
      print({ ...model, pictures }, [
        `${t(runName(model.run, model.role))}\t${model.recipe}\tSHA-256 ${model.sha256}`,
        ...(model.limit ? [`${t('Limited to', '限定范围')}\t${t(describeLimit(model.limit))}`] : []),
        actLine(t('Trained', '训练'), model.trained),
        ...model.releases.map((act) => actLine(t(`Release ${act.version}`, `第 ${act.version} 次发布`), act)),
        ...model.deliveries.map((act) => actLine(t(`Sent to ${act.sorter}`, `下发至 ${act.sorter}`), act)),
        ...pictures.map(({ name, lot, labels }) => [name, lot, ...labels.map((pair) => pair.join(' × '))].join('\t')),
      ]);
    },
  );

export const recordCommands: Command[] = [provenance, log];
