import { LabError } from '../../../shared/errors.ts';
import type { Field, FieldValue, LabelClass } from '../../../shared/fields.ts';
import { nameKey } from '../../../shared/names.ts';
import { text } from '../../../shared/text.ts';
import { areGrades, gradeOf } from '../../../shared/tobaccoGrades.ts';
import { matches } from '../../components/classGroups.ts';
import type { Project } from '../../components/project.ts';
import { labelledFields, nameOf, stepField, typed } from '../field.ts';
import type { Command, CommandGroup } from '../frame/command.ts';
import { inOrder } from '../inputQueue.ts';

/** Null takes a label away. */
export type Labeller = (value: FieldValue | null) => unknown;

const DIGITS = [...'0123456789'];
const LETTERS = [...'ABCDEFGHIJKLMNOPQRSTUVWXYZ'];

const withShift = (keys: string[]): string[] => keys.flatMap((key) => [key, `Shift+${key}`]);

export const activeIn = ({ classes }: Field): LabelClass[] => classes.filter(({ archived }) => !archived);

/** The keys that begin a number or a grade, and so cannot be commands. */
export function openingKeys(field: Field): string[] {
  if (field.kind === 'number') return [...DIGITS, '-', '.'];
  const classes = activeIn(field);
  return areGrades(classes) ? withShift([...new Set(classes.flatMap((entry) => gradeOf(entry)?.code[0] ?? []))]) : [];
}

const isCalled = (entry: LabelClass, words: string): boolean =>
  [entry.name, gradeOf(entry)?.code].some((name) => name && nameKey(name) === nameKey(words));

function numberFrom(words: string): number {
  const plain = words.normalize('NFKC').trim().replace('。', '.');
  // Three digits after a comma could be decimals or thousands.
  if (/^-?(\d+\.?\d*|\.\d+|\d+,\d\d?)$/.test(plain)) return Number(plain.replace(',', '.'));
  throw new LabError(`"${words}" is not a number. Type it like 12.5.`, `“${words}”不是数字。请按 12.5 的形式输入。`);
}

/** What Enter makes of some typing: a number, or the one class that it can mean. */
export function valueFrom(field: Field, words: string): FieldValue {
  if (field.kind === 'number') return { classId: field.classes[0].id, number: numberFrom(words) };
  const found = activeIn(field).filter((entry) => matches(entry, words));
  const meant = found.length === 1 ? found[0] : found.find((entry) => isCalled(entry, words));
  if (meant) return { classId: meant.id };
  throw found.length === 0
    ? new LabError(`Nothing is called "${words}".`, `没有“${words}”这一项。`)
    : new LabError(`"${words}" could mean several. Type more of the name.`, `“${words}”对应多项。请输入更完整的名称。`);
}

/** A whole grade needs no Enter, unless it begins another name. */
export function isWholeGrade(field: Field, words: string): boolean {
  const begun = activeIn(field).filter(
    (entry) => isCalled(entry, words) || nameKey(entry.name).startsWith(nameKey(words)),
  );
  return gradeOf({ name: words }) !== undefined && begun.length === 1 && isCalled(begun[0], words);
}

/** An Enter so soon after a whole grade ends that grade. It must not accept the suggestion for the next leaf. */
const ENTER_AFTER_GRADE_MS = 700;
/** The timer of the grade that such an Enter would end. */
let unended: number | undefined;

function expectEnter(): void {
  // In order, so that an Enter which waits for the next picture still comes first.
  const timer = window.setTimeout(() => inOrder(() => timer === unended && endGrade()), ENTER_AFTER_GRADE_MS);
  unended = timer;
}

function endGrade(): void {
  unended = undefined;
}

/** They come before all other commands: while something is typed, no letter is a tool. */
export function typingCommands(field: Field, label: Labeller): CommandGroup {
  const words = text('Typing', '输入');
  const applies = (): boolean => typed.get() !== '';
  const enter = (all: string): unknown => {
    typed.set('');
    return label(valueFrom(field, all));
  };
  const type = (key: string): unknown => {
    const all = typed.get() + key.slice(-1);
    if (!isWholeGrade(field, all)) return typed.set(all);
    expectEnter();
    return enter(all);
  };
  const commands = [
    { label: words, keys: openingKeys(field), run: type },
    { label: words, keys: [...withShift([...LETTERS, ...DIGITS]), '.', ',', '-'], applies, run: type },
    { label: words, keys: ['Enter'], applies, run: () => enter(typed.get()) },
    { label: words, keys: ['Enter'], applies: () => unended !== undefined, run: endGrade },
    { label: words, keys: ['Backspace'], applies, run: () => typed.set(typed.get().slice(0, -1)) },
    { label: words, keys: ['Escape'], applies, run: () => typed.set('') },
  ];
  return { title: words, commands };
}

export function classCommands(project: Project, field: Field, label: Labeller): CommandGroup {
  const keyed = field.classes.flatMap(({ id, name, key }) =>
    key ? { label: text(name, name), keys: [key], run: () => label({ classId: id }) } : [],
  );
  const number = { label: text('Type the number, then Enter', '输入数值后按 Enter'), keys: ['12.5'] };
  const grade = { label: text('Type the grade', '直接输入等级'), keys: ['C3F'] };
  const stepping: Command[] = [
    { label: text('Next field', '下一个标注项'), keys: ['F'], run: () => stepField(project, 1) },
    { label: text('Previous field', '上一个标注项'), keys: ['Shift+F'], run: () => stepField(project, -1) },
  ];
  return {
    title: field.name ? nameOf(field) : text('Classes', '类别'),
    commands: [
      ...(field.kind === 'number' ? [number] : keyed),
      ...(areGrades(activeIn(field)) ? [grade] : []),
      { label: text('Remove the label', '清除标注'), keys: ['`'], run: () => label(null) },
      ...(labelledFields(project).length > 1 ? stepping : []),
    ],
  };
}
