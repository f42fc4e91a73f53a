import type { Command } from 'commander';
import { FieldError } from '../../../shared/errors.ts';
import { methodName } from '../../../shared/modelRoles.ts';
import { findByName, unknownName } from '../../../shared/names.ts';
import { inspectionOperations as operations } from '../../inspection/operations.ts';
import { limitNames, listSpecifications, readSpecification, SPECIFICATION } from '../../inspection/specifications.ts';
import { findRun } from '../../models/runs.ts';
import { findLot } from '../../workspace/lots.ts';
import { asNumber, type ProjectOptions, projectCommand } from '../context.ts';
import { inspectionLines, specificationLine, trialLine } from '../inspectionLines.ts';
import { t } from '../terminal.ts';

const RUN = ['--run <number>', t('another model than the newest', '模型编号，默认为最新'), asNumber] as const;

const release = projectCommand(
  'release',
  t("make a model the project's method for inspection", '将模型发布为项目的检验方法'),
)
  .option(...RUN)
  .inProject<ProjectOptions & { run?: number }>(async ({ workspace, projectId, options, perform, print }) => {
    const runId = findRun(workspace, projectId, options.run).id;
    const method = await perform(operations['methods.release'], { projectId, runId });
    const name = t(methodName(method));
    print(method, [t(`Released for inspection: ${name}.`, `已发布为检验方法：${name}。`)]);
  });

const score = projectCommand(
  'score',
  t('show how a model judges lots, beside the released method', '查看模型对各批次的判定，并与现行检验方法对比'),
)
  .option(...RUN)
  .option('--lots <codes...>', t('other lots than the ten latest', '指定批次（默认：最近十批）'))
  .inProject<ProjectOptions & { run?: number; lots?: string[] }>(
    async ({ workspace, projectId, options, perform, print }) => {
      const runId = findRun(workspace, projectId, options.run).id;
      const lotIds = options.lots?.map((code) => {
        const id = findLot(workspace, code);
        if (id === undefined) throw new FieldError('lots', `There is no lot "${code}".`, `没有批次“${code}”。`);
        return id;
      });
      const trials = await perform(operations['methods.try'], { runId, lotIds });
      print(trials, trials.length > 0 ? trials.map(trialLine) : [t('No lots yet.', '还没有批次。')]);
    },
  );

const inspect = projectCommand('inspect', t('add pictures to a lot, and judge it', '向批次添加图片并检验'))
  .argument('[paths...]', t('pictures or cubes, or folders of them', '图片、高光谱数据或其所在文件夹'))
  .requiredOption('--lot <code>', t('the lot', '批号'))
  .option(
    '--spec <name or file>',
    t('the specification: a stored one, or a JSON or YAML file', '质量标准：已保存的名称，或 JSON、YAML 文件'),
  )
  .option('--mm-per-pixel <scale>', t("the added pictures' scale", '所添加图片的比例尺'), asNumber)
  .inProject<ProjectOptions & { lot: string; spec?: string; mmPerPixel?: number }>(
    async (
      { projectId, options: { lot, spec: specification = null, mmPerPixel }, perform, print },
      paths: string[],
    ) => {
      const inspection = await perform(operations['inspection.run'], {
        projectId,
        lot,
        paths,
        specification,
        mmPerPixel,
      });
      print(inspection, inspectionLines(inspection));
    },
  );

const specs = projectCommand(
  'specs',
  t("list, add or remove the project's specifications", '列出、添加或删除项目的质量标准'),
)
  .option(
    '--add <file>',
    t('store a JSON or YAML file, in place of any of its name', '保存 JSON 或 YAML 文件，同名的将被替换'),
  )
  .option('--remove <name>', t('remove one', '删除一个质量标准'))
  .inProject<ProjectOptions & { add?: string; remove?: string }>(
    async ({ workspace, projectId, options, perform, print }) => {
      const idOf = (name: string): number | undefined => findByName(listSpecifications(workspace, projectId), name)?.id;
      const added = options.add && (await readSpecification(workspace, projectId, options.add));
      if (options.remove) {
        const [id, names] = [idOf(options.remove), listSpecifications(workspace, projectId).map(({ name }) => name)];
        if (id === undefined) throw unknownName(SPECIFICATION, options.remove, names);
        await perform(operations['specifications.delete'], { id });
      }
      if (added) await perform(operations['specifications.save'], { ...added, projectId, id: idOf(added.name) });
      const [all, names] = [listSpecifications(workspace, projectId), limitNames(workspace, projectId)];
      const lines = all.map((specification) => specificationLine(specification, names));
      print(all, all.length > 0 ? lines : [t('No specifications yet.', '还没有质量标准。')]);
    },
  );

export const inspectionCommands: Command[] = [release, score, specs, inspect];
