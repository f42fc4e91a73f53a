import { z } from 'zod';
import { nameSchema } from '../../../shared/schemas.ts';
import { SUBJECTS } from '../../../shared/segmentation.ts';
import { FLAGS } from '../../../shared/station.ts';
import { parseInput } from '../../../shared/validation.ts';
import type { StationCapture } from '../../station/filing.ts';
import { stationOperations } from '../../station/operations.ts';
import { stationProject } from '../../station/setup.ts';
import { ensureClass } from '../../workspace/classes.ts';
import { type ProjectOptions, projectCommand, withWorkspace } from '../context.ts';
import { language, print, t } from '../terminal.ts';
import { devicesCommand } from './devices.ts';

interface CaptureOptions extends ProjectOptions {
  camera?: string;
  count: string;
  lot?: string;
  class?: string;
  subject?: string;
}

const optionsSchema = z.object({
  subject: z.enum(SUBJECTS).optional(),
  count: z.coerce.number().int().min(1).max(100_000),
  class: nameSchema.optional(),
});

function lineOf({ name, pieces, grams, flags }: StationCapture): string {
  const facts = [pieces !== null && t(`${pieces} pieces`, `${pieces} 个物料`), grams !== null && `${grams} g`];
  return [name, ...facts, ...flags.map((flag) => t(FLAGS[flag]))].filter(Boolean).join('  ');
}

async function capture(options: CaptureOptions): Promise<void> {
  const { count, subject, class: className } = parseInput(optionsSchema, options);
  const { camera, lot } = options;
  await withWorkspace({ ...options, create: true }, async ({ workspace, perform }) => {
    const projectId = stationProject(workspace, { name: options.project, subject, language }, camera).id;
    const classId = className === undefined ? null : ensureClass(workspace, projectId, className);
    const taken: StationCapture[] = [];
    while (taken.length < count) {
      const stored = await perform(stationOperations['station.capture'], { projectId, camera, lot, classId });
      taken.push(stored);
      // Said at once, so that a later failure does not hide what was kept.
      (options.json ? console.error : console.log)(lineOf(stored));
    }
    print(options, { captures: count, taken }, [t(`Captured: ${count}`, `已采集：${count}`)]);
  });
}

const captureCommand = projectCommand('capture', t('take pictures at the station', '在工位上采集图片'))
  .option(
    '--camera <id>',
    t("such as simulated; by default the project's profile", '如 simulated；默认使用项目的工位配置'),
  )
  .option('--count <number>', t('how many pictures', '采集张数'), '1')
  .option('--lot <code>', t('the lot, made if it is new', '批号，不存在则新建'))
  .option('--class <name>', t('labels everything in the picture', '用该类别标注整张图片'))
  .option(
    '--subject <subject>',
    t('of a new project: whole, single or many', '新项目的拍摄对象：whole、single 或 many'),
  )
  .action(capture);

export const stationCommands = [captureCommand, devicesCommand];
