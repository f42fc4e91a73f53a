import { globSync, readFileSync } from 'node:fs';
import { listGenicam } from '../../src/main/devices/cameras/genicam/driver.ts';
import { lacks } from './needs.ts';

/** Aravis's own simulator. Opening it leaves GigE and USB3 discovery off. */
export const FAKE_CAMERA = 'genicam:fake?Width=320&Height=240';

export const lacksAravis = async () =>
  lacks(
    'Aravis',
    await listGenicam([]).then(
      () => true,
      () => false,
    ),
  );

/** The processes that one has started, on Linux. */
export function childrenOf(pid: number) {
  return globSync(`/proc/${pid}/task/*/children`).flatMap((path) =>
    readFileSync(path, 'utf8').split(' ').filter(Boolean).map(Number),
  );
}
