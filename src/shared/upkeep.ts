import { type Text, text } from './text.ts';

export interface Restored {
  ok: boolean;
  from: string;
  /** Where the database that was there has been put. */
  replaced: string | null;
  /** Captures of the backup that have since been emptied from the bin, pictures and all. */
  emptied: number;
  /** The originals that neither the backup nor the workspace has whole. */
  problems: Text[];
}

export function restoredLines({ from, replaced, emptied }: Restored): Text[] {
  return [
    text(`Restored from ${from}`, `已从 ${from} 恢复`),
    replaced && text(`The database that was there is kept as ${replaced}`, `原数据库已保留为 ${replaced}`),
    emptied &&
      text(
        `Pictures left out, because they have since been emptied from the bin: ${emptied}`,
        `有 ${emptied} 张图片此后已从回收站彻底删除，未能恢复`,
      ),
  ].filter((line) => typeof line === 'object' && line !== null);
}

/** What emptying the bin would delete. A project counts with its captures and runs. */
export interface BinContents {
  projects: number;
  captures: number;
  runs: number;
  tastings: number;
}

export interface Emptied extends BinContents {
  /** The originals deleted. */
  files: number;
  bytes: number;
}

export function binLine({ projects, captures, runs, tastings }: BinContents): Text {
  return text(
    `Projects: ${projects}. Pictures: ${captures}. Models: ${runs}. Tastings: ${tastings}.`,
    `项目 ${projects} 个，图片 ${captures} 张，模型 ${runs} 个，审评 ${tastings} 场。`,
  );
}

export function freedLine({ files, bytes }: Emptied): Text {
  const megabytes = (bytes / 2 ** 20).toFixed(1);
  return text(
    `Files deleted: ${files}. Space freed: ${megabytes} MB.`,
    `已删除 ${files} 个文件，释放 ${megabytes} MB。`,
  );
}
