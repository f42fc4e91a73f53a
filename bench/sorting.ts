import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { readBundle } from '../src/main/bundle/read.ts';
import { parseAddress } from '../src/main/line/transports/address.ts';
import type { TransportAccess } from '../src/main/line/transports/registry.ts';
import { buildDemo } from '../src/main/training/demo.ts';
import { Workspace } from '../src/main/workspace/workspace.ts';
import { UNWATCHED } from '../src/shared/task.ts';
import { FRAME_MM_PER_PIXEL } from './frames.ts';

/** A belt under the frames of frames.ts, as a line's settings file would give it. */
export const BELT_LINE = {
  mmPerPixel: FRAME_MM_PER_PIXEL,
  motion: { kind: 'belt', speedMmPerS: 3000, valvesAfterMm: 300 },
  valves: { count: 128 },
};

/** Trains and exports the demo's leaf-or-stalk model. */
export async function demoBundle(
  scratch: string,
): Promise<{ workspace: string; project: string; runId: number; bundle: string }> {
  const workspace = new Workspace(join(scratch, 'workspace'), { create: true });
  const { run, out } = await buildDemo({ workspace, operatorId: null, ...UNWATCHED }, 'en').finally(() =>
    workspace.close(),
  );
  const { manifest } = await readBundle(out);
  return { workspace: workspace.folder, project: manifest.project, runId: run.id, bundle: out };
}

/** From the lines that `leaflab sorter` writes as it starts, in English. */
export async function accessFrom(log: NodeJS.ReadableStream): Promise<TransportAccess> {
  let said = '';
  for await (const line of createInterface(log)) {
    said += `${line}\n`;
    const [, url, fingerprint, tokenFile] = /Listening on (.+)\nFingerprint (.+)\nToken in (.+)/.exec(said) ?? [];
    if (!url) continue;
    const secret = (await readFile(tokenFile, 'utf8')).trim();
    return { address: parseAddress(url).address, credentials: { fingerprint, secret } };
  }
  throw new Error(said);
}
