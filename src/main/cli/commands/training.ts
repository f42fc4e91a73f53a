import { resolve } from 'node:path';
import { type Command, Option } from 'commander';
import { z } from 'zod';
import { type ModelRole, modelFor, runName } from '../../../shared/modelRoles.ts';
import type { RunLimit } from '../../../shared/runLimit.ts';
import { parseInput } from '../../../shared/validation.ts';
import { demoOperations } from '../../api/demo.ts';
import type { PredictOptions } from '../../models/predict.ts';
import { findRun, getRun, listRuns } from '../../models/runs.ts';
import { trainingOperations as operations } from '../../training/operations.ts';
import { getProject } from '../../workspace/projects.ts';
import {
  asName,
  asNumber,
  type LabCommand,
  type ProjectOptions,
  plainCommand,
  projectCommand,
  workspaceCommand,
} from '../context.ts';
import { modelOption } from '../modelOption.ts';
import { predictionLine, printByFile, runJson, runLines, runRow, unfinishedLines } from '../runLines.ts';
import { language, t, watched } from '../terminal.ts';

interface TrainOptions extends ProjectOptions {
  lot?: string[];
  supplier?: string[];
  since?: string;
  until?: string;
  recipe?: string;
  set?: Record<string, unknown>;
  target?: string;
  seed?: number;
  protocol?: string;
  minutes?: number;
  repeat?: number;
  saveAs?: string;
  out?: string;
}

/** `name=value`, where a value that is not JSON is a word. */
function setting(pair: string, earlier: Record<string, unknown> = {}): Record<string, unknown> {
  const [name, value = 'true'] = pair.split(/=(.*)/s);
  try {
    return { ...earlier, [name]: JSON.parse(value) };
  } catch {
    return { ...earlier, [name]: value };
  }
}

const anotherName = (name: string, earlier: string[] = []): string[] => [...earlier, asName(name)];
const asDay = (day: string): string => parseInput(z.iso.date(), day);

const limitOf = ({ lot, supplier, since, until }: TrainOptions): RunLimit => ({
  lots: lot,
  suppliers: supplier,
  since,
  until,
});

function trainingCommand(name: string, description: string): LabCommand {
  return projectCommand(name, description)
    .option('--recipe <name>', t('a built-in or saved recipe (default: auto)', '内置或已保存的方案（默认：auto）'))
    .option(
      '--set <name=value>',
      t('change a setting of the recipe; may be repeated', '更改方案的一项设置，可多次使用'),
      setting,
    )
    .option(
      '--target <name>',
      t('learn this field, or this number of each capture or lot', '学习这一标注项，或图片、批次的这一数值属性'),
    )
    .option('--lot <code>', t('learn only from this lot; may be repeated', '仅用此批次训练，可多次使用'), anotherName)
    .option(
      '--supplier <name>',
      t('only from this supplier; may be repeated', '仅用此供应商的批次，可多次使用'),
      anotherName,
    )
    .option('--since <YYYY-MM-DD>', t('only from pictures of this day or later', '仅用当日及以后的图片'), asDay)
    .option('--until <YYYY-MM-DD>', t('only from pictures of this day or earlier', '仅用当日及以前的图片'), asDay)
    .option(
      '--seed <number>',
      t('for splits and random starts (default: 0)', '划分与随机初始化的种子（默认：0）'),
      asNumber,
    )
    .option(
      '--protocol <recipe>',
      t("also score as this recipe's paper did, or none", '同时按该方案论文的方式评估，或填 none'),
    );
}

const train = trainingCommand(
  'train',
  t('train a model, and score it on unseen lots', '训练模型，并在未见过的批次上评估'),
)
  .option(
    '--minutes <number>',
    t('the time budget (default for auto: 10)', '时间上限，单位分钟（auto 默认：10）'),
    asNumber,
  )
  .addOption(
    new Option('--repeat <run>', t('train again exactly as this model was trained', '按该模型的样本和参数重复训练'))
      .argParser(asNumber)
      .conflicts(['lot', 'supplier', 'since', 'until']),
  )
  .option('--save-as <name>', t('keep the recipe and its settings under a name', '将方案及其设置另存为此名称'))
  .option('--out <folder>', t('also write its bundle there, as export does', '同时将模型包导出到此处，与 export 相同'))
  .inProject<TrainOptions>(async ({ workspace, projectId, options, perform, print }) => {
    // A bad name must not cost a training's time.
    if (options.saveAs) (await import('../../training/catalogue.ts')).checkRecipeName(asName(options.saveAs));
    const settings = { ...options.set, ...(options.minutes !== undefined && { minutes: options.minutes }) };
    const { runId } = await (options.repeat === undefined
      ? perform(operations['training.train'], { ...options, projectId, settings, limit: limitOf(options) })
      : perform(operations['runs.repeat'], { runId: findRun(workspace, projectId, options.repeat).id }));
    const run = getRun(workspace, runId);
    if (options.saveAs) await perform(operations['recipes.save'], { ...run.plan, name: options.saveAs });
    print(runJson(run), runLines(run));
    if (options.out) await perform(operations['bundle.export'], { projectId, runId, out: resolve(options.out) });
  });

const compare = trainingCommand(
  'compare',
  t("run a paper's whole comparison table", '运行论文的整张对比表'),
).inProject<TrainOptions>(async ({ workspace, projectId, options, perform, print }) => {
  const { runIds } = await perform(operations['training.compare'], {
    ...options,
    projectId,
    settings: options.set,
    limit: limitOf(options),
  });
  const runs = runIds.map((id) => getRun(workspace, id));
  print(runs.map(runJson), runs.map(runRow));
});

const runs = projectCommand('runs', t('list the trained models', '列出模型')).inProject(
  async ({ workspace, projectId, perform, print }) => {
    const all = listRuns(workspace, projectId).map(({ id }) => getRun(workspace, id));
    const hasTables = all.some(({ comparison }) => comparison);
    const notes = hasTables ? unfinishedLines(all, await perform(operations['recipes.list'], {})) : [];
    print(all.map(runJson), all.length > 0 ? [...all.map(runRow), ...notes] : [t('No models yet.', '还没有模型。')]);
  },
);

const recipes = workspaceCommand('recipes', t('list the recipes and their settings', '列出方案及其设置')).inWorkspace(
  async ({ perform, print }) => {
    const all = await perform(operations['recipes.list'], {});
    print(
      all,
      all.map(({ name, summary }) => `${name.padEnd(18)} ${t(summary)}`),
    );
  },
);

const exportModel = projectCommand('export', t("write the newest model's bundle", '导出最新模型的模型包'))
  .requiredOption('--out <folder>', t('where to write it', '导出位置'))
  .option('--run <number>', t('another model than the newest', '模型编号，默认为最新'), asNumber)
  .addOption(modelOption('lab'))
  .inProject<ProjectOptions & { out: string; run?: number; model?: ModelRole }>(
    async ({ workspace, projectId, options, perform, print }) => {
      const runId = modelFor(findRun(workspace, projectId, options.run), options.model).id;
      const result = await perform(operations['bundle.export'], { projectId, runId, out: resolve(options.out) });
      const { version, role, out, sha256 } = result;
      const name = t(runName(version, role));
      print(result, [t(`${name} is in ${out}`, `${name}已导出至 ${out}`), `SHA-256 ${sha256}`]);
    },
  );

const predict = plainCommand('predict', t('classify pictures with a bundle', '用模型包识别图片'))
  .argument('<bundle>', t('the folder that export wrote', 'export 导出的文件夹'))
  .argument('<paths...>', t('pictures, or folders of them', '图片或其所在文件夹'))
  .option(
    '--mm-per-pixel <scale>',
    t("the pictures' scale, if not the model's", '图片的比例尺（与模型不同时填写）'),
    (value) => parseInput(z.coerce.number().positive(), value),
  )
  .option('--outlines', t("give each piece's outline in the JSON", '在 JSON 中给出每个物料的轮廓'))
  .action(async (bundle: string, paths: string[], options: PredictOptions & { json?: boolean }) => {
    const { predict } = await import('../../models/predict.ts');
    printByFile(options, await watched((task) => predict(bundle, paths, options, task)), predictionLine);
  });

const demo = workspaceCommand(
  'demo',
  t('build a simulated project, train it, and inspect a lot', '生成模拟项目，完成训练，并检验一个批次'),
).inWorkspace(
  async ({ workspace, perform, print }) => {
    const { projectId, runId, out, report } = await perform(demoOperations['demo.build'], { language });
    const [run, { name }] = [getRun(workspace, runId), getProject(workspace, projectId)];
    print({ project: name, simulated: true, out, report, sha256: run.manifest.sha256, ...runJson(run) }, [
      ...runLines(run),
      t(`The project is "${name}", and its bundle is in ${out}`, `项目名为“${name}”，模型包位于 ${out}`),
      t(`A simulated lot was inspected, and its report is ${report}.`, `已检验一个模拟批次，报告编号为 ${report}。`),
    ]);
  },
  { create: true },
);

export const trainingCommands: Command[] = [train, compare, runs, recipes, exportModel, predict, demo];
