import { setTimeout as delay } from 'node:timers/promises';
import { afterAll, beforeAll, describe, expect, test, vi } from 'vitest';
import { now } from '../../src/main/devices/cameras/camera.ts';
import { Plc, plcSchema } from '../../src/main/line/runtime/plc.ts';
import { lacksModbus, startModbus } from '../support/modbus.ts';

const BASE = 100;
const PATIENTLY = { timeout: 60_000 };
/** The PLC's clock, which has nothing to do with ours. */
const tickAt = (time: number) => Math.round(time + 12_345) % 2 ** 16;

describe.skipIf(lacksModbus())('against pymodbus', () => {
  let server: Awaited<ReturnType<typeof startModbus>>;
  beforeAll(async () => {
    server = await startModbus('tcp');
  });
  afterAll(() => server.stop());

  function openPlc(slots: number) {
    const seen = { connected: false, missed: 0, faults: [] as string[] };
    const plc = new Plc(plcSchema.parse({ ...server.address, base: BASE, slots }), 5, {
      onConnected: () => (seen.connected = true),
      onMissed: (shots) => (seen.missed += shots),
      onFault: (error) => seen.faults.push(String(error)),
    });
    return { plc, seen };
  }
  const shot = (firstValve: number, fireAt: number) => ({
    bin: 2,
    valve: firstValve,
    firstValve,
    lastValve: firstValve + 2,
    fireAt,
    pulseMs: 3.2,
  });

  test('nothing is sent to a PLC whose clock stands still', async () => {
    const { plc, seen } = openPlc(8);
    plc.send([shot(1, now() + 25_000)], 0.5);
    await vi.waitFor(() => expect(seen.faults.join()).toMatch(/clock in register 100 stands still/), PATIENTLY);
    await plc.close();
    expect(await server.points('registers', BASE, 50)).toEqual(Array(50).fill(0));
    expect(seen).toMatchObject({ connected: false, missed: 1 });
  });

  test("shots land in the ring on the PLC's clock; a late one and one with no free slot never do", async ({
    onTestFinished,
  }) => {
    let ticking = true;
    const clock = (async () => {
      while (ticking) await Promise.all([server.points('registers', BASE, [tickAt(now())]), delay(5)]);
    })();
    onTestFinished(() => {
      ticking = false;
      return clock;
    });
    const { plc, seen } = openPlc(30);
    await vi.waitFor(() => expect(seen.connected).toBe(true), PATIENTLY);
    const due = now() + 25_000;
    plc.send(
      [shot(99, now() + 1), ...Array.from({ length: 31 }, (_, index) => shot(index + 1, due + 10 * index))],
      0.5,
    );
    await vi.waitFor(async () => expect(await server.points('registers', BASE + 1, 2)).toEqual([1, 500]), PATIENTLY);
    await plc.close();

    const ring = await server.points('registers', BASE + 10, 31 * 5);
    const slots = Array.from({ length: 30 }, (_, index) => ring.slice(5 * index, 5 * index + 5));
    const [firstSerial, , , firstTick] = slots[0];
    for (const [index, [serial, binAndCount, firstValve, tick, pulseMs]] of slots.entries()) {
      expect([serial, binAndCount, firstValve, pulseMs]).toEqual([
        ((firstSerial + index - 1) % 65_535) + 1,
        0x0203,
        index + 1,
        4,
      ]);
      expect(Math.abs((((tick - firstTick) << 16) >> 16) - 10 * index)).toBeLessThanOrEqual(1);
    }
    // Wide, because this process drives the clock: it tells the PLC's clock from ours and from a delay, no more.
    expect(Math.abs(((firstTick - tickAt(due)) << 16) >> 16)).toBeLessThan(5000);
    expect(ring.slice(150)).toEqual([0, 0, 0, 0, 0]);
    expect(seen.missed).toBe(2);
    expect(await server.points('registers', BASE + 2, 1)).toEqual([0]);
  });
});
