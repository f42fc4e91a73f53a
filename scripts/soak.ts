// Kills the engine at random moments of each kind of work, and checks the workspace after every kill.
import { parseArgs } from 'node:util';
import { MOMENTS, Soak } from '../test/durability/soak.ts';
import prepareScratch from '../test/support/scratch.ts';

const { values } = parseArgs({ options: { kills: { type: 'string', default: '200' } } });
const kills = Number(values.kills);
const removeScratch = prepareScratch();
const soak = new Soak();

for (let kill = 0; kill < kills; kill++) {
  const [moment, when] = [MOMENTS[kill % MOMENTS.length], Math.random()];
  console.error(`${kill + 1}/${kills}: ${moment} at ${when.toFixed(3)}`);
  await soak.kill(moment, when);
}
console.log(`${kills} kills; all ${soak.receipts.length} acknowledged writes are there, and every check passed.`);
removeScratch();
