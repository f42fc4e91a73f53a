import { argMax, pick, range } from '../../../shared/vector.ts';
import { fitTemperature, tempering } from '../../learn/calibration.ts';
import { fromRows, toRows } from '../../learn/matrix.ts';
import type { Evaluated, Study } from '../evaluate.ts';
import type { Novelty } from './novelty.ts';

/** A temperature this near to 1 is not worth its nodes in the graph. */
const NEGLIGIBLE = 0.03;

/** From the held-out outputs. A temperature changes no sample's class, so the reported figures stand as they are. */
function temperatureOf(heldOut: Evaluated['heldOut'], { targets, classCount, grouping }: Study): number {
  if (classCount === undefined) return 1;
  // A class that lies in one group was unknown to the model that met it, which says nothing of its confidence.
  const known = range(targets.length).filter(
    (sample) => heldOut[sample] && !grouping.confined.includes(targets[sample]),
  );
  if (known.length === 0) return 1;
  const rows = pick(heldOut, known) as number[][];
  // One imagined mistake, on a sample of middling confidence, keeps a few faultless answers from becoming certainty.
  const middling = rows.toSorted((a, b) => Math.max(...a) - Math.max(...b))[rows.length >> 1];
  const runnerUp = argMax(middling.with(argMax(middling), -1));
  const temperature = fitTemperature(fromRows([...rows, middling]), [...pick(targets, known), runnerUp]);
  return Math.abs(temperature - 1) < NEGLIGIBLE ? 1 : temperature;
}

/** Calibrates the final model and the held-out outputs alike, and gives the model its output `novelty`. */
export function withConfidence(evaluated: Evaluated, study: Study, novelty?: Novelty): Evaluated {
  const { model, heldOut } = evaluated;
  const tempered = tempering(temperatureOf(heldOut, study));
  return {
    ...evaluated,
    heldOut: heldOut.map((row) => row && toRows(tempered.apply(fromRows([row])))[0]),
    model: {
      ...model,
      inputs: [...model.inputs, ...(novelty?.inputs ?? [])],
      predict: async (samples) => tempered.apply(await model.predict(samples)),
      toGraph(graph, inputs) {
        const { result, description, extras } = model.toGraph(graph, inputs.slice(0, model.inputs.length));
        const value = novelty?.toGraph(graph, inputs, description);
        return {
          result: tempered.toGraph(graph, result),
          extras: { ...extras, ...(value && { novelty: { value, shape: [1] } }) },
        };
      },
    },
  };
}
