import { z } from 'zod';
import { parseInput } from '../../../../shared/validation.ts';
import type { FrameReport } from '../../../line/runtime/report.ts';
import { userPathSchema } from '../../../workspace/userPath.ts';
import { type LabCommand, plainCommand } from '../../context.ts';
import { print, t } from '../../terminal.ts';

export const sorterOptionsSchema = z.object({
  models: userPathSchema,
  model: z.string().optional(),
  frames: userPathSchema,
  line: userPathSchema.optional(),
  calibration: userPathSchema.optional(),
  state: userPathSchema.optional(),
  host: z.string().min(1).optional(),
  port: z.coerce.number().int().min(0).max(65535).optional(),
  count: z.coerce.number().int().positive().optional(),
  fps: z.coerce.number().positive().optional(),
  loop: z.boolean().optional(),
  quiet: z.boolean().optional(),
});

/** A command that takes a sorter's options. */
export const sortingCommand = (name: string, description: string): LabCommand =>
  plainCommand(name, description)
    .requiredOption(
      '--models <folder>',
      t("the folder pushed to, one model's folder, or a bundle", '下发文件夹、单个模型的文件夹或模型包'),
    )
    .requiredOption(
      '--frames <source>',
      t("a camera's id, simulated, or a folder of pictures", '相机编号、simulated 或图片文件夹'),
    )
    .option('--model <project>', t('which model, where there are several', '有多个模型时指定其一'))
    .option('--line <file>', t("the machine's motion, valves and PLC, in YAML", '机器的运动、喷阀和 PLC 设置（YAML）'))
    .option(
      '--calibration <file>',
      t('from "leaflab devices calibrate export"', '由“leaflab devices calibrate export”生成'),
    )
    .option('--host <address>', t('where to listen; by default this computer only', '监听地址，默认仅限本机'))
    .option('--port <number>', t('by default 7443', '默认 7443'))
    .option('--state <folder>', t('for the token, the certificate and doubtful pieces', '存放令牌、证书和存疑物料'))
    .option('--count <number>', t('stop after so many frames', '处理指定帧数后停止'))
    .option('--loop', t('start a folder of pictures over at its end', '循环读取图片文件夹'))
    .option('--fps <number>', t('the frame rate of a folder of pictures', '图片文件夹的帧率'))
    .option('--quiet', t('print no line for each frame', '不逐帧输出'));

export const sorterCommand = sortingCommand('sorter', t("sort frames on a line's computer", '在产线电脑上运行分选'))
  .option('--supervised', t('stop when standard input closes', '标准输入关闭时停止'))
  .action(sort);

async function sort(given: { json?: boolean; supervised?: boolean }): Promise<void> {
  const options = parseInput(sorterOptionsSchema, given);
  const { startRuntime } = await import('../../../line/runtime/start.ts');
  const { readLine } = await import('../../../line/runtime/settings.ts');
  const silent = options.quiet || given.json;
  const runtime = await startRuntime({
    ...options,
    line: await readLine(options.line, options.calibration),
    onFrame: (report: FrameReport) => silent || process.stdout.write(`${JSON.stringify(report)}\n`),
    log: (words) => console.error(t(words)),
  });
  const { url, fingerprint, tokenFile } = runtime;
  console.error(
    t(
      `Listening on ${url}\nFingerprint ${fingerprint}\nToken in ${tokenFile}`,
      `监听地址 ${url}\n证书指纹 ${fingerprint}\n令牌文件 ${tokenFile}`,
    ),
  );
  // Windows has no SIGTERM. It sends SIGBREAK for Ctrl+Break, and SIGHUP when the console is closed.
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGBREAK', 'SIGHUP']) process.once(signal, runtime.stop);
  if (given.supervised) process.stdin.once('end', runtime.stop).resume();
  // Whoever read the lines has gone, as after `| head`.
  process.stdout.on('error', runtime.stop);

  const status = await runtime.finished.finally(() => given.supervised && process.stdin.destroy());
  const { frames, pieces, fired, late, dropped } = status.counts;
  if (given.json) print(given, status, []);
  console.error(
    t(
      `${frames} frames (${dropped} dropped), ${pieces} pieces, ${fired} shots, ${late} too late.`,
      `共 ${frames} 帧（丢失 ${dropped} 帧），${pieces} 个物料，喷吹 ${fired} 次，超时 ${late} 次。`,
    ),
  );
  if (frames === 0 && status.faults.length > 0) process.exitCode = 1;
}
