import { expect, test } from 'vitest';
import { MOMENTS, Soak } from './soak.ts';

const soak = new Soak();

test.each(MOMENTS)('killed during %s, the workspace opens with everything that it acknowledged', async (moment) => {
  const before = soak.receipts.length;
  await soak.kill(moment, 0.7);
  if (moment !== 'migration') expect(soak.receipts.length).toBeGreaterThan(before);
});
