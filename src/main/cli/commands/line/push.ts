import { errorOf, LabError } from '../../../../shared/errors.ts';
import { ASPECT_NAMES, type BehaviourChange } from '../../../../shared/line/behaviour.ts';
import type { ModelRole } from '../../../../shared/modelRoles.ts';
import { type DeliveryOutcome, succeeded } from '../../../line/deployments.ts';
import { lineOperations } from '../../../line/operations.ts';
import { listSorters } from '../../../line/sorters.ts';
import { findRun } from '../../../models/runs.ts';
import type { Workspace } from '../../../workspace/workspace.ts';
import { asNumber, type LabCommand, type ProjectOptions, projectCommand } from '../../context.ts';
import { modelOption } from '../../modelOption.ts';
import { describeRefusal } from '../../refusals.ts';
import { print, t } from '../../terminal.ts';
import { type AccessOptions, credentialsOf, withAccessOptions } from './access.ts';

interface TargetOptions extends ProjectOptions, AccessOptions {
  to?: string[];
  all?: boolean;
  dryRun?: boolean;
}

interface PushOptions extends TargetOptions {
  run?: number;
  model?: ModelRole;
  first?: string;
  watch: number;
  force?: boolean;
}

function targetCommand(name: string, description: string): LabCommand {
  const command = projectCommand(name, description)
    .option('--to <target...>', t("a sorter's name, a folder or a URL", '分选机名称、文件夹或 URL'))
    .option('--all', t('every registered sorter', '所有已登记的分选机'))
    .option('--dry-run', t('show what would change, and send nothing', '只显示将发生的变化，不实际发送'));
  return withAccessOptions(command);
}

function targetsOf(workspace: Workspace, { to = [], all }: TargetOptions, first?: string): string[] {
  const targets = [...(first ? [first] : []), ...to, ...(all ? listSorters(workspace).map(({ name }) => name) : [])];
  if (targets.length > 0) return targets;
  throw new LabError(
    'Say where to: --to with a sorter, a folder or a URL, or --all once sorters are registered.',
    '请指定目标：用 --to 给出分选机、文件夹或 URL，或在登记分选机后使用 --all。',
  );
}

function changeLine({ aspect, before, after }: BehaviourChange): string {
  return `  ${t(ASPECT_NAMES[aspect])}${t(': ', '：')}${before ? `${t(before)} → ` : ''}${t(after)}`;
}

function lineOf({ sorter, state, version, restores, sha256, changes }: DeliveryOutcome): string {
  if (state === 'planned')
    return changes?.length
      ? t(`${sorter}: would change as follows`, `${sorter}：将发生以下变化`)
      : t(`${sorter}: would sort as it does now`, `${sorter}：分选方式不变`);
  if (state === 'unchanged')
    return t(
      `${sorter}: already has this model (delivery ${version})`,
      `${sorter}：已是此模型（第 ${version} 次下发）`,
    );
  if (restores)
    return t(
      `${sorter}: delivery ${restores} is back, as delivery ${version}`,
      `${sorter}：已回退到第 ${restores} 次下发（记为第 ${version} 次）`,
    );
  return t(`${sorter}: delivery ${version}, SHA-256 ${sha256}`, `${sorter}：第 ${version} 次下发，SHA-256 ${sha256}`);
}

/** The first sorter's `version` and `sha256` also stand at the top, for scripts that push to one. */
function show(options: TargetOptions, outcomes: DeliveryOutcome[]): void {
  for (const { sorter, state, checks, error, field } of outcomes) {
    const overruled = checks.filter(({ result }) => result !== 'pass').map(({ detail }) => t(detail));
    const notes = error ? [describeRefusal(errorOf({ error, field, retryable: false }))] : overruled;
    for (const words of notes) console.error(`${sorter}: ${words}`);
    if (
      state === 'refused' &&
      checks.some(({ result }) => result === 'hold') &&
      checks.every(({ result }) => result !== 'fail')
    ) {
      console.error(t('To push all the same, add --force.', '如仍要下发，请加 --force。'));
    }
  }
  const ok = outcomes.every(succeeded);
  const [{ version, sha256, bundle }] = outcomes;
  const lines = outcomes
    .filter(succeeded)
    .flatMap((outcome) => [lineOf(outcome), ...(outcome.changes ?? []).map(changeLine)]);
  if (options.json || lines.length > 0) print(options, { ok, version, sha256, bundle, sorters: outcomes }, lines);
  if (!ok) process.exitCode = 1;
}

export const pushCommand = targetCommand('push', t('check a model and deliver it to sorters', '检查模型并下发到分选机'))
  .option('--run <number>', t('the model’s number; by default the newest', '模型编号，默认为最新'), asNumber)
  .addOption(modelOption(t('the one that fits each sorter', '适合各分选机的那个')))
  .option(
    '--first <target>',
    t('goes alone, and the rest follow if it is well', '先单独下发到此目标，正常后再下发其余'),
  )
  .option('--watch <seconds>', t('how long the first must sort without a fault', '首台须无故障运行的秒数'), asNumber, 5)
  .option(
    '--force',
    t('overrule the checks that are matters of judgement, such as accuracy', '忽略准确率、速度等可由人判断的检查'),
  )
  .inProject<PushOptions>(async ({ workspace, projectId, options, perform }) => {
    const outcomes = await perform(lineOperations['line.push'], {
      projectId,
      runId: findRun(workspace, projectId, options.run).id,
      role: options.model,
      to: targetsOf(workspace, options, options.first),
      credentials: credentialsOf(options),
      force: options.force,
      dryRun: options.dryRun,
      trialSeconds: options.first ? options.watch : undefined,
    });
    show(options, outcomes);
  });

export const rollbackCommand = targetCommand(
  'rollback',
  t('bring back the model that a sorter had before', '让分选机回退到之前的模型'),
)
  .option('--restore <version>', t('the number of the delivery to bring back', '回退到第几次下发'), asNumber)
  .inProject<TargetOptions & { restore?: number }>(async ({ workspace, projectId, options, perform }) => {
    const outcomes = await perform(lineOperations['line.rollback'], {
      projectId,
      to: targetsOf(workspace, options),
      credentials: credentialsOf(options),
      version: options.restore,
      dryRun: options.dryRun,
    });
    show(options, outcomes);
  });
