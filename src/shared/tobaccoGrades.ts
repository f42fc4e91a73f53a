// The grades of flue-cured tobacco in GB 2635. They are given at second hand, so a lab confirms them before use.
import { type Text, text } from './text.ts';

export const GRADE_PARTS = ['position', 'colour', 'grade'] as const;
export type GradePart = (typeof GRADE_PARTS)[number];

/** Its parts are codes of `PART_FIELDS`. Null where the grade does not say. */
export interface Grade extends Record<GradePart, string | null> {
  code: string;
  /** The heading that it is listed under. */
  group: Text;
}

const GROUPS: [name: Text, codes: string][] = [
  [text('Lower (X)', '下部 (X)'), 'X1L X2L X3L X4L X1F X2F X3F X4F'],
  [text('Middle (C)', '中部 (C)'), 'C1L C2L C3L C4L C1F C2F C3F C4F'],
  [text('Upper (B)', '上部 (B)'), 'B1L B2L B3L B4L B1F B2F B3F B4F B1R B2R B3R'],
  [text('Fully ripe (H)', '完熟 (H)'), 'H1F H2F'],
  [text('Variegated (K)', '杂色 (K)'), 'CX1K CX2K B1K B2K B3K'],
  [text('Slick (S)', '光滑 (S)'), 'S1 S2'],
  [text('Greenish (V)', '微带青 (V)'), 'X2V C3V B2V B3V'],
  [text('Green-yellow (GY)', '青黄 (GY)'), 'GY1 GY2'],
];

/** Fully ripe leaves grow high on the stalk. CX, S and GY span several positions. */
const POSITIONS: Record<string, string> = { X: 'X', C: 'C', B: 'B', H: 'B' };

/** In the standard's order. */
export const GRADES: Grade[] = GROUPS.flatMap(([group, codes]) =>
  codes.split(' ').map((code) => {
    const [before, grade, after] = code.split(/(\d)/);
    return { code, group, position: POSITIONS[before] ?? null, colour: before === 'GY' ? 'GY' : after || null, grade };
  }),
);

/** The fields that are read off a grade, with each value's name by its code. */
export const PART_FIELDS: Record<GradePart, { name: Text; ordered: boolean; values: Record<string, Text> }> = {
  position: {
    name: text('position', '部位'),
    ordered: true,
    values: { B: text('upper', '上部'), C: text('middle', '中部'), X: text('lower', '下部') },
  },
  colour: {
    name: text('colour', '颜色'),
    ordered: false,
    values: {
      L: text('lemon', '柠檬黄'),
      F: text('orange', '橘黄'),
      R: text('red-brown', '红棕'),
      K: text('variegated', '杂色'),
      V: text('greenish', '微带青'),
      GY: text('green-yellow', '青黄'),
    },
  },
  grade: {
    name: text('grade', '等级'),
    ordered: true,
    values: { 1: text('1', '1'), 2: text('2', '2'), 3: text('3', '3'), 4: text('4', '4') },
  },
};

const levels = (en: string, zh: string): Text[] => en.split(', ').map((name, at) => text(name, zh.split(' ')[at]));

/** What a grader judges a grade by. One without levels is a number. */
export const FACTORS: { name: Text; levels: Text[] }[] = [
  {
    name: text('maturity', '成熟度'),
    levels: levels('mellow, ripe, mature, unripe, premature', '完熟 成熟 尚熟 欠熟 假熟'),
  },
  { name: text('structure', '叶片结构'), levels: levels('open, firm, close, tight', '疏松 尚疏松 稍密 紧密') },
  { name: text('body', '身份'), levels: levels('thin, less thin, medium, fleshy, heavy', '薄 稍薄 中等 稍厚 厚') },
  { name: text('oil', '油分'), levels: levels('rich, oily, less oily, lean', '多 有 稍有 少') },
  { name: text('colour intensity', '色度'), levels: levels('deep, strong, moderate, weak, pale', '浓 强 中 弱 淡') },
  { name: text('length (cm)', '长度 (cm)'), levels: [] },
  { name: text('damage (%)', '残伤 (%)'), levels: [] },
];

interface Named {
  name: string;
  code?: string;
}

const BY_CODE = new Map(GRADES.map((grade) => [grade.code, grade]));

/** The grade that a class is: by its name, in any case or width, or else by the name that it was made with. */
export function gradeOf({ name, code = '' }: Named): Grade | undefined {
  return BY_CODE.get(name.normalize('NFKC').trim().toUpperCase()) ?? BY_CODE.get(code);
}

/** Whether most of the classes are grades. S1 and S2 alone could be anything. */
export function areGrades(classes: readonly Named[]): boolean {
  const grades = classes.flatMap((entry) => gradeOf(entry) ?? []);
  return 2 * grades.length > classes.length && grades.some(({ colour }) => colour !== null);
}

/** The same class, or grades with the same letters whose numbers differ by one: C3F and C2F, but not C3L or B3F. */
export function withinOneGrade(one: Named, other: Named): boolean {
  const [a, b] = [gradeOf(one), gradeOf(other)];
  if (!a || !b) return one.name === other.name;
  return a.code.replace(/\d/, '') === b.code.replace(/\d/, '') && Math.abs(Number(a.grade) - Number(b.grade)) <= 1;
}
