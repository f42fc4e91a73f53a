import type { NamedFields } from '../../shared/fields.ts';
import type { Box } from '../../shared/geometry/outline.ts';
import type { PictureDoubt } from '../../shared/inspection/result.ts';
import { mean } from '../../shared/vector.ts';
import { fieldAnswers, namedFields } from '../bundle/fields.ts';
import { withBundle } from '../bundle/open.ts';
import type { BundleFiles } from '../bundle/read.ts';
import { examineCapture } from '../models/judge.ts';
import type { Capture } from '../store/captures.ts';
import { serveTasks } from '../threads.ts';
import type { Folder } from '../workspace/originals.ts';

export interface Question {
  files: BundleFiles;
  workspace: Folder;
  capture: Capture;
}

/** The pieces of one class and their mean confidence or, from a model of a number, their mean value. */
interface Answer {
  name: string;
  colour: string | null;
  pieces: number;
  confidence: number;
  value: number | null;
}

/** A capture that is refused has no answers. */
export interface Answers {
  answers: Answer[];
  /** Where the capture is one sample. */
  fields?: NamedFields;
  /** Of the pieces that are unlike all that the model learned. They are in no answer. */
  unknown: Box[];
  refusals: PictureDoubt[];
}

async function predict({ files, workspace, capture }: Question): Promise<Answers> {
  const { verdicts, refusals } = await withBundle(files, (bundle) => examineCapture(workspace, bundle, capture), {
    threads: 1,
  });
  if (refusals.length > 0) return { answers: [], unknown: [], refusals };
  const { classes, target } = files.manifest;
  const known = verdicts.filter(({ unknown }) => !unknown);
  const answers = [...Map.groupBy(known, ({ classIndex }) => classIndex)]
    .map(([index, group]) => ({
      name: target ?? classes[index].name,
      colour: target === null ? classes[index].colour : null,
      pieces: group.length,
      confidence: mean(group.map(({ confidence }) => confidence)),
      value: target === null ? null : mean(group.map(({ outputs }) => outputs.value[0])),
    }))
    .sort((one, other) => other.pieces - one.pieces);
  const isOne = verdicts.length === 1 && known.length === 1;
  const fields = isOne ? namedFields(files.manifest, fieldAnswers(files.manifest, known[0].outputs)) : undefined;
  return { answers, fields, unknown: verdicts.flatMap(({ unknown, region }) => (unknown ? region.box : [])), refusals };
}

export type PredictTasks = { predict: typeof predict };
export default serveTasks({ predict });
