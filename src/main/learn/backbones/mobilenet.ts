import type { Value } from '../../graph/graph.ts';
import { type Architecture, cellsOf, type FeatureMap } from './architecture.ts';
import { convolver } from './convolver.ts';

/** An inverted bottleneck's convolutions in order, of which a block has some, and whether ReLU follows each. */
const BOTTLENECK = { dw_start: false, pw_exp: true, dw_mid: true, pw_proj: false };
/** Wide maps from every depth. The layers after the last of them cost a quarter of the time, and add nothing on leaves. */
const STAGES = ['0.0', '1.0', '2.0.pw_exp', '2.5.pw_exp', '3.0.dw_mid'];
/** Keeps the root of an idle channel from magnifying rounding. */
const FAINT = 1e-3;

/** Qin and others, 2024: MobileNetV4-Conv-Small, under the names that timm gives its layers. */
export const mobilenet: Architecture = {
  stride: 8,
  intensity: 0.00075,
  hallmark: 'blocks.2.0.dw_start.conv.weight',
  stages(graph, parameters, picture) {
    const convolve = convolver(graph, parameters);
    const relu = (maps: Value): Value => graph.op('Relu', [maps]);
    const has = (name: string): boolean => parameters.has(`blocks.${name}.conv.weight`);
    const layers: Record<string, Value> = {};
    let maps = relu(convolve(picture, 'conv_stem', 'bn1', 2));
    for (const [at, name] of ['0.0', '0.1', '1.0', '1.1'].entries()) {
      maps = relu(convolve(maps, `blocks.${name}.conv`, `blocks.${name}.bn1`, at % 2 ? 1 : 2));
      layers[name] = maps;
    }
    for (const block of ['2.0', '2.1', '2.2', '2.3', '2.4', '2.5', '3.0']) {
      const [shortcut, halves] = [maps, block.endsWith('0')];
      for (const [part, rectified] of Object.entries(BOTTLENECK)) {
        const name = `${block}.${part}`;
        if (!has(name)) continue;
        maps = convolve(maps, `blocks.${name}.conv`, `blocks.${name}.bn`, halves && part === 'dw_mid' ? 2 : 1);
        if (rectified) maps = relu(maps);
        layers[name] = maps;
      }
      if (!halves) maps = graph.add(maps, shortcut);
    }
    return STAGES.map((name): FeatureMap => ({ maps: layers[name], cells: cellsOf(graph, layers[name]) }));
  },
  // The roots of each channel's mean and spread. Global pooling reads maps as they lie, which saves a fifth of the time.
  pool(graph, stages) {
    const meanOf = (maps: Value): Value => graph.reshape(graph.op('GlobalAveragePool', [maps]), [0, 1, -1]);
    const root = (value: Value): Value => graph.op('Sqrt', [graph.add(value, FAINT)]);
    return stages.flatMap((stage) => {
      const maps = stage.maps as Value;
      const mean = meanOf(maps);
      const variance = graph.op('Relu', [graph.sub(meanOf(graph.mul(maps, maps)), graph.mul(mean, mean))]);
      return [root(mean), root(root(variance))];
    });
  },
};
