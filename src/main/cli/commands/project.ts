import { runName } from '../../../shared/modelRoles.ts';
import { nothing } from '../../../shared/schemas.ts';
import type { MergeReport } from '../../exchange/package/importProject.ts';
import { packageOperations } from '../../exchange/package/operations.ts';
import { job } from '../../workspace/operation.ts';
import {
  asName,
  commandGroup,
  type ProjectOptions,
  projectCommand,
  type WorkspaceOptions,
  withWorkspace,
  workspaceCommand,
} from '../context.ts';
import { t, watched } from '../terminal.ts';
import { accountLines } from './exchange.ts';

const exportCommand = projectCommand('export', t('write the whole project as one file', '将整个项目导出为一个文件'))
  .requiredOption('--out <file>', t('the package, such as tea.leaflab', '项目包，如 tea.leaflab'))
  .inProject<ProjectOptions & { out: string }>(async ({ projectId, options, perform, print }) => {
    const report = await perform(packageOperations['project.export'], { projectId, out: options.out });
    const { project, out, images, runs, reports } = report;
    print(report, [
      t(
        `Exported "${project}" to ${out}. Pictures: ${images}, models: ${runs}, reports: ${reports}.`,
        `已将“${project}”导出到 ${out}：${images} 张图片、${runs} 个模型、${reports} 份报告。`,
      ),
    ]);
  });

function mergeLines(report: MergeReport): string[] {
  const { project, changes, conflicts } = report;
  return [
    changes.length + conflicts > 0
      ? t(`Merged into "${project}".`, `已合并到“${project}”。`)
      : t(`Nothing in the package is new to "${project}".`, `项目包中没有“${project}”尚缺的内容。`),
    ...changes.map(
      ({ what, added, updated }) =>
        `  ${t(what)}${t(': ', '：')}${t(`${added} added, ${updated} updated`, `新增 ${added}，更新 ${updated}`)}`,
    ),
    ...(conflicts > 0
      ? [
          t(
            `Conflicting labels, waiting in Label > Review: ${conflicts}`,
            `标注冲突，请到“标注 > 复核”处理：${conflicts}`,
          ),
        ]
      : []),
    ...accountLines(report),
  ];
}

const importCommand = workspaceCommand('import', t('merge a project’s package', '导入并合并项目包'))
  .argument('<file>', t('what "project export" wrote', '“project export”导出的文件'))
  .option('-p, --project <name>', t('merge into this project, or make it', '合并到此项目；不存在则新建'), asName)
  .action(async (path: string, options: WorkspaceOptions & { project?: string }) => {
    const { stagePackage } = await import('../../exchange/package/staged.ts');
    const { importProject } = await import('../../exchange/package/importProject.ts');
    // First, so that a bad package does not even make a workspace.
    const staged = await watched((task) => stagePackage(path, task));
    const merging = job('staff', nothing, (context) =>
      importProject(context, staged, { path, project: options.project }),
    );
    await withWorkspace({ ...options, create: true }, async ({ perform, print }) => {
      const report = await perform(merging, {});
      print(report, mergeLines(report));
    }).finally(() => staged.close());
  });

const bundleCommand = workspaceCommand(
  'import',
  t('import a bundle as a model, to release or push', '导入模型包，以便发布或下发'),
)
  .argument('<folder>', t('what "export" wrote', '“export”导出的文件夹'))
  .option('-p, --project <name>', t('another project than the bundle’s own', '导入到其他项目'), asName)
  .action(async (path: string, options: WorkspaceOptions & { project?: string }) => {
    const { checkedBundle, importBundle } = await import('../../exchange/package/importBundle.ts');
    const bundle = await checkedBundle(path);
    await withWorkspace({ ...options, create: true }, ({ workspace, print }) => {
      const report = importBundle({ workspace, operatorId: null }, bundle, options.project);
      const { run, project, warnings } = report;
      print(report, [
        t(`It is ${runName(run).en} of "${project}".`, `即“${project}”的${runName(run).zh}。`),
        ...warnings.map((warning) => t(warning)),
      ]);
    });
  });

export const packageCommands = [
  commandGroup('project', t('carry a project to another workspace', '在工作区之间迁移项目'), [
    exportCommand,
    importCommand,
  ]),
  commandGroup('bundle', t('take in a model from another workspace', '接收其他工作区的模型'), [bundleCommand]),
];
