import { z } from 'zod';
import { PART_MEASURES } from '../parts.ts';
import { idSchema, nameSchema } from '../schemas.ts';

/** What a share is a share of. */
export const BASES = ['byCount', 'byArea', 'byMass'] as const;
export type ShareBasis = (typeof BASES)[number];

/** Figures of which a lot has one: sizes in mm, colour in CIELAB, the model's number, and the panel's score. */
export const FIGURES = ['d10', 'd50', 'd90', 'L', 'a', 'b', 'value', 'panel'] as const;
export type LotFigure = (typeof FIGURES)[number];

const millimetres = z.number().positive().max(10_000);
const between = (bound: z.ZodNumber) => ({ min: bound.optional(), max: bound.optional() });
const shares = between(z.number().min(0).max(1));

/** A workspace names classes, parts, fields and their values by their ids, and a file by their names. */
export const specificationSchemaWith = <Class extends z.ZodType>(ofClass: Class) =>
  z.strictObject({
    name: nameSchema,
    /** The standard or contract that it follows. */
    standard: z.string().trim().max(200).default(''),
    /** The openings that part the size fractions. With none, they are chosen to suit the pieces. */
    sieves: z.array(millimetres).max(20).default([]),
    limits: z
      .array(
        z.discriminatedUnion('of', [
          /** Of these classes together. */
          z.strictObject({
            of: z.literal('share'),
            classes: z.array(ofClass).min(1),
            by: z.enum(BASES).default('byCount'),
            ...shares,
          }),
          /** Of the pieces that are unlike all that the model learned. Their mass is not known. */
          z.strictObject({
            of: z.literal('foreign'),
            by: z.enum(BASES).exclude(['byMass']).default('byCount'),
            ...shares,
          }),
          /** Of these values of a field together. */
          z.strictObject({
            of: z.literal('field'),
            field: ofClass,
            values: z.array(ofClass).min(1),
            by: z.enum(BASES).default('byCount'),
            ...shares,
          }),
          /** Of a number field, over the pieces. */
          z.strictObject({ of: z.literal('mean'), field: ofClass, ...between(z.number()) }),
          /** Of a class of part: its share of the pieces' area, its number on a piece, or its length in mm. */
          z.strictObject({
            of: z.literal('part'),
            part: ofClass,
            measure: z.enum(PART_MEASURES).default('share'),
            ...between(z.number().min(0)),
          }),
          /** The share of the area that stays on the sieve `over` and passes the sieve `under`. */
          z.strictObject({
            of: z.literal('fraction'),
            over: millimetres.optional(),
            under: millimetres.optional(),
            ...shares,
          }),
          /** The share of the area that passes the finest sieve. */
          z.strictObject({ of: z.literal('dust'), ...shares }),
          /** The lot's grade must be one of these. */
          z.strictObject({ of: z.literal('grade'), classes: z.array(ofClass).min(1) }),
          z.strictObject({ of: z.enum(FIGURES), ...between(z.number()) }),
        ]),
      )
      .min(1)
      .max(100),
  });

export const specificationSchema = specificationSchemaWith(idSchema);
export type Specification = z.infer<typeof specificationSchema>;
export type Limit = Specification['limits'][number];

export interface StoredSpecification extends Specification {
  id: number;
}
