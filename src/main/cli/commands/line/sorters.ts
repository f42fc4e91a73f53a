import { LabError } from '../../../../shared/errors.ts';
import { ASPECT_NAMES, describeBehaviour, EJECTION_ASPECTS } from '../../../../shared/line/behaviour.ts';
import type { Bins } from '../../../../shared/line/bins.ts';
import { RUNTIME_KEYS, type SorterRuntime } from '../../../../shared/line/runtimes.ts';
import { leftOnSorter, SECRET_IN_FILE, STANDING_NAMES } from '../../../../shared/line/terms.ts';
import { ROLE_NAMES, runName } from '../../../../shared/modelRoles.ts';
import { lineOperations } from '../../../line/operations.ts';
import type { SorterState } from '../../../line/sorterState.ts';
import { listSorters, type Sorter, sorterNamed } from '../../../line/sorters.ts';
import {
  asNumber,
  commandGroup,
  type LabCommand,
  projectCommand,
  type WorkspaceContext,
  type WorkspaceOptions,
  workspaceCommand,
} from '../../context.ts';
import { t } from '../../terminal.ts';
import { type AccessOptions, credentialsOf, withAccessOptions } from './access.ts';

interface SettingOptions extends WorkspaceOptions, AccessOptions {
  address?: string;
  runtime?: SorterRuntime;
  budgetMs?: number;
  maxOpset?: number;
  mmPerPixel?: number;
  bin?: string[];
}

function binOf(entry: string): Bins[number] {
  const [, name, bin] = /^(.+)=(\d+)$/s.exec(entry) ?? [];
  if (name) return { class: name, bin: Number(bin) };
  throw new LabError(`Write --bin as CLASS=NUMBER, not "${entry}".`, `--bin 应写成“类别=编号”，而不是“${entry}”。`);
}

function settingCommand(name: string, description: string): LabCommand {
  const command = workspaceCommand(name, description)
    .argument('<name>')
    .choice('--runtime <name>', t('the library that runs its models', '分选机使用的推理库'), RUNTIME_KEYS)
    .option('--budget-ms <number>', t('the time from exposure to decision', '从曝光到判定的耗时上限'), asNumber)
    .option('--max-opset <number>', t('the highest ONNX opset that it runs', '支持的最高 ONNX 算子集'), asNumber)
    .option('--mm-per-pixel <number>', t("its camera's scale", '相机的比例尺'), asNumber)
    .option(
      '--bin <class=number...>',
      t('where each class goes; 0 stays in the stream', '各类别的料仓，0 表示留在料流中'),
    );
  return withAccessOptions(command);
}

/** Saves, then asks the sorter, which is how its fingerprint comes to light. */
async function save(
  { options, perform, print }: WorkspaceContext<SettingOptions>,
  base: Partial<Sorter> & Pick<Sorter, 'name' | 'location'>,
): Promise<void> {
  const {
    address = base.location,
    runtime = base.runtime,
    budgetMs = base.budgetMs,
    maxOpset = base.maxOpset,
    mmPerPixel = base.mmPerPixel,
  } = options;
  const bins = options.bin?.map(binOf) ?? base.bins;
  const draft = { id: base.id, name: base.name, address, runtime, budgetMs, maxOpset, mmPerPixel, bins };
  const sorter = await perform(lineOperations['sorters.save'], { ...draft, credentials: credentialsOf(options) });
  const { error, unconfirmed } = await perform(lineOperations['sorters.standing'], { sorterId: sorter.id });
  print({ ...sorter, error, unconfirmed }, [
    t(`${sorter.name} is registered at ${sorter.location}.`, `已登记 ${sorter.name}，地址为 ${sorter.location}。`),
    ...(sorter.hasSecret && !sorter.inKeyStore ? [t(SECRET_IN_FILE)] : []),
    ...(error ? [t(error)] : []),
    ...(unconfirmed
      ? [`  leaflab sorters set "${sorter.name}" -w "${options.workspace}" --trust ${unconfirmed.fingerprint}`]
      : []),
  ]);
}

function standingLine(name: string, { state, version, since, note, behaviour, runtime, error }: SorterState): string {
  const facts = behaviour && describeBehaviour(behaviour);
  const project = behaviour?.project ?? note?.project;
  const rate = runtime?.latencyMs && [runtime.piecesPerSecond.toFixed(0), runtime.latencyMs.p99.toFixed(1)];
  return [
    `${name}${t(': ', '：')}${t(STANDING_NAMES[state])}`,
    version !== undefined && t(`delivery ${version}`, `第 ${version} 次下发`),
    note &&
      t(
        `${project}, ${runName(note.modelVersion).en}, by ${note.by}`,
        `${project}，${runName(note.modelVersion).zh}，下发人 ${note.by}`,
      ),
    note?.role && t(ROLE_NAMES[note.role]),
    ...(facts ? EJECTION_ASPECTS.map((aspect) => `${t(ASPECT_NAMES[aspect])}${t(': ', '：')}${t(facts[aspect])}`) : []),
    since && t(`since ${since}`, `自 ${since} 起`),
    rate && t(`${rate[0]} pieces/s, p99 ${rate[1]} ms`, `每秒 ${rate[0]} 个，p99 ${rate[1]} 毫秒`),
    error && t(error),
  ]
    .filter(Boolean)
    .join(' · ');
}

const NONE = t(
  'No sorter is registered. Add one with "leaflab sorters add".',
  '尚未登记分选机。请用“leaflab sorters add”添加。',
);

const add = settingCommand('add', t('register a sorter', '登记分选机'))
  .argument('<address>', t('a folder, or an sftp, ftps, ftp or https URL', '文件夹，或 sftp、ftps、ftp、https 地址'))
  .inWorkspace<SettingOptions>((cli, name: string, location: string) => save(cli, { name, location }));

const set = settingCommand(
  'set',
  t("change a sorter's settings, or confirm its fingerprint", '修改分选机设置或确认其指纹'),
)
  .option('--address <address>', t('its new address', '新地址'))
  .inWorkspace<SettingOptions>((cli, name: string) => save(cli, sorterNamed(cli.workspace, name)));

const remove = workspaceCommand('remove', t('forget a sorter; its models stay on it', '注销分选机，其上的模型保持不变'))
  .argument('<name>')
  .inWorkspace(async ({ workspace, perform, print }, name: string) => {
    await perform(lineOperations['sorters.remove'], { sorterId: sorterNamed(workspace, name).id });
    print({ removed: name }, [t(`${name} is removed.`, `已注销 ${name}。`)]);
  });

const list = workspaceCommand('list', t('the registered sorters', '已登记的分选机')).inWorkspace(
  async ({ perform, print }) => {
    const sorters = await perform(lineOperations['sorters.list'], {});
    print(sorters, sorters.length > 0 ? sorters.map(({ name, location }) => `${name}\t${location}`) : [NONE]);
  },
);

const status = projectCommand('status', t('ask each sorter what it runs', '查询各分选机正在运行的模型')).inProject(
  async ({ workspace, projectId, perform, print }) => {
    const standings = await Promise.all(
      listSorters(workspace).map(async ({ id, name }) => ({
        sorter: name,
        ...(await perform(lineOperations['sorters.standing'], { sorterId: id, projectId })),
      })),
    );
    print(standings, standings.length > 0 ? standings.map((one) => standingLine(one.sorter, one)) : [NONE]);
  },
);

const pull = projectCommand(
  'pull',
  t("fetch a runtime's doubtful pieces for labelling", '从 LeafLab 分选程序取回存疑物料以供标注'),
)
  .argument('<name>')
  .inProject(async ({ workspace, projectId, perform, print }, name: string) => {
    const sorterId = sorterNamed(workspace, name).id;
    const pulled = await perform(lineOperations['line.pull'], { projectId, sorterId });
    print(pulled, [
      t(`${pulled.pieces} pieces wait to be labelled.`, `已取回 ${pulled.pieces} 个物料，等待标注。`),
      ...(pulled.left > 0 ? [t(leftOnSorter(pulled.left))] : []),
    ]);
  });

const purpose = t('register sorters and see what they run', '登记分选机并查看其状态');
export const sortersCommand = commandGroup('sorters', purpose, [add, set, remove, list, status, pull]);
