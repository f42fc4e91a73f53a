// What is stored with a run.

import type { Field } from '../../shared/fields.ts';
import type { FindingCounts, FindingReport } from '../../shared/finding.ts';
import type { Outline } from '../../shared/geometry/outline.ts';
import type { PartsReport } from '../../shared/parts.ts';
import type { RunLimit } from '../../shared/runLimit.ts';
import type { Text } from '../../shared/text.ts';
import type { Interval } from '../learn/evaluation/interval.ts';
import type { ClassificationMetrics, RegressionMetrics } from '../learn/evaluation/metrics.ts';
import type { Findings } from '../recipes/findings.ts';
import type { Capture } from '../store/captures.ts';
import type { Sample } from '../store/sample.ts';
import type { LabelClass } from '../workspace/classes.ts';
import type { PartClass } from '../workspace/partClasses.ts';
import type { Project } from '../workspace/projects.ts';

/** What every held-out sample was new in: the largest unit that all samples have, and of which there were enough. */
export type SplitUnit = 'lot' | 'capture' | 'object';

export type Scores = ({ kind: 'classes' } & ClassificationMetrics) | ({ kind: 'number' } & RegressionMetrics);

/** Out-of-sample figures, with what they mean. */
export interface Evaluation {
  unit: SplitUnit;
  /** How many sets of samples were kept whole. Lots that share a picture are one. */
  groups: number;
  /** If lots were kept whole: how many, and how many pictures had none. */
  byLot?: { lots: number; pictures: number };
  folds: number;
  /** How many samples were held out and scored. */
  scored: number;
  /** Of the classifier alone, on pieces that were found. */
  scores: Scores;
  /** Absent unless held-out pictures had checked outlines. The headline accuracies are multiplied by `foundShare` of it. */
  finding?: FindingCounts;
  /** Absent where the run learned none. */
  parts?: PartsReport;
  /** 95%, from a bootstrap over groups, by the name of the figure. */
  intervals: Partial<Record<'accuracy' | 'balancedAccuracy' | 'rmse' | 'r2', Interval>>;
  /** For tobacco grades and ordered fields: the share of answers that are at most one step off. */
  withinOne?: number;
  /** In step with the run's fields. Null where no labelled sample could be held out. */
  fields?: (FieldEvaluation | null)[];
}

export type FieldEvaluation = Pick<Evaluation, 'scored' | 'scores' | 'intervals' | 'withinOne'>;

/** A field as a run learned it. */
export interface LearnedField extends Pick<Field, 'id' | 'name' | 'kind'> {
  /** Those with samples, each with its place among all the field's values. None for a number. */
  values: (Pick<LabelClass, 'id' | 'name' | 'colour'> & { level: number })[];
  /** How many samples have a label in it. */
  samples: number;
  /** Where the run's class decides it: for each class, a place in `values` or null. */
  byClass?: (number | null)[];
}

/** In step with a run's fields: a place in the field's values, or a number. Null where there is none. */
export type FieldRow = (number | null)[];

/** All that a run found, but for each sample's own result (`RunSample`). */
export interface Report {
  evaluation: Evaluation;
  /** The final model on samples that it trained on. Far above `evaluation` means overfitting. */
  training: Scores;
  /** The paper's protocol, which lets one lot stand on both sides. */
  paper?: { title: Text; scores: Scores };
  findings: Findings;
  /** For loose pieces. */
  finder?: FindingReport;
  warnings: Text[];
  /** From a sample's tensors to its result, on one thread. */
  millisecondsPerSample: number;
  seconds: number;
}

/** One sample of a run. `Findings` number samples by their place in the run's list. */
export interface RunSample {
  objectId: number;
  captureId: number;
  lot: string | null;
  /** A place in the run's classes, or the numeric target's value. */
  target: number;
  /** From a model that never saw its group: probabilities, or the one predicted value. Null if never held out. */
  outputs: number[] | null;
}

export type LabelledSample = Sample & Omit<RunSample, 'outputs'> & { fields?: FieldRow };

/** A picture that a run learned from, as it was then. */
export interface RunPicture extends Pick<Capture, 'hash' | 'name' | 'width' | 'height' | 'mmPerPixel'> {
  captureId: number;
  lot: string | null;
  /** What its finder or parts were shown: the pieces that are not among its samples, and parts by their class's place. */
  outlined:
    | (Pick<Capture, 'state' | 'partsDone'> & { pieces: Outline[]; parts: { outline: Outline; kind: number }[] })
    | null;
}

/** The project as a run saw it. */
export interface Basis extends Pick<Project, 'subject' | 'segmentation' | 'ordered' | 'simulated'> {
  /** Those with samples, in the project's order. None for a numeric target. */
  classes: Pick<LabelClass, 'id' | 'name' | 'colour' | 'code'>[];
  /** The attribute that is learned as a number, or null for classes. */
  target: string | null;
  /** The field that the recipe learned in place of the class. Its values are `classes`, or its name is `target`. */
  field?: number;
  /** Every field that the model answers, with that one. Absent if there is none. */
  fields?: LearnedField[];
  /** The names of those that have labels, but too few. */
  unlearned?: string[];
  /** Those that the run learned. */
  partClasses?: PartClass[];
  /** Whether every capture had that correction. */
  corrections: { flatField: boolean; colour: boolean };
  /** Objects that were left out for want of a number. */
  unusable: number;
  /** It was imported as a bundle, without samples, and has only the scores of its manifest. */
  isBundleAlone?: boolean;
}

/** A request to train with nothing left to a default or a saved name, so that it means the same in a year. */
export interface Plan {
  /** As it was asked for. */
  name: string;
  recipe: string;
  settings: Record<string, unknown>;
  seed: number;
  /** The recipe whose paper's protocol is reported too, or `none`. */
  protocol: string;
  /** Absent if the run took every picture. Its names are those of the time. */
  limit?: RunLimit;
}
