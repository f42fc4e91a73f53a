import { type Text, text } from '../../../shared/text.ts';
import type { Chosen } from './readScores.ts';

export type ScoreCounts = Record<'added' | 'unchanged' | 'corrected' | 'kept', number>;

export interface ScoreImportSummary extends ScoreCounts, Record<'scores' | 'tasters' | 'samples', number> {
  attributes: string[];
  columns: Chosen;
}

/** What an import chose and did, a line each, for the command line and the window alike. */
export function summaryOf(account: ScoreImportSummary): Text[] {
  const { scores, tasters, samples, attributes, added, unchanged, corrected, kept, columns } = account;
  const wide = columns.taster.length === 0;
  const parts: [Text, string[], joint: string][] = [
    [text('Taster column', '审评员列'), columns.taster, ' + '],
    [text('Sample column', '样品列'), columns.sample, ' + '],
    [text('Replicate column', '重复列'), columns.replicate, ' + '],
    [text('Attribute column', '因子列'), columns.attribute, ' + '],
    [wide ? text('A column for each taster', '每位审评员一列') : text('Score columns', '评分列'), columns.scores, ', '],
    [text('Ignored columns', '未使用的列'), columns.ignored.map((name) => name || '""'), ', '],
  ];
  return [
    text(
      `Scores: ${scores} (tasters: ${tasters}, samples: ${samples}, attributes: ${attributes.length}). New: ${added}, already here: ${unchanged}, corrected: ${corrected}.`,
      `共 ${scores} 个评分（${tasters} 名审评员、${samples} 个样品、${attributes.length} 个因子）。新增 ${added}，已存在 ${unchanged}，更正 ${corrected}。`,
    ),
    ...(kept > 0 ? [text(`Kept although the file differs: ${kept}.`, `保留与文件不同的评分 ${kept} 个。`)] : []),
    ...parts
      .filter(([, names]) => names.length > 0)
      .map(([{ en, zh }, names, joint]) => text(`${en}: ${names.join(joint)}`, `${zh}：${names.join(joint)}`)),
  ];
}
