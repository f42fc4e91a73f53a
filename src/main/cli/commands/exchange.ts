import { type Command, Option } from 'commander';
import { FIELD_KIND_NAMES } from '../../../shared/fields.ts';
import { DATE_ORDERS } from '../../../shared/formats.ts';
import { SUBJECTS } from '../../../shared/segmentation.ts';
import { FORMAT_NAMES, FORMATS } from '../../exchange/formats/registry.ts';
import type { ImportReport, ImportRequest } from '../../exchange/importing/importSet.ts';
import { EXPORT_NAMES, exchangeOperations } from '../../exchange/operations.ts';
import type { TransferNotes } from '../../exchange/transferLog.ts';
import { lotOperations } from '../../library/lots.ts';
import { findRun } from '../../models/runs.ts';
import { asNumber, commandGroup, type ProjectOptions, projectCommand, workspaceCommand } from '../context.ts';
import { t } from '../terminal.ts';

const SKIPPED_SHOWN = 20;

export function encodingOption(): Option {
  return new Option(
    '--encoding <encoding>',
    t(
      'of text files, where it is unclear: gbk, big5, windows-1252…',
      '文本文件的编码（无法确定时指定）：gbk、big5、windows-1252 等',
    ),
  );
}

const sheetOption = (): Option =>
  new Option('--sheet <name>', t('where a workbook has several', '工作簿有多个工作表时指定'));

export function accountLines({ converted, notes, skipped, skippedCount }: TransferNotes): string[] {
  const unshown = skippedCount - SKIPPED_SHOWN;
  return [
    ...[...converted, ...notes].map(({ what, count }) => `${t(what)}${t(': ', '：')}${count}`),
    ...skipped.slice(0, SKIPPED_SHOWN).map(({ file, reason }) => `${t('Skipped', '已跳过')} ${file}: ${t(reason)}`),
    ...(unshown > 0 ? [t(`…and ${unshown} more; --json lists them.`, `……另有 ${unshown} 项，可用 --json 查看。`)] : []),
  ];
}

function amount(images: number, objects?: number): string {
  const pictures = t(`${images} ${images === 1 ? 'picture' : 'pictures'}`, `${images} 张图片`);
  if (objects === undefined) return pictures;
  return t(`${pictures} and ${objects} ${objects === 1 ? 'object' : 'objects'}`, `${pictures}、${objects} 个物料`);
}

function importLines(report: ImportReport): string[] {
  const { images, objects, format, subject, table, classes, parts, fields, duplicates, twins } = report;
  const title = t(FORMATS[format].title);
  const what = amount(images, subject === 'whole' ? undefined : objects);
  return [
    t(`Imported ${what} (${title}; subject ${subject}).`, `已导入 ${what}（${title}；拍摄对象 ${subject}）。`),
    ...Object.entries(classes).map(([name, count]) => `  ${name}: ${count}`),
    ...Object.entries(parts).map(([name, count]) => t(`  ${name} (part): ${count}`, `  ${name}（局部区域）：${count}`)),
    ...fields.map(({ name, kind, count }) => `  ${name} (${t(FIELD_KIND_NAMES[kind])}): ${count}`),
    ...(table ? [t(`Label table: ${table}`, `标注表：${table}`)] : []),
    ...(duplicates ? [t(`Already here: ${duplicates}`, `已存在：${duplicates}`)] : []),
    ...(twins ? [t(`Twins of another capture: ${twins}`, `与其他图片内容相同：${twins}`)] : []),
    ...accountLines(report),
  ];
}

const importCommand = projectCommand(
  'import',
  t('import pictures, cubes, class folders or annotations', '导入图片、高光谱数据、类别文件夹或标注'),
)
  .argument('<paths...>', t('a folder, an annotation file or pictures', '文件夹、标注文件或图片'))
  .choice('--subject <subject>', t('for a new project; judged if left out', '用于新项目；省略则自动判断'), SUBJECTS)
  .choice('--format <format>', t('recognised if left out', '省略则自动识别'), FORMAT_NAMES)
  .option(
    '--table <file>',
    t('CSV or xlsx with the columns file, class and lot', '含 file、class、lot 列的 CSV 或 xlsx'),
  )
  .option('--no-table', t("ignore the folder's labels.csv", '忽略文件夹中的 labels.csv'))
  .option('--no-folder-class', t("a folder's own name is no class of its pictures", '不把所选文件夹的名称当作类别'))
  .option('--fields <names...>', t("the table's columns that are label fields", '表格中作为标注项的列'))
  .option('--parts <classes...>', t('shapes of these classes are parts of pieces', '这些类别的形状是物料的局部区域'))
  .addOption(sheetOption())
  .addOption(encodingOption())
  .inWorkspace<ProjectOptions & Omit<ImportRequest, 'paths'>>(
    async ({ options, perform, print }, paths: string[]) => {
      const report = await perform(exchangeOperations['dataset.import'], { ...options, paths });
      print(report, importLines(report));
    },
    { create: true },
  );

const watchCommand = projectCommand(
  'watch',
  t('import hyperspectral cubes as they arrive, until Ctrl+C', '持续导入新到的高光谱数据，按 Ctrl+C 结束'),
)
  .argument('<folder>', t("where the camera's software saves them", '相机软件保存数据的文件夹'))
  .option('--settle <seconds>', t('how long a cube must lie unchanged (5)', '文件保持不变多久后导入（5）'), asNumber)
  .addOption(encodingOption())
  .inWorkspace<ProjectOptions & { settle?: number; encoding?: string }>(
    async ({ options, perform, print }, folder: string) => {
      const request = { folder, project: options.project, encoding: options.encoding, settleSeconds: options.settle };
      const report = await perform(exchangeOperations['cubes.watch'], request);
      print(report, [
        t(`Imported ${report.images} cubes.`, `已导入 ${report.images} 份高光谱数据。`),
        ...report.faults.map((fault) => t(fault)),
      ]);
    },
    { create: true },
  );

const exportCommand = projectCommand(
  'export',
  t('write pictures with their labels, or measurements', '导出图片及标注，或测量值'),
)
  .addOption(
    new Option('--format <format>', t('what to write', '导出格式')).choices(EXPORT_NAMES).makeOptionMandatory(),
  )
  .requiredOption('--out <folder>', t('a new or empty folder', '新的或空的文件夹'))
  .option('--run <number>', t('what this model learned from, as it was then', '该模型训练时所用的图片和标注'), asNumber)
  .inProject<ProjectOptions & { format: (typeof EXPORT_NAMES)[number]; out: string; run?: number }>(
    async ({ workspace, projectId, options, perform, print }) => {
      const runId = options.run === undefined ? undefined : findRun(workspace, projectId, options.run).id;
      const report = await perform(exchangeOperations['dataset.export'], { ...options, projectId, runId });
      const { images, objects, out, cannotCarry = [] } = report;
      const what = amount(images, objects || undefined);
      print(report, [
        t(`Exported ${what} to ${out}.`, `已将 ${what}导出到 ${out}。`),
        ...accountLines(report),
        ...cannotCarry.map((words) => t(words)),
      ]);
    },
  );

const lotsImportCommand = workspaceCommand(
  'import',
  t('add or update lots from CSV or xlsx', '从 CSV 或 xlsx 添加或更新批次'),
)
  .argument('<file>', t('a table with a column of lot codes', '含批号列的表格'))
  .addOption(sheetOption())
  .addOption(encodingOption())
  .choice(
    '--dates <order>',
    t('of year, month and day, where it is unclear', '年月日的顺序（无法确定时指定）'),
    DATE_ORDERS,
  )
  .inWorkspace(
    async ({ options, perform, print }, path: string) => {
      const counts = await perform(exchangeOperations['lots.import'], { ...options, path });
      const { added, updated, unchanged, notes } = counts;
      print(counts, [
        t(
          `Lots: ${added} added, ${updated} updated, ${unchanged} unchanged.`,
          `批次：新增 ${added}，更新 ${updated}，未变 ${unchanged}。`,
        ),
        ...notes.map((note) => t(note)),
      ]);
    },
    { create: true },
  );

const lotsListCommand = workspaceCommand('list', t('list the lots', '列出批次'))
  .argument('[search]', t('words in any field', '任一项信息中的文字'))
  .inWorkspace(async ({ perform, print }, search: string | undefined) => {
    const { lots } = await perform(lotOperations['lots.search'], { search, limit: Number.MAX_SAFE_INTEGER });
    const rows = lots.map((lot) => [lot.code, lot.variety, lot.origin, lot.harvest, lot.weightKg, lot.supplier]);
    const lines = rows.map((row) => row.join('\t'));
    print(lots, lines);
  });

export const exchangeCommands: Command[] = [
  importCommand,
  watchCommand,
  commandGroup('dataset', t('exchange labels with other tools', '与其他工具交换标注'), [exportCommand]),
  commandGroup('lots', t('the batches of the workspace', '工作区的批次'), [lotsImportCommand, lotsListCommand]),
];
