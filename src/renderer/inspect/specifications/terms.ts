import { FIGURE_NAMES, FOREIGN_MATTER } from '../../../shared/inspection/limits.ts';
import type { Limit } from '../../../shared/inspection/specification.ts';
import { type Text, text } from '../../../shared/text.ts';

/** What a limit can be on. */
export const KIND_NAMES: Record<Limit['of'], Text> = {
  share: text('Share of classes', '类别占比'),
  foreign: FOREIGN_MATTER,
  field: text('Share in a field', '标注项占比'),
  mean: text('Mean of a field', '标注项均值'),
  part: text('A part', '局部区域'),
  grade: text('Grade', '等级'),
  fraction: text('Sieve fraction', '筛分占比'),
  dust: text('Dust', '碎末'),
  ...FIGURE_NAMES,
};
