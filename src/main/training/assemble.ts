import { chunksOf, evenlySpaced } from '../../shared/chunks.ts';
import type { Task } from '../../shared/task.ts';
import { range } from '../../shared/vector.ts';
import { disagreement, discrepancy } from '../bundle/checks.ts';
import { type Manifest, MODEL_FILE } from '../bundle/manifest.ts';
import { OPSET } from '../graph/encode.ts';
import { PortableGraph } from '../graph/portable.ts';
import { operatorsOf } from '../graph/runtimes.ts';
import { openSession } from '../graph/session.ts';
import type { Tensor } from '../graph/tensor.ts';
import { hashOf } from '../hash.ts';
import { rowOf, takeRows } from '../learn/matrix.ts';
import { declareInputs, type InputData, inputNames, layoutOf } from '../recipes/inputs.ts';
import type { Model, Samples } from '../recipes/recipe.ts';
import type { Sample } from '../store/sample.ts';
import { timed } from '../timing.ts';
import type { Dataset } from './dataset.ts';
import { classesInDrawOrder } from './samples/draw.ts';

/** Float32 in a graph against float64 in training. They usually agree to 1e-6. */
const TOLERANCE = 5e-3;
const COMPARED = 24;
/** A sample on a tree's threshold, or between two equally near neighbours, can fall either way. */
const BORDERLINE = 2;
const CHECKS = 8;

/** A model as files, with the part of the manifest that describes them. */
export interface Assembly {
  description: Pick<Manifest, 'sha256' | 'opset' | 'operators' | 'inputs' | 'outputs' | 'checks'>;
  files: Map<string, Uint8Array>;
  /** The samples that checks/ holds. */
  checked: number[];
  millisecondsPerSample: number;
}

function encode(model: Model, { classes, target }: Dataset): { bytes: Uint8Array; outputs: Manifest['outputs'] } {
  const graph = new PortableGraph('leaflab');
  const { result, extras } = model.toGraph(graph, declareInputs(graph, model.inputs));
  const main =
    target === null
      ? { probabilities: { value: result, shape: [classes.length] } }
      : { value: { value: result, shape: [1] } };
  const outputs = Object.entries({ ...main, ...extras }).map(([name, { value, shape }]) => {
    graph.output(name, value, ['batch', ...shape]);
    return { name, type: 'float32' as const, shape };
  });
  if (target === null) graph.metadata.set('classes', JSON.stringify(classes.map(({ name }) => name)));
  else graph.metadata.set('target', target);
  return { bytes: graph.toBytes(), outputs };
}

/** The classes take turns to give a sample. */
function comparedIn(dataset: Dataset): number[] {
  const byTarget = (a: number, b: number): number => dataset.samples[a].target - dataset.samples[b].target;
  const classes = classesInDrawOrder(dataset).sort(([a], [b]) => byTarget(a, b));
  const drawn = range(COMPARED).flatMap((turn) => classes.flatMap((members) => members[turn] ?? []));
  return drawn.slice(0, COMPARED).sort(byTarget);
}

/** Gives any output's values for some rows, and the pace of a batch on one thread. */
async function runInBatches(
  model: Uint8Array,
  count: number,
  feedsOf: (rows: number[]) => Record<string, Tensor<InputData>>,
): Promise<{ rowsOf(output: string, rows: number[]): Float32Array; millisecondsPerSample: number }> {
  const session = await openSession(model, { threads: 1 });
  const [first, ...others] = chunksOf(range(count), CHECKS).map(feedsOf);
  const batches: Record<string, Tensor<Float32Array>>[] = [];
  let milliseconds: number;
  try {
    ({ result: batches[0], milliseconds } = await timed(() => session.run(first)));
    for (const feeds of others) batches.push(await session.run(feeds));
  } finally {
    await session.close();
  }
  const valuesOf = (output: string, row: number): number[] => {
    const { data, dims } = batches[Math.floor(row / CHECKS)][output];
    const size = data.length / dims[0];
    return [...data.subarray((row % CHECKS) * size, ((row % CHECKS) + 1) * size)];
  };
  return {
    rowsOf: (output, rows) => Float32Array.from(rows.flatMap((row) => valuesOf(output, row))),
    millisecondsPerSample: milliseconds / Math.min(count, CHECKS),
  };
}

/** Writes a model as ONNX, and refuses it unless the runtime gives what training gave. */
export async function assemble(
  model: Model,
  dataset: Dataset,
  samplesOf: (samples: Sample[]) => Samples,
  task: Task,
): Promise<Assembly> {
  const { bytes, outputs } = encode(model, dataset);
  const { tolerance = TOLERANCE } = model;
  const names = inputNames(model.inputs);
  const compared = comparedIn(dataset);
  const few = samplesOf(compared.map((sample) => dataset.samples[sample]));
  const readings = await Promise.all(model.inputs.map((input) => few.read(input, task)));
  const feedsOf = (rows: number[]): Record<string, Tensor<InputData>> =>
    Object.fromEntries(
      model.inputs.map((input, index) => [
        names[index],
        { data: readings[index].take(rows), dims: [rows.length, ...layoutOf(input).shape] },
      ]),
    );
  const expected = await model.predict(compared);
  const { rowsOf, millisecondsPerSample } = await runInBatches(bytes, compared.length, feedsOf);
  const agreeing = range(compared.length).filter(
    (row) => discrepancy(rowsOf(outputs[0].name, [row]), rowOf(expected, row)) <= tolerance / 2,
  );
  if (agreeing.length < Math.max(1, compared.length - BORDERLINE))
    throw disagreement(compared.length - agreeing.length, compared.length);

  const rows = evenlySpaced(agreeing, CHECKS);
  const results = Object.fromEntries(outputs.map(({ name }) => [name, { data: rowsOf(name, rows) }]));
  const fromTraining = { data: new Float32Array(takeRows(expected, rows).values) };
  const checks = Object.entries({ ...feedsOf(rows), ...results, [outputs[0].name]: fromTraining }).map(
    ([name, { data }]) => ({
      name,
      file: `checks/${name}.bin`,
      bytes: new Uint8Array(data.buffer, data.byteOffset, data.byteLength),
    }),
  );
  return {
    description: {
      sha256: hashOf(bytes),
      opset: OPSET,
      operators: operatorsOf(bytes),
      inputs: model.inputs.map((input, index) => ({ name: names[index], ...layoutOf(input), ...input })),
      outputs,
      checks: {
        samples: rows.length,
        tolerance,
        files: checks.map(({ bytes, ...entry }) => ({ ...entry, sha256: hashOf(bytes) })),
      },
    },
    files: new Map([[MODEL_FILE, bytes], ...checks.map(({ file, bytes }) => [file, bytes] as const)]),
    checked: rows.map((row) => compared[row]),
    millisecondsPerSample,
  };
}
