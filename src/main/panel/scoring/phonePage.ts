import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { getMimeType } from 'hono/utils/mime';
import { shippedFile } from '../../installation.ts';

export const PHONE_PAGE = 'scoring.html';

/** An entry of the manifest that Vite writes. */
interface Chunk {
  file: string;
  imports?: string[];
  css?: string[];
  assets?: string[];
}

const built = (name: string): Promise<Buffer<ArrayBuffer>> => readFile(join(shippedFile('out/renderer'), name));

/** The phone's page, or a file that it loads. The rest of the renderer is not to be had. */
export async function phoneFile(name: string): Promise<Response | undefined> {
  const manifest: Record<string, Chunk> = JSON.parse(String(await built('manifest.json')));
  const chunks = new Set([manifest[PHONE_PAGE]]);
  for (const { imports = [] } of chunks) for (const key of imports) chunks.add(manifest[key]);
  const names = [...chunks].flatMap(({ file, css = [], assets = [] }) => [file, ...css, ...assets]);
  if (name !== PHONE_PAGE && !names.includes(name)) return undefined;
  return new Response(await built(name), { headers: { 'Content-Type': getMimeType(name) ?? 'text/plain' } });
}
