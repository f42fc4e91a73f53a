import { z } from 'zod';
import { LabError } from './errors.ts';
import type { Measurements } from './measurements.ts';
import { idSchema } from './schemas.ts';

export const CLASS_KEYS = ['1', '2', '3', '4', '5', '6', '7', '8', '9', '0'] as const;

export const LABEL_SOURCES = ['person', 'import', 'suggestion', 'panel', 'simulation'] as const;
export type LabelSource = (typeof LABEL_SOURCES)[number];

/** The most objects that one gesture changes. */
export const MOST_IN_EDIT = 50_000;

export function piecesGoneError(): LabError {
  return new LabError(
    'Nothing was changed: a selected piece has been reshaped or deleted meanwhile. On the wall, R shows the pieces as they are now.',
    '未做任何更改：所选物料的轮廓已被修改或删除。在图墙中按 R 可显示最新的物料。',
  );
}

/** Each measurement's power of length: what the scale in mm per pixel is raised to. */
export const LENGTH_POWERS = {
  area: 2,
  perimeter: 1,
  length: 1,
  width: 1,
  diameter: 1,
  diagonal: 1,
  circularity: 0,
  compactness: 0,
  rectangularity: 0,
  slenderness: 0,
  linearity: 0,
} satisfies Partial<Record<keyof Measurements, number>>;
export type Measure = keyof typeof LENGTH_POWERS;
export const MEASURES = Object.keys(LENGTH_POWERS) as Measure[];

/** In mm where the scale is known, otherwise in pixels. */
export function scaled(value: number, measure: Measure, mmPerPixel: number | null): number {
  return value * (mmPerPixel ?? 1) ** LENGTH_POWERS[measure];
}

/** `sorter`: sent back from the line as doubtful, and not yet labelled. */
const WALL_STATES = ['unlabelled', 'labelled', 'disputed', 'sorter'] as const;

/** A label that an object must have in some field: this class or value, and in a number field a number within bounds. */
const conditionSchema = z.object({ classId: idSchema, least: z.number().optional(), most: z.number().optional() });
export type FieldCondition = z.infer<typeof conditionSchema>;

/** All but `where` speak of the field that is being labelled. */
export const wallFilterSchema = z.object({
  /** The label, or for an unlabelled object the suggestion. */
  classId: idSchema.optional(),
  lotId: idSchema.optional(),
  state: z.enum(WALL_STATES).optional(),
  source: z.enum(LABEL_SOURCES).optional(),
  operatorId: idSchema.optional(),
  where: z.array(conditionSchema).max(100).optional(),
});
export type WallFilter = z.infer<typeof wallFilterSchema>;

export const wallOrderSchema = z.object({
  by: z.enum(['added', 'doubt', 'confidence', 'likeness', 'number', ...MEASURES]).default('added'),
  /** The chosen piece, for `likeness`. */
  like: idSchema.optional(),
  descending: z.boolean().default(false),
});
export type WallOrder = z.infer<typeof wallOrderSchema>;
