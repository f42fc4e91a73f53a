import { type Text, text } from '../text.ts';

/** Attributes of a lot: training offers the first as a numeric target, and the second says where it came from. */
export const SCORE_ATTRIBUTE = 'panel_score';
export const SOURCE_ATTRIBUTE = 'panel_tasting';

const TITLES = new Map([
  [SCORE_ATTRIBUTE, text('Panel score', '审评总分')],
  [SOURCE_ATTRIBUTE, text('Scored at the tasting', '评分所属审评')],
]);

/** The user's own attributes keep the names that they were given. */
export const attributeTitle = (name: string): Text => TITLES.get(name) ?? text(name, name);
