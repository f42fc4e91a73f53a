// A browser hides the paths of its files, and another computer may not name the host's. So files travel through
// batches: folders in the workspace's cache, under names that nobody can guess.
import { createReadStream, createWriteStream } from 'node:fs';
import { mkdir, readdir, rm, stat } from 'node:fs/promises';
import { basename, dirname, join, relative, sep } from 'node:path';
import { Readable } from 'node:stream';
import { pipeline } from 'node:stream/promises';
import { Hono, type MiddlewareHandler } from 'hono';
import { bodyLimit } from 'hono/body-limit';
import { z } from 'zod';
import { LabError } from '../../shared/errors.ts';
import type { JobStatus } from '../../shared/jobs.ts';
import { pathSchema } from '../../shared/schemas.ts';
import { parseInput } from '../../shared/validation.ts';
import { assertPermitted } from '../panel/lock.ts';
import { batchesFolder, inBatch } from '../workspace/userPath.ts';
import type { Workspace } from '../workspace/workspace.ts';
import { assertAccess, type EngineEnv } from './visitor.ts';

const LARGEST_FILE_GB = 16;

const transferSchema = z.object({ batch: z.uuid(), path: pathSchema.optional() });

export function sizeLimit(bytes: number, words: string): MiddlewareHandler {
  return bodyLimit({
    maxSize: bytes,
    onError() {
      throw new LabError(`The request is larger than the limit of ${words}.`, `请求超过 ${words} 的上限。`);
    },
  });
}

/** `sizeLimit` measures any other body by holding it in memory. Browsers state a file's length. */
const statesLength: MiddlewareHandler = async (http, next) =>
  http.req.header('transfer-encoding') ? http.body(null, 411) : next();

export function attachment(name: string): string {
  // RFC 8187 also wants the four marks that encodeURIComponent lets through.
  const encoded = encodeURIComponent(name).replace(/['()*]/g, (mark) => `%${mark.charCodeAt(0).toString(16)}`);
  return `attachment; filename*=UTF-8''${encoded}`;
}

/** Deletes the batches that are older than `ageMs`, but for those that `jobs` may still need. */
export async function sweepBatches({ folder }: Workspace, jobs: JobStatus[], ageMs = 0): Promise<void> {
  const orders = JSON.stringify(jobs.map(({ input }) => input));
  for (const batch of await readdir(batchesFolder(folder)).catch(() => [])) {
    const path = join(batchesFolder(folder), batch);
    const isOld = ageMs === 0 || (await stat(path)).mtimeMs < Date.now() - ageMs;
    if (isOld && !orders.includes(batch)) await rm(path, { recursive: true, force: true });
  }
}

/** One file as it is, and several as a zip. */
async function download(folder: string): Promise<Response> {
  const entries = await readdir(folder, { recursive: true, withFileTypes: true });
  const files = entries.filter((entry) => entry.isFile()).map(({ parentPath, name }) => join(parentPath, name));
  const read = (file: string) => Readable.toWeb(createReadStream(file)) as ReadableStream;
  const answer = (name: string, body: ReadableStream): Response =>
    new Response(body, {
      headers: { 'Content-Type': 'application/octet-stream', 'Content-Disposition': attachment(name) },
    });
  if (files.length === 1) return answer(basename(files[0]), read(files[0]));

  const { makeZip } = await import('client-zip');
  const tops = await readdir(folder);
  const members = files
    .values()
    .map((file) => ({ name: relative(folder, file).replaceAll(sep, '/'), input: read(file) }));
  return answer(`${tops.length === 1 ? tops[0] : 'leaflab-export'}.zip`, makeZip(members));
}

/**
 * PUT /upload?batch=&path= stores a file, or without a path makes an empty batch for an export to fill. It answers
 * with the path by which this visitor names the batch to operations. GET /download?batch= gives what it holds.
 */
export function transferRoutes(workspace: Workspace): Hono<EngineEnv> {
  const admit: MiddlewareHandler<EngineEnv> = (http, next) => {
    const visitor = http.env.visitor();
    assertAccess('staff', visitor);
    if (visitor.atHost) assertPermitted(workspace, 'transfer');
    return next();
  };
  return new Hono<EngineEnv>()
    .put(
      '/upload',
      admit,
      statesLength,
      sizeLimit(LARGEST_FILE_GB * 2 ** 30, `${LARGEST_FILE_GB} GB`),
      async (http) => {
        const { batch, path } = parseInput(transferSchema, http.req.query());
        const folder = inBatch(workspace.folder, batch);
        const file = path && inBatch(workspace.folder, `${batch}/${path}`);
        await mkdir(file ? dirname(file) : folder, { recursive: true });
        if (file) await pipeline(http.req.raw.body ?? [], createWriteStream(file));
        return http.json(http.env.visitor().atHost ? folder : batch);
      },
    )
    .get('/download', admit, (http) =>
      download(inBatch(workspace.folder, parseInput(transferSchema, http.req.query()).batch)),
    );
}

/** Takes the workspace's folder, and any batch's, off the paths in a JSON text. */
export function pathHider(folder: string): (json: string) => string {
  const [batches, workspace] = [batchesFolder(folder), folder].map((path) => JSON.stringify(path + sep).slice(1, -1));
  return (json) => {
    const [first, ...inBatches] = json.split(batches);
    const rest = inBatches.map((part) => part.replace(/^[\da-f-]{36}(\/|\\\\)?/, ''));
    return [first, ...rest].join('').replaceAll(workspace, '');
  };
}
