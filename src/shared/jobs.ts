import type { Failure } from './errors.ts';
import type { Progress } from './task.ts';
import { type Text, text } from './text.ts';

export type JobUpdate<Result = unknown> =
  | { state: 'running'; progress?: Progress }
  | { state: 'done'; result: Result }
  | ({ state: 'failed' } & Failure)
  | { state: 'cancelled' }
  /** The engine ended while it ran. */
  | { state: 'interrupted' };

export type JobStatus<Input = unknown, Result = unknown> = JobUpdate<Result> & {
  id: number;
  name: string;
  input: Input;
  startedAt: string;
  /** Who ordered it, if they did so from another computer. */
  remoteOperatorId?: number;
  /** Counts this job's updates, so that a late one can be told from a new one. */
  revision: number;
  /** A person has closed its outcome, or ordered the same work again. */
  dismissed?: boolean;
};

interface LongJob {
  title: Text;
  /** The screen on which to take it up, for work that must not simply be ordered again. */
  reviewAt?: string;
}

/** Work that a person would miss if it were left unfinished. */
export const LONG_JOBS: Partial<Record<string, LongJob>> = {
  'training.train': { title: text('Training', '训练') },
  'training.compare': { title: text('The paper’s table', '论文对比表') },
  'runs.repeat': { title: text('Repeating a training', '重复训练') },
  'dataset.import': { title: text('Import', '导入') },
  'dataset.export': { title: text('Export', '导出') },
  'project.import': { title: text('Importing a project', '导入项目') },
  'project.export': { title: text('Exporting a project', '导出项目') },
  'cubes.watch': { title: text('Watching for cubes', '监视高光谱文件夹') },
  'bundle.export': { title: text('Exporting a bundle', '导出模型包') },
  'backbones.fetch': { title: text('Downloading backbones', '下载预训练网络') },
  'backups.write': { title: text('Backup', '备份') },
  'segmentation.applyToAll': { title: text('Outlining all pictures', '重新勾画全部图片') },
  'finder.teach': { title: text('Teaching the finder', '训练查找器') },
  'outliner.outlineBoxes': { title: text('Turning boxes into outlines', '将矩形框转为轮廓') },
  'demo.build': { title: text('Making the demo', '生成演示') },
  'line.pull': { title: text('Pulling doubtful pieces', '取回存疑物料') },
  'line.push': { title: text('Push', '下发'), reviewAt: '/deploy' },
  'line.rollback': { title: text('Rollback', '回退'), reviewAt: '/deploy' },
};

/** Stopped halfway, and nobody has dealt with it yet. */
export function isUnfinished({ name, state, dismissed }: JobStatus): boolean {
  return name in LONG_JOBS && !dismissed && (state === 'cancelled' || state === 'interrupted');
}
