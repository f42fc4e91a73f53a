// People at other computers label, score and train at once, over HTTPS on loopback, in a workspace of simulated trays.
// Each window follows the renderer's rules: on `changed` it waits a moment, then asks its screen's queries again.
import { setTimeout } from 'node:timers/promises';
import { parseArgs } from 'node:util';
import { liveObjects } from '../src/main/store/live.ts';
import { Workspace } from '../src/main/workspace/workspace.ts';
import { presetSchemes } from '../src/shared/panel/presets.ts';
import type { Role } from '../src/shared/session.ts';
import { browserAt, serveLab } from '../test/support/lab.ts';
import { serve } from '../test/support/leaflab.ts';
import prepareScratch, { scratchFolder } from '../test/support/scratch.ts';

const { values } = parseArgs({
  options: { people: { type: 'string', default: '10' }, seconds: { type: 'string', default: '30' } },
});
/** Of every five people. */
const ROLES: Role[] = ['engineer', ...Array(3).fill('technician'), 'taster'];
/** Between one person's labels or scores: a quick worker's pace. */
const PAUSE_MS = 500;
/** As in renderer/api/queries.ts. */
const GATHER_MS = 60;
const TILES_ON_SCREEN = 100;

type Browser = ReturnType<typeof browserAt>;

/** A label or score that the engine has acknowledged. */
interface Write {
  place: string;
  value: number;
  sentAt: number;
}

const removeScratch = prepareScratch();
const folder = scratchFolder();
const alone = await serve(folder);
const { projectId } = await alone.job('demo.build');
await alone.stop();
const workspace = new Workspace(folder);
const objectIds = workspace.all(liveObjects().select('objects.id')).map(({ id }) => id);
workspace.close();

const people = Array.from({ length: Number(values.people) }, (_, at) => ({
  name: `Person ${at + 1}`,
  role: ROLES[at % ROLES.length],
}));
const engine = await serveLab(folder, Object.fromEntries(people.map(({ name, role }) => [name, role])));
const desks: { name: string; role: Role; browser: Browser }[] = [];
for (const person of people) desks.push({ ...person, browser: await browserAt(engine).signIn(person.name) });
const withRole = (wanted: Role): typeof desks => desks.filter(({ role }) => role === wanted);

const leader = desks[0].browser;
const lotIds = await Promise.all(Array.from({ length: 20 }, (_, at) => leader.call('lots.save', { code: `T-${at}` })));
const tastingId = await leader.call('tastings.begin', {
  name: 'Simulated',
  schemeId: await leader.call('schemes.confirm', { scheme: presetSchemes('en').get('green') }),
  lotIds,
  tasters: withRole('taster').map(({ name }) => name),
});
const classIds: number[] = (await leader.call('projects.list'))[0].classes.map(({ id }: { id: number }) => id);

const writes: Write[] = [];
const answerMs: number[] = [];
const seenMs: number[] = [];
const failures: string[] = [];
let runs = 0;
const endsAt = performance.now() + 1000 * Number(values.seconds);
const isOver = (): boolean => performance.now() > endsAt;

async function write(place: string, value: number, send: () => Promise<unknown>): Promise<void> {
  const made = { place, value, sentAt: performance.now() };
  // Listed first, since another window may see it before its own has the answer.
  writes.push(made);
  await send().catch((error) => failures.push(String(error)));
  answerMs.push(performance.now() - made.sentAt);
  await setTimeout(PAUSE_MS * 2 * Math.random());
}

async function labelsOf(browser: Browser, ids: number[]): Promise<[string, number][]> {
  const tiles: { id: number; classId: number }[] = await browser.call('wall.tiles', { projectId, ids });
  return tiles.map(({ id, classId }) => [`object ${id}`, classId]);
}

async function scoresOf(browser: Browser): Promise<[string, number][]> {
  const { servings } = await browser.call('tastings.scores', { tastingId });
  return servings.flatMap(({ code, taster, values }: { code: string; taster: number; values: number[] }) =>
    values.map((value, factor) => [`cup ${taster} ${code} ${factor}`, value]),
  );
}

const before = new Map(await labelsOf(leader, objectIds));

/** Each object is labelled once, with another class than it had. */
async function label(browser: Browser): Promise<void> {
  for (let id = objectIds.pop(); id && !isOver(); id = objectIds.pop()) {
    const classId = Number(classIds.find((other) => other !== before.get(`object ${id}`)));
    await write(`object ${id}`, classId, () => browser.call('objects.label', { projectId, ids: [id], classId }));
  }
}

async function score(browser: Browser, taster: number): Promise<void> {
  const [{ token }] = await browser.call('scoring.ownSeats');
  const { cups, factors } = await browser.call('scoring.sheet', { token });
  let sequence = 0;
  for (const { code } of cups) {
    for (let factor = 0; factor < factors.length && !isOver(); factor++) {
      const value = 70 + (++sequence % 30);
      const entry = { code, factor, change: { value, replaces: null }, page: 'bench', sequence };
      await write(`cup ${taster} ${code} ${factor}`, value, () => browser.call('scoring.enter', { token, entry }));
    }
  }
}

async function train(browser: Browser): Promise<void> {
  for (let seed = 1; !isOver(); seed++) {
    await browser.job('training.train', { projectId, recipe: 'tea-shape', seed }).then(
      () => runs++,
      (error) => failures.push(String(error)),
    );
  }
}

/** Times each write from its sending until this window has read it back. @returns How many it has yet to see. */
async function watch(browser: Browser, kind: 'object' | 'cup'): Promise<() => number> {
  const seen = new Set<Write>();
  const unseen = (): Write[] => writes.filter((one) => one.place.startsWith(kind) && !seen.has(one));
  let [isAsking, isStale] = [false, false];
  async function refresh(): Promise<void> {
    isStale = true;
    if (isAsking) return;
    for (isAsking = true; isStale; ) {
      await setTimeout(GATHER_MS);
      isStale = false;
      // The tiles that are about to be labelled, and those that just were.
      const labelled = unseen().map(({ place }) => Number(place.split(' ')[1]));
      const onScreen = [...labelled, ...objectIds.slice(-TILES_ON_SCREEN)];
      const [shown] = await Promise.all([
        kind === 'cup' ? scoresOf(browser) : labelsOf(browser, onScreen),
        ...['preferences.get', 'scoring.state', 'projects.list', 'operators.list'].map((name) => browser.call(name)),
        browser.call(kind === 'cup' ? 'runs.list' : 'wall.counts', { projectId }),
      ]);
      const held = new Map(shown);
      for (const one of unseen().filter(({ place, value }) => held.get(place) === value)) {
        seen.add(one);
        seenMs.push(performance.now() - one.sentAt);
      }
    }
    isAsking = false;
  }
  await browser.listen((event) => event === 'changed' && void refresh().catch((error) => failures.push(String(error))));
  return () => unseen().length;
}

const windows = await Promise.all([
  ...withRole('technician').map(({ browser }) => watch(browser, 'object')),
  ...withRole('engineer').map(({ browser }) => watch(browser, 'cup')),
]);
await Promise.all([
  ...withRole('technician').map(({ browser }) => label(browser)),
  ...withRole('taster').map(({ browser }, taster) => score(browser, taster)),
  ...withRole('engineer').map(({ browser }) => train(browser)),
]);
await setTimeout(3000);
const neverSeen = windows.reduce((total, unseen) => total + unseen(), 0);
const failed = [...failures];

// What counts as kept is what a new engine reads after the first was killed.
await engine.stop('SIGKILL');
const after = await serveLab(folder, {});
const reader = await browserAt(after).signIn(people[0].name);
const stored = new Map([
  ...(await labelsOf(
    reader,
    [...before.keys()].map((key) => Number(key.split(' ')[1])),
  )),
  ...(await scoresOf(reader)),
]);
const lost = writes.filter(({ place, value }) => stored.get(place) !== value).length;
const runsLost = 1 + runs - (await reader.call('runs.list', { projectId })).length;
await after.stop();
removeScratch();

function spread(times: number[]): Record<string, number> {
  const sorted = times.toSorted((a, b) => a - b);
  const at = (share: number): number => Math.round(sorted[Math.ceil(share * sorted.length) - 1]);
  return { median: at(0.5), p95: at(0.95), p99: at(0.99), longest: at(1) };
}

const result = {
  people: people.length,
  objects: before.size,
  writes: writes.length,
  lost,
  runs,
  runsLost,
  neverSeen,
  failed,
};
console.log(JSON.stringify({ ...result, answerMs: spread(answerMs), seenMs: spread(seenMs) }, null, 2));
process.exit(lost + runsLost + neverSeen + failed.length > 0 ? 1 : 0);
