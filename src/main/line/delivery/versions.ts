import { LabError } from '../../../shared/errors.ts';
import { MANIFEST_FILE, type ModelSummary, summarySchema } from '../../bundle/manifest.ts';
import { type BundleFiles, verifiedBundle } from '../../bundle/read.ts';
import type { Connection } from '../transports/transport.ts';
import { type DeliveryNote, listVersions, NOTE_FILE, parseJson, parseNote, readFiles } from './layout.ts';

/** What a version says of itself. */
export interface Description {
  manifest?: ModelSummary;
  /** Absent from a version that was copied there by hand. */
  note?: DeliveryNote;
}

/** A version as it lies on a sorter. It has a manifest and a bundle only if every file matches its hash. */
export interface StoredVersion extends Description {
  version: number;
  bundle?: BundleFiles;
}

/** Reads two small files, and verifies nothing. */
export async function describeVersion(connection: Connection, model: string, version: number): Promise<Description> {
  const folder = `${model}/${version}`;
  const names = (await connection.list(folder)).map(({ name }) => name);
  const read = (name: string): Promise<Uint8Array> | undefined =>
    names.includes(name) ? connection.read(`${folder}/${name}`) : undefined;
  return { note: parseNote(await read(NOTE_FILE)), manifest: parseJson(summarySchema, await read(MANIFEST_FILE)) };
}

export async function readVersion(connection: Connection, model: string, version: number): Promise<StoredVersion> {
  const found = await readFiles(connection, `${model}/${version}`);
  const bundle = await verifiedBundle(model, (name) => found.get(name)).catch(() => undefined);
  const note = parseNote(found.get(NOTE_FILE));
  // The note vouches for the manifest, which has no other hash over it.
  if (note && note.bundle !== bundle?.identity) return { version, note };
  return { version, note, bundle, manifest: bundle?.manifest };
}

/**
 * The version to go back to: `wanted`, or else the last whole one before the current model first arrived. Rolling
 * back twice therefore goes two steps back, and not forth again to the model that was just taken off.
 */
export async function versionToRestore(
  connection: Connection,
  model: string,
  wanted?: number,
): Promise<StoredVersion & { bundle: BundleFiles }> {
  const versions = await listVersions(connection, model);
  const current = versions.length > 0 ? await readVersion(connection, model, versions[0]) : undefined;
  const arrived = current?.note?.restores ?? current?.version ?? 0;
  for (const version of versions.filter((other) => (wanted ? other === wanted : other < arrived))) {
    const { bundle, note } = await readVersion(connection, model, version);
    const same =
      bundle?.identity === current?.bundle?.identity &&
      JSON.stringify(note?.bins) === JSON.stringify(current?.note?.bins);
    if (bundle && (wanted || !same)) return { version, bundle, note };
  }
  const held = versions.toReversed().join(', ');
  throw new LabError(
    `The sorter has no whole ${wanted ? `delivery ${wanted}` : 'earlier delivery'} of ${model} to go back to. It holds: ${held || 'none'}.`,
    `无法回退：分选机上没有 ${model} ${wanted ? `第 ${wanted} 次` : '此前'}下发的完整文件。现有的下发序号：${held || '无'}。`,
  );
}
