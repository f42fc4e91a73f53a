import { constants, statSync } from 'node:fs';
import { mkdir, open } from 'node:fs/promises';
import { dirname } from 'node:path';
import { type Dispatcher, EnvHttpProxyAgent, fetch } from 'undici';

/** A connection that is silent for this long counts as cut. */
const SILENCE_MS = 60_000;

interface Download {
  url: URL;
  /** May hold the beginning already. */
  file: string;
  /** Nothing past this size is read, whatever the server goes on to send. */
  bytes: number;
  signal: AbortSignal;
  onProgress(bytes: number): void;
}

export const sizeOf = (file: string): number => statSync(file, { throwIfNoEntry: false })?.size ?? 0;

async function requestRest({ url, file, bytes, signal, onProgress }: Download, dispatcher: Dispatcher): Promise<void> {
  const have = sizeOf(file);
  const headers: Record<string, string> = have > 0 ? { range: `bytes=${have}-` } : {};
  const { ok, status, body } = await fetch(url, { headers, signal, dispatcher });
  // The server's file ends before ours does.
  if (status === 416) return;
  if (!ok || !body) throw new Error(`HTTP ${status}`);

  await mkdir(dirname(file), { recursive: true });
  // Written in place and not appended, so that two downloads of one file cannot spoil each other.
  const handle = await open(file, constants.O_WRONLY | constants.O_CREAT);
  try {
    // A server that knows no ranges sends the whole file.
    let position = status === 206 ? have : 0;
    for await (const chunk of body) {
      position += (await handle.write(chunk, 0, chunk.length, position)).bytesWritten;
      onProgress(position);
      if (position > bytes) break;
    }
  } finally {
    await handle.close();
  }
}

/** Completes a file, through the environment's proxy. A cut connection is taken up again for as long as that gains bytes. */
export async function download(order: Download): Promise<void> {
  const dispatcher = new EnvHttpProxyAgent({ bodyTimeout: SILENCE_MS });
  try {
    for (let before = sizeOf(order.file); before < order.bytes; before = sizeOf(order.file)) {
      try {
        return await requestRest(order, dispatcher);
      } catch (error) {
        if (sizeOf(order.file) <= before) throw error;
      }
    }
  } finally {
    await dispatcher.destroy();
  }
}
