import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { Random } from '../../src/main/learn/random.ts';
import { FeedRegulator, feedSchema } from '../../src/main/line/runtime/feed.ts';
import { binOf } from '../../src/main/line/runtime/judge.ts';
import { Planner } from '../../src/main/line/runtime/planner.ts';
import { lineSchema } from '../../src/main/line/runtime/settings.ts';
import { Chute } from '../../src/renderer/deploy/simulation/chute.ts';
import { binsFor } from '../../src/shared/line/bins.ts';

const VIEW = { width: 1000, height: 500, mmPerPixel: 0.2 };
const BELT = { kind: 'belt', speedMmPerS: 2000, valvesAfterMm: 150 };
const FALL = { kind: 'fall', speedMmPerS: 1000, valvesAfterMm: 150 };
const TABLE = { kind: 'turntable', centre: { x: 500, y: 1250 }, turnsPerMinute: 10, valvesAfterDegrees: 90 };

function piece(x: number, y: number, { bin = 1, side = 40 } = {}) {
  return { x, y, size: { width: side, height: side }, classIndex: 0, confidence: 1, eject: bin > 0, bin };
}

const planner = (settings: object) => new Planner(lineSchema.parse({ valves: { count: 10 }, ...settings }));

function shotAt(x: number, y: number, settings: object) {
  const { shot } = planner(settings).plan([piece(x, y)], VIEW, 5000, 5000)[0];
  return shot && { ...shot, middle: shot.fireAt + shot.pulseMs / 2 - 5000 };
}

describe('the time to fire', () => {
  test('on a belt is distance over speed, whichever way it runs', () => {
    // 400 px to the edge are 80 mm, and 150 mm more to the valves: 230 mm at 2 mm/ms. The piece is 8 mm long.
    expect(shotAt(250, 100, { motion: BELT })).toMatchObject({ middle: 115, pulseMs: 2, valve: 3 });
    expect(shotAt(250, 400, { motion: { ...BELT, direction: 'up' } })).toMatchObject({ middle: 115, valve: 3 });
    expect(shotAt(600, 120, { motion: { ...BELT, direction: 'right' } })).toMatchObject({ middle: 115, valve: 3 });
    expect(shotAt(400, 120, { motion: { ...BELT, direction: 'left' } })).toMatchObject({ middle: 115, valve: 3 });
  });

  test('in free fall agrees with a fall followed in steps of a microsecond', () => {
    let [mm, speed, micros] = [0, 1000, 0];
    const microsAt = (goal: number) => {
      for (; mm < goal; micros++) [mm, speed] = [mm + speed * 1e-6, speed + 9806.65e-6];
      return micros;
    };
    const [seen, atValves] = [microsAt(100 * 0.2), microsAt(500 * 0.2 + 150)];
    expect(shotAt(250, 100, { motion: FALL })?.middle).toBeCloseTo((atValves - seen) / 1000, 2);
  });

  test('on a turntable is the angle left over the speed, either way round', () => {
    // A turn takes 6 s. Above the axis, clockwise is to the right, so this piece is 15° past the middle.
    const [x, y] = [500 + 1000 * Math.sin(Math.PI / 12), 1250 - 1000 * Math.cos(Math.PI / 12)];
    expect(shotAt(x, y, { motion: TABLE })?.middle).toBeCloseTo(1250);
    expect(shotAt(x, y, { motion: { ...TABLE, turnsPerMinute: -10 } })?.middle).toBeCloseTo(1750);
  });

  test("allows for the valve's response and the way to a further bin", () => {
    expect(shotAt(250, 100, { motion: BELT, valves: { responseMs: 3, binDelayMs: { 1: 40 } } })?.middle).toBe(152);
  });
});

describe('valves', () => {
  test('follow the map of columns, from either side', () => {
    expect(shotAt(250, 100, { valves: { edges: [100, 200, 255, 900] } })).toMatchObject({
      valve: 2,
      firstValve: 2,
      lastValve: 3,
    });
    expect(shotAt(250, 100, { valves: { edges: [900, 255, 200, 100] } })).toMatchObject({
      valve: 2,
      firstValve: 1,
      lastValve: 2,
    });
  });

  test('stay shut for a kept piece, one beside them, and a late decision', () => {
    const pieces = [piece(150, 100, { bin: 0 }), piece(50, 100), piece(300, 100), piece(400, 450)];
    const decisions = planner({ motion: BELT, valves: { edges: [100, 500, 900] } }).plan(pieces, VIEW, 0, 100);
    expect(decisions.map(({ action }) => action)).toEqual(['pass', 'beside', 'fire', 'late']);
  });
});

describe('tracking', () => {
  /** Where a piece in `lane` is, `ms` after it entered. */
  const PATHS = {
    belt: [BELT, (lane: number, ms: number) => [lane, 10 * ms], 17],
    fall: [FALL, (lane: number, ms: number) => [lane, (ms + 0.0049033 * ms ** 2) / 0.2], 20],
    turntable: [
      TABLE,
      (lane: number, ms: number) => {
        const [radius, angle] = [800 + 0.4 * lane, (2 * Math.PI * ms) / 6000 - 0.7];
        return [500 + radius * Math.sin(angle), 1250 - radius * Math.cos(angle)];
      },
      150,
    ],
  } as const;

  test.for(Object.entries(PATHS))(
    'fires once for each piece, however many frames show it: %s',
    ([, [motion, path, frameMs]]) => {
      const property = fc.property(fc.integer(), (seed) => {
        const random = new Random(seed);
        const stream = Array.from({ length: 60 }, (_, id) => ({
          id,
          lane: 60 + (id % 6) * 170,
          enters: (Math.floor(id / 6) + random.between(0, 0.3)) * frameMs,
        }));
        const line = planner({ motion });
        const [seen, decided] = [[] as number[], [] as number[]];
        for (let time = 0; time < 25 * frameMs; time += frameMs) {
          const pieces = stream.flatMap(({ id, lane, enters }) => {
            const [x, y] = path(lane, time - enters).map((value) => value + random.between(-2, 2));
            return time >= enters && x > 0 && x < 1000 && y > 0 && y < 500 ? { ...piece(x, y), classIndex: id } : [];
          });
          seen.push(...pieces.map(({ classIndex }) => classIndex));
          decided.push(...line.plan(pieces, VIEW, time, time).map((decision) => decision.piece.classIndex));
        }
        expect(seen.length).toBeGreaterThan(2 * decided.length);
        expect(decided.sort()).toEqual([...new Set(seen)].sort());
      });
      fc.assert(property, { seed: 1, numRuns: 20 });
    },
  );

  test('does not take a new piece for a known one beside it', () => {
    const line = planner({ motion: BELT });
    line.plan([piece(100, 50)], VIEW, 0, 0);
    expect(line.plan([piece(112, 150), piece(100, 150)], VIEW, 10, 10).map(({ piece }) => piece.x)).toEqual([112]);
  });

  test('is off for pictures that have nothing to do with each other', () => {
    const line = planner({});
    expect([0, 1].flatMap((time) => line.plan([piece(100, 50)], VIEW, time, time))).toHaveLength(2);
  });
});

test('a piece goes to a bin on the side that was decided, whatever its likeliest class', () => {
  const classes = ['leaf', 'stalk', 'stone'].map((name, index) => ({ name, eject: index > 0, colour: '', samples: 1 }));
  const bins = binsFor(classes, [{ class: 'stone', bin: 2 }]);
  expect(binOf(classes, bins, true, [0.5, 0.2, 0.3])).toBe(2);
  expect(binOf(classes, bins, false, [0.2, 0.5, 0.3])).toBe(0);
  expect(binOf(classes.slice(0, 1), [{ class: 'leaf', bin: 1 }], true, [1])).toBe(2);
});

test('the feed settles at its target, again when the tea runs damp, and never passes its limit', () => {
  const feed = new FeedRegulator(feedSchema.parse({ piecesPerSecond: 200, highest: 0.9, periodMs: 1000 }));
  let time = 0;
  const rateAfterAMinute = (fullRate: number) => {
    for (const end = time + 60_000; time < end; time += 50) feed.count(0.05 * fullRate * feed.drive ** 1.5, time);
    return fullRate * feed.drive ** 1.5;
  };
  expect(rateAfterAMinute(1000)).toBeCloseTo(200, 0);
  expect(rateAfterAMinute(400)).toBeCloseTo(200, 0);
  rateAfterAMinute(0);
  expect(feed.drive).toBe(0.9);
});

test('settings that would mistime a PLC are refused', () => {
  const plc = { port: '127.0.0.1:502' };
  expect(lineSchema.safeParse({ plc, motion: BELT, mmPerPixel: 0.2 }).success).toBe(true);
  for (const settings of [{ plc }, { plc, motion: BELT }, { motoin: BELT }, { valves: { edges: [0, 9, 5] } }]) {
    expect(lineSchema.safeParse(settings).success).toBe(false);
  }
});

describe('the simulated line', () => {
  const specimen = (impurity: boolean, ejected: boolean) => ({
    outline: [],
    width: 8,
    height: 8,
    colour: '',
    impurity,
    ejected,
  });
  function sorted(specimens: ReturnType<typeof specimen>[], piecesPerSecond: number) {
    const random = new Random(1);
    const chute = new Chute(specimens, { piecesPerSecond, impurity: 0.2, valves: 64 }, () => random.next());
    while (chute.time < 10_000_000 / piecesPerSecond) chute.advance(20);
    const { goodKept, goodBlown, impurityKept, impurityBlown } = chute.counts;
    return { loss: goodBlown / (goodBlown + goodKept), removed: impurityBlown / (impurityBlown + impurityKept) };
  }

  test("shows the model's own errors when pieces fall far apart", () => {
    const { loss, removed } = sorted([specimen(false, false), specimen(true, true), specimen(true, false)], 10);
    expect(removed).toBeCloseTo(0.5, 1);
    expect(loss).toBeLessThan(0.002);
  });

  test('loses good neighbours to the air as the feed rises, by the odds of being in a jet', () => {
    const { loss, removed } = sorted([specimen(false, false), specimen(true, true)], 2000);
    // 0.4 jets a millisecond. Each catches over 4 + 4 + 6.6 mm of the 396, and for 2 + 2 ms.
    expect([removed, loss]).toEqual([1, expect.closeTo(1 - Math.exp((-0.4 * 4 * 14.6) / 396), 1.7)]);
  });
});
