import { TEMPLATES } from '../../../shared/templates.ts';

const GRADE_NAMES = TEMPLATES['tea-grade'].classes.map(({ name }) => name);

/** `Grade 1`, `grade1`, `1级`, `一级` and `1` are one grade. */
function gradeKey(name: string): string {
  const english = GRADE_NAMES.find(({ zh }) => zh === name)?.en ?? name;
  return (
    english
      .normalize('NFKC')
      .toLowerCase()
      .replace(/\s|grade|级/g, '') || english
  );
}

/** The place among `names` of the class that stands for a grade, or -1. */
export function placeOfGrade(names: readonly { name: string }[], grade: string): number {
  const exact = names.findIndex(({ name }) => name === grade);
  return exact >= 0 ? exact : names.findIndex(({ name }) => gradeKey(name) === gradeKey(grade));
}
