import { FULL_LEVEL } from '../../../shared/devices.ts';
import type { SimulatedBench } from '../simulated/bench.ts';
import type { DarkBox } from './darkBox.ts';

export function openSimulatedBox(bench: SimulatedBench): DarkBox {
  bench.light = 0;
  return {
    async setLamps(levels) {
      bench.light = levels.reduce((sum, level) => sum + level) / (levels.length * FULL_LEVEL);
    },
    door: async () => (bench.doorOpen ? 'open' : 'closed'),
    async close() {
      bench.light = 1;
    },
  };
}
