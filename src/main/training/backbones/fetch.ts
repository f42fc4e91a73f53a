import { readFile, rm } from 'node:fs/promises';
import { FieldError, LabError } from '../../../shared/errors.ts';
import { unknownName } from '../../../shared/names.ts';
import type { Task } from '../../../shared/task.ts';
import { text } from '../../../shared/text.ts';
import { durableWrite } from '../../durableWrite.ts';
import { hashOf } from '../../hash.ts';
import { fileOf, type StoredNetwork, storeBackbone, storedNetworks } from '../../models/backbones.ts';
import { hubAddress, MIRROR_FILE } from '../../models/hub.ts';
import { PUBLISHED, type Published } from '../../models/publishedBackbones.ts';

const MEGABYTE = 1e6;

const MEND = text(
  'Check the connection and the proxy, name a mirror in Settings or HF_ENDPOINT, or bring the file in a folder ("leaflab backbone add").',
  '请检查网络和代理，或在“设置”（或 HF_ENDPOINT）中填写镜像站，也可从文件夹导入（“leaflab backbone add”）。',
);

/** By its full name, or without the publisher. */
export function publishedNamed(name: string): Published {
  const entry = PUBLISHED.find((other) => other.name === name || other.name.endsWith(`/${name}`));
  if (entry) return entry;
  const names = PUBLISHED.map((other) => other.name);
  throw unknownName(text('backbone', '预训练网络'), name, names);
}

/** A password would be stored and shown in clear, and fetch refuses one. */
function isWebAddress(address: string): boolean {
  const url = URL.parse(address);
  return url !== null && /^https?:$/.test(url.protocol) && !(url.username || url.password || url.search || url.hash);
}

/** @param mirror Empty for none. */
export async function setMirror(mirror: string): Promise<void> {
  if (mirror && !isWebAddress(mirror)) {
    throw new FieldError(
      'mirror',
      'Give the address of the mirror’s home page, beginning with https://.',
      '请填写镜像站的首页地址，以 https:// 开头。',
    );
  }
  await durableWrite(MIRROR_FILE, mirror);
}

function urlOf({ name, revision }: Published): URL {
  const hub = hubAddress();
  if (isWebAddress(hub)) return new URL(`${hub}/${name}/resolve/${revision}/model.safetensors`);
  throw new LabError(
    'HF_ENDPOINT is not a web address. It should begin with https://.',
    'HF_ENDPOINT 不是有效网址，应以 https:// 开头。',
  );
}

/** Downloads weights, unless they are stored already. A download that is cancelled or cut off goes on next time. */
export async function fetchBackbone(entry: Published, task: Task): Promise<StoredNetwork> {
  const findStored = (): StoredNetwork | undefined => storedNetworks().find(({ sha256 }) => sha256 === entry.sha256);
  const stored = findStored();
  if (stored) return stored;

  const { download, sizeOf } = await import('./download.ts');
  const { name, bytes } = entry;
  const [url, file] = [urlOf(entry), `${fileOf(entry)}.download`];
  const resumed = sizeOf(file) > 0;
  const stage = text(`Fetching ${name}, MB`, `正在下载 ${name}（MB）`);
  const onProgress = (done: number): void =>
    task.report({ stage, done: Math.floor(done / MEGABYTE), total: Math.ceil(bytes / MEGABYTE) });
  await download({ url, file, bytes, signal: task.signal, onProgress }).catch((error) => {
    task.signal.throwIfAborted();
    // Not the network but the disk, which has words of its own.
    if (error.syscall) throw error;
    const reason = error.cause?.code || error.cause?.cause?.message || error.message;
    throw new LabError(
      `${name} could not be fetched from ${url.host} (${reason}). ${MEND.en}`,
      `无法从 ${url.host} 下载 ${name}（${reason}）。${MEND.zh}`,
    );
  });

  // Another window may have finished the same download, and taken the file.
  const received = await readFile(file).catch(() => Buffer.alloc(0));
  const network = hashOf(received) === entry.sha256 ? await storeBackbone(entry.architecture, received) : findStored();
  await rm(file, { force: true });
  if (network) return network;
  // The beginning may have come from another server.
  if (resumed) return fetchBackbone(entry, task);
  throw new LabError(
    `What ${url.host} sent for ${name} does not match its SHA-256, so it was not kept. ${MEND.en}`,
    `${url.host} 返回的 ${name} 与其 SHA-256 不符，未予保存。${MEND.zh}`,
  );
}
