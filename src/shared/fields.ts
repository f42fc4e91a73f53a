import { z } from 'zod';
import { ofProject } from './schemas.ts';
import { type Text, text } from './text.ts';

/** The class is a project's first field. It has this id in every project. */
export const CLASS_FIELD = 0;

export const ofField = ofProject.extend({ fieldId: z.int().nonnegative().default(CLASS_FIELD) });

export const MOST_FIELDS = 50;
/** In a choice that is made at once. More are taken for free text. */
export const MOST_VALUES = 100;
export const LARGEST_NUMBER = 1e12;

export const FIELD_KINDS = ['choice', 'ordered', 'number'] as const;
export type FieldKind = (typeof FIELD_KINDS)[number];

export const FIELD_KIND_NAMES: Record<FieldKind, Text> = {
  choice: text('choice', '选项'),
  ordered: text('ordered choice', '有序选项'),
  number: text('number', '数值'),
};

/** A class of the project, or a value of one of its fields. */
export interface LabelClass {
  id: number;
  name: string;
  colour: string;
  /** The digit that sets it. */
  key: string | null;
  eject: boolean;
  /** It keeps its labels, but takes no new ones and is not suggested or trained on. */
  archived: boolean;
  /** What it stood for in GB 2635 when it was made. */
  code?: string;
}

export interface Field {
  id: number;
  name: string;
  kind: FieldKind;
  /** Its values, in order. A number field has one without a name, which every label bears beside its number. */
  classes: LabelClass[];
  /** For a field that is read off the class, as position is off C3F: its value's id, by the id of the class. */
  byClass?: Record<number, number>;
}

/** What an object has in one field. */
export interface FieldValue {
  classId: number;
  number?: number | null;
}

/** A model's answers by the field's name: a value's name, or a number. Null where its class says nothing of that field. */
export type NamedFields = Record<string, string | number | null>;

/** A value as files and programs have it: a choice's name, or the number. */
export function plainValue({ classes }: Field, { classId, number }: FieldValue): string | number | undefined {
  return number ?? classes.find(({ id }) => id === classId)?.name;
}

/** What an object has in a field, given its class and its labels in the other fields. */
export function valueIn({ classes, byClass }: Field, values: readonly FieldValue[]): FieldValue | undefined {
  if (!byClass) return values.find(({ classId }) => classes.some(({ id }) => id === classId));
  const classId = values.map((value) => byClass[value.classId]).find(Boolean);
  return classId ? { classId } : undefined;
}

/** For a value that is read off the class, the classes that have it. */
export function classesWith({ byClass = {} }: Field, valueId: number): number[] {
  return Object.keys(byClass)
    .map(Number)
    .filter((classId) => byClass[classId] === valueId);
}
