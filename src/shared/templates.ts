import type { Segmentation, Subject } from './segmentation.ts';
import { type Text, text } from './text.ts';
import { GRADES } from './tobaccoGrades.ts';

interface Template {
  title: Text;
  subject: Subject;
  segmentation?: Partial<Segmentation>;
  /** The classes are grades, best first. */
  ordered?: boolean;
  classes: { name: Text; eject?: boolean }[];
  parts?: Text[];
}

const TABLE = {
  'leaf-stalk': {
    title: text('Leaf, stalk and bud', '叶、梗、芽'),
    subject: 'many',
    classes: [{ name: text('leaf', '叶') }, { name: text('stalk', '梗'), eject: true }, { name: text('bud', '芽') }],
  },
  'fresh-shoot': {
    title: text('Fresh shoots', '鲜叶等级'),
    subject: 'many',
    segmentation: { channel: 'green-red', branched: true },
    classes: [
      { name: text('bud', '单芽') },
      { name: text('bud and one leaf', '一芽一叶') },
      { name: text('bud and two leaves', '一芽二叶') },
      { name: text('bud and three leaves', '一芽三叶') },
      { name: text('single leaf', '单片叶') },
      { name: text('stalk', '叶梗'), eject: true },
    ],
    parts: [text('bud', '芽'), text('leaf', '叶'), text('stalk', '梗')],
  },
  'tobacco-position': {
    title: text('Tobacco position', '烟叶部位'),
    subject: 'single',
    ordered: true,
    classes: [{ name: text('upper', '上部') }, { name: text('middle', '中部') }, { name: text('lower', '下部') }],
  },
  'gb-2635': {
    title: text('Flue-cured tobacco grades (GB 2635)', '烤烟等级（GB 2635）'),
    subject: 'single',
    classes: GRADES.map(({ code }) => ({ name: text(code, code) })),
  },
  'tea-grade': {
    title: text('Tea grades', '茶叶等级'),
    subject: 'whole',
    ordered: true,
    classes: ['一级', '二级', '三级', '四级'].map((zh, index) => ({ name: text(`grade ${index + 1}`, zh) })),
  },
  blank: { title: text('Blank', '空白'), subject: 'many', classes: [] },
} satisfies Record<string, Template>;

export type TemplateName = keyof typeof TABLE;
export const TEMPLATES: Record<TemplateName, Template> = TABLE;
export const TEMPLATE_NAMES = Object.keys(TABLE) as TemplateName[];
