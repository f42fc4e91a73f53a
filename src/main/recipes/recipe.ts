import type { z } from 'zod';
import type { Size } from '../../shared/geometry/outline.ts';
import type { Subject } from '../../shared/segmentation.ts';
import type { Task } from '../../shared/task.ts';
import type { Text } from '../../shared/text.ts';
import type { GradePart } from '../../shared/tobaccoGrades.ts';
import type { Graph, Value } from '../graph/graph.ts';
import type { GraphRunner } from '../graph/runner.ts';
import type { Backbone } from '../learn/backbones/backbone.ts';
import type { FoldRunner, InsightRunner } from '../learn/evaluation/fold.ts';
import type { Split } from '../learn/evaluation/splits.ts';
import type { TargetKind } from '../learn/learner.ts';
import type { Matrix } from '../learn/matrix.ts';
import type { Checkpoint } from '../learn/network/train.ts';
import type { Spectrometry } from '../vision/cube.ts';
import type { Findings } from './findings.ts';
import type { Input, InputData } from './inputs.ts';

/**
 * A way from samples to a model, in two steps. `prepare` sees every sample but no label, and `fit` is told the labels
 * of its training samples only, so nothing that a recipe does can leak a held-out label into its score.
 */
export interface Recipe<Schema extends z.ZodObject = z.ZodObject> {
  readonly title: Text;
  readonly summary: Text;
  readonly subjects: readonly Subject[];
  readonly learns: readonly TargetKind[];
  /** What its captures are; images if absent. */
  readonly reads?: 'image' | 'cube';
  /** The part of a tobacco grade that it learns in place of the class, where a project has that field. */
  readonly field?: GradePart;
  /** Every setting has a default. */
  readonly settings: Schema;
  /** The paper's own evaluation, reported beside ours. */
  readonly protocol?: Protocol;
  /** The rows of the paper's comparison table. */
  readonly variants?: readonly Variant[];
  prepare(samples: Samples, settings: z.output<Schema>, task: Task): Promise<Trainer>;
}

export interface Variant {
  /** One cell for each axis of the table, such as features, projection and classifier. */
  readonly cells: readonly Text[];
  readonly settings: Record<string, unknown>;
}

/** The papers hold samples out without regard to their lots. */
export interface Protocol {
  readonly title: Text;
  readonly split: 'random' | 'kennard-stone';
  readonly testShare: number;
}

/** A project's samples, numbered from 0, as a sorter would see them. Whatever is asked for is cached by content. */
export interface Samples {
  readonly count: number;
  readonly subject: Subject;
  /** Tensors stay on disk until they are taken, so memory does not grow with the project. */
  read(input: Input, task: Task): Promise<StoredTensors>;
  /** A row of the extractor's features for each sample. */
  extract(extractor: Extractor, task: Task): Promise<Matrix>;
  /** The same, finished later. Until then it is done along with any other work that decodes these pictures. */
  later(extractor: Extractor): (task: Task) => Promise<Matrix>;
  /** For an extractor with `details`, which stay on disk: each sample's bytes are its features, then its details. */
  scan(extractor: Extractor, task: Task): Promise<(samples: readonly number[]) => Uint8Array[]>;
  /** Runs a graph on another core. */
  readonly runGraph: GraphRunner;
  /** Spreads a search's folds over the cores. */
  readonly runFold: FoldRunner;
  /** Keeps a report's slower studies off the thread that fits. */
  readonly insightOf: InsightRunner;
  /** The published networks that this user has fetched, the best first. */
  readonly backbones: readonly Backbone[];
  /** The median sides of the objects in pixels: along and across a piece, or of a whole picture. */
  typicalSize(): Size;
  /** For cubes: the bands of the first, and the least width and height of any. */
  cubeFacts(): Promise<Spectrometry & Size>;
  /** Some of the samples, numbered afresh. */
  within(samples: readonly number[]): Samples;
}

export interface StoredTensors {
  /** These samples' tensors, one after another. */
  take(samples: readonly number[]): InputData;
}

/** An ONNX model that has nothing to learn, with a float32 output named `features`, and perhaps a second named `details`. */
export interface Extractor {
  readonly inputs: readonly Input[];
  readonly model: Uint8Array;
}

export interface Trainer {
  /** Too costly to fit for each of five folds: one held-out fifth of the lots gives the score. */
  readonly costly?: boolean;
  /** Scaled features of every sample, for a protocol that splits by distance. */
  readonly space?: Matrix;
  fit(trainingSet: TrainingSet, task: Task): Promise<Model>;
  /** In place of a `fit` for each fold and one more, where the final model is made of what the folds learned. */
  readonly crossFit?: CrossFit;
}

export type CrossFit = (trainingSet: TrainingSet, splits: readonly Split[], task: Task) => Promise<CrossFitted>;

export interface CrossFitted {
  /** For each split, a model that has learned from none of its test samples. */
  trials: Model[];
  /** The one to keep. */
  model: Model;
}

/** What one fit may learn from. Its arrays run in step with `samples`. */
export interface TrainingSet {
  readonly samples: readonly number[];
  /** Class numbers from 0, or the values of a numeric target. */
  readonly targets: readonly number[];
  /** Absent for a numeric target. */
  readonly classCount?: number;
  /** Samples of one group (a lot, as a rule) must stay on one side of any split. */
  readonly groups: readonly number[];
  /** Splits for choosing settings, by position in `samples`. They keep groups whole. None if there are too few. */
  splits(count: number): Split[];
  readonly seed: number;
  /** A `trial` is scored and dropped. The `final` fit, on every sample, is the one exported. */
  readonly purpose: 'trial' | 'final';
  /** For the final fit: the first trial's model, to carry on from instead of starting afresh. */
  readonly head?: Model;
  /** Outlives a cancelled or crashed run of this same fit. */
  readonly checkpoint: Checkpoint;
}

export interface Model {
  readonly inputs: readonly Input[];
  /** A row for each sample: the probability of each class, or one column for a numeric target. */
  predict(samples: readonly number[]): Promise<Matrix>;
  /** A row for each sample: what the classifier rests on. Fields are learned from it, and a cube's novelty. */
  describe?(samples: readonly number[]): Promise<Matrix>;
  /** Adds what `predict` computes to `graph`. `inputs` run in step with the model's own. */
  toGraph(graph: Graph, inputs: readonly Value[]): Outputs;
  /** Asked of the final model only, so it may be slow. */
  findings(task: Task): Promise<Findings>;
  /** Files to keep with the run, by name. They are no part of the bundle. */
  readonly attachments?: Readonly<Record<string, Uint8Array>>;
  /** How far its outputs may differ between runtimes, if further than float32's rounding explains. */
  readonly tolerance?: number;
  /**
   * A quicker model for a sorter, where this one is too slow for that and clearly more accurate. A run then keeps both,
   * and scores, calibrates, times and closes each alike. Where a trial has none, its own model is scored for both.
   */
  readonly forLine?: Model;
  close?(): Promise<void>;
}

export interface Outputs {
  /** float32 [batch, columns of `predict`]. */
  result: Value;
  /** float32 [batch, columns of `describe`]. */
  description?: Value;
  /** Further float32 outputs by name, each with its axes after the batch axis. */
  extras?: Record<string, { value: Value; shape: number[] }>;
}
