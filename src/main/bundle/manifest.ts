import { z } from 'zod';
import { FIELD_KINDS } from '../../shared/fields.ts';
import { ejectionSchema } from '../../shared/line/ejection.ts';
import { roleSchema } from '../../shared/modelRoles.ts';
import { partsReportSchema } from '../../shared/parts.ts';
import { learnedFinderSchema, SUBJECTS, segmentationSchema } from '../../shared/segmentation.ts';
import { hashOf } from '../hash.ts';
import { inputSchema } from '../recipes/inputs.ts';

export const FORMAT_VERSION = 3;
export const MODEL_FILE = 'model.onnx';
export const FINDER_FILE = 'finder.onnx';
export const PARTS_FILE = 'parts.onnx';
export const MANIFEST_FILE = 'manifest.json';

/** What a sorter watches for drift: a piece's area (in mm² where the model has a scale) and its mean colour. */
export const TRAITS = ['area', 'red', 'green', 'blue'] as const;
export type Traits = Record<(typeof TRAITS)[number], number>;

const hash = z.string().regex(/^[0-9a-f]{64}$/);
const count = z.number().int().nonnegative();

/** A tensor of the model. Its shape leaves out the batch axis, which comes first. */
const port = z.object({ name: z.string(), type: z.enum(['uint8', 'float32']), shape: z.array(count) });

/** Little-endian numbers in row-major order, with no header. */
const checkFile = z.object({ name: z.string(), file: z.string().regex(/^checks\/[\w-]+\.bin$/), sha256: hash });

/** A number field's output is its value. Any other has a column for each of `values`, unless `byClass` maps to them. */
const field = z.object({
  name: z.string(),
  kind: z.enum(FIELD_KINDS),
  values: z.array(z.string()),
  output: z.string(),
  /** For each class, a place in `values`, or null where the class does not say. */
  byClass: z.array(count.nullable()).optional(),
  /** On `scored` held-out samples. Absent where there were none. */
  metrics: z
    .object({ scored: count, balancedAccuracy: z.number().min(0).max(1).optional(), rmse: z.number().optional() })
    .optional(),
});

/** Holds nothing of when or where it was exported, so one run with one policy always gives the same bytes. */
export const manifestSchema = z.object({
  formatVersion: z.literal([1, 2, FORMAT_VERSION]),
  /** The run's number within its project. */
  modelVersion: count,
  /** Absent where the run has one model. */
  role: roleSchema.optional(),
  /** Of model.onnx. */
  sha256: hash,
  opset: count,
  /** Those of model.onnx. Absent where a release up to 0.3.0 trained it. */
  operators: z.array(z.string()).optional(),
  project: z.string(),
  recipe: z.string(),
  subject: z.enum(SUBJECTS),
  /** In the order of the output `probabilities`, each with its number of training samples. None for a `target`. */
  classes: z.array(z.object({ name: z.string(), eject: z.boolean(), colour: z.string(), samples: count })),
  /** The name of the number that the output `value` predicts, or null for classes. */
  target: z.string().nullable(),
  /** Absent where the model answers none. */
  fields: z.array(field).optional(),
  ejection: ejectionSchema,
  segmentation: segmentationSchema,
  /** An area, in the model's pixels, that is no speck in any company. Absent where a release up to 0.3.0 trained the model. */
  smallPiece: z.number().positive().optional(),
  /** With the hash of finder.onnx. Absent where the plain finder serves. */
  finder: learnedFinderSchema.extend({ sha256: hash }).optional(),
  /** With the hash of parts.onnx, which sees a piece so that the root of its area is `size` pixels. No verdict rests on it. */
  parts: z
    .object({
      sha256: hash,
      size: z.number().positive().max(1024),
      classes: z.array(z.object({ name: z.string(), colour: z.string() })),
      /** How they were measured on held-out pieces. */
      report: partsReportSchema.optional(),
    })
    .optional(),
  /** Whether 16-bit files are all scaled alike. Absent where a release up to 0.2.0 scaled each by its brightest sample. */
  fixedDepth: z.boolean().optional(),
  /** Null when sizes are in pixels. */
  mmPerPixel: z.number().positive().nullable(),
  /** That of nearly all the training pictures. Absent where they differ, or a release up to 0.3.0 trained the model. */
  pictureSize: z.object({ width: count, height: count }).optional(),
  /** A piece of more novelty is called unknown. Absent where a release up to 0.3.0 trained the model, and none is. */
  unknownAbove: z.number().positive().optional(),
  /** What a sorter's own pictures must match. */
  lighting: z.object({
    /** Whether every training picture had that correction. */
    flatField: z.boolean(),
    colour: z.boolean(),
    /** The median red, green and blue around the pieces. Null for a `whole` subject. */
    background: z.array(z.number()).length(3).nullable(),
  }),
  inputs: z.array(z.intersection(inputSchema, port)).min(1),
  outputs: z.array(port).min(1),
  checks: z.object({ samples: count, tolerance: z.number().positive(), files: z.array(checkFile) }),
  /** Out of sample, with whole `unit`s held out. */
  metrics: z.object({ unit: z.enum(['lot', 'capture', 'object']) }).catchall(z.number()),
  data: z.object({
    trainedAt: z.string(),
    simulated: z.boolean(),
    samples: count,
    captures: count,
    lots: z.array(z.string()),
    profile: z.record(z.enum(TRAITS), z.object({ mean: z.number(), deviation: z.number() })),
  }),
});
export type Manifest = z.infer<typeof manifestSchema>;

/** Enough of a manifest to tell where a model came from, and what it ejects. */
export const summarySchema = manifestSchema
  .pick({
    modelVersion: true,
    role: true,
    sha256: true,
    project: true,
    classes: true,
    ejection: true,
    outputs: true,
    metrics: true,
  })
  .extend({ data: manifestSchema.shape.data.pick({ trainedAt: true }) });
export type ModelSummary = z.infer<typeof summarySchema>;

/** The lowest that will do. Formats differ only in how loose pieces are found: 2 parts clumps, and 3 can leave shoots whole. */
export function formatFor({
  subject,
  segmentation,
}: Pick<Manifest, 'subject' | 'segmentation'>): Manifest['formatVersion'] {
  if (subject !== 'many') return 1;
  return segmentation.branched ? 3 : 2;
}

/** The manifest holds the hashes of the model and the checks, so its own hash covers the whole bundle. */
export function identityOf(manifestBytes: Uint8Array | string): string {
  return hashOf(manifestBytes);
}

export function hashedFilesOf({ sha256, finder, parts, checks }: Manifest): { file: string; sha256: string }[] {
  return [
    { file: MODEL_FILE, sha256 },
    ...(finder ? [{ file: FINDER_FILE, sha256: finder.sha256 }] : []),
    ...(parts ? [{ file: PARTS_FILE, sha256: parts.sha256 }] : []),
    ...checks.files,
  ];
}

/** Paths from the bundle's folder, with forward slashes. */
export function filesOf(manifest: Manifest): string[] {
  return [...hashedFilesOf(manifest).map(({ file }) => file), MANIFEST_FILE];
}

/** A model reads either cubes or pictures. */
export const readsCubes = ({ inputs }: Pick<Manifest, 'inputs'>): boolean =>
  inputs.some(({ kind }) => kind === 'bands');
