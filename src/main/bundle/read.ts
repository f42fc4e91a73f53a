import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { inFile, LabError } from '../../shared/errors.ts';
import { hashOf } from '../hash.ts';
import { FORMAT_VERSION, identityOf, MANIFEST_FILE, type Manifest, MODEL_FILE, manifestSchema } from './manifest.ts';

/** A bundle in memory. */
export interface BundleFiles {
  manifest: Manifest;
  identity: string;
  /** By path from the bundle's folder; the manifest comes last. */
  files: Map<string, Uint8Array>;
}

/** Reads a bundle and checks every file against its hash. Other files in the folder are ignored. */
export async function readBundle(folder: string): Promise<BundleFiles> {
  const path = join(folder, MANIFEST_FILE);
  if (!existsSync(path)) {
    throw new LabError(
      `${folder} is not a bundle: it has no ${MANIFEST_FILE}. Give the folder that "leaflab export" wrote.`,
      `${folder} 不是模型包：其中没有 ${MANIFEST_FILE}。请指定“leaflab export”导出的文件夹。`,
    );
  }
  const bytes = await readFile(path);
  const manifest = parseManifest(bytes, path);
  const files = new Map<string, Uint8Array>();
  for (const entry of [{ file: MODEL_FILE, sha256: manifest.sha256 }, ...manifest.checks.files]) {
    files.set(entry.file, await readVerified(join(folder, entry.file), entry.sha256));
  }
  return { manifest, identity: identityOf(bytes), files: files.set(MANIFEST_FILE, bytes) };
}

/** `name` is the file to blame. */
export function parseManifest(bytes: Uint8Array, name: string): Manifest {
  let json: unknown;
  try {
    json = JSON.parse(new TextDecoder().decode(bytes));
    return manifestSchema.parse(json);
  } catch (cause) {
    const fault =
      Object(json).formatVersion > FORMAT_VERSION
        ? new LabError(
            'A newer LeafLab wrote this bundle. Update this one.',
            '此模型包由更新版本的 LeafLab 生成。请先升级。',
          )
        : new LabError('This is not a valid manifest. Export the bundle again.', '清单文件无效。请重新导出模型包。', {
            cause,
          });
    throw inFile(name, fault);
  }
}

async function readVerified(path: string, hash: string): Promise<Uint8Array> {
  const bytes = existsSync(path) ? await readFile(path) : undefined;
  if (bytes && hashOf(bytes) === hash) return bytes;
  throw new LabError(
    `${path} ${bytes ? 'does not match the SHA-256 in its manifest' : 'is missing'}. Export or push the bundle again.`,
    `${path} ${bytes ? '与清单中的 SHA-256 不符' : '已丢失'}。请重新导出或下发模型包。`,
  );
}
