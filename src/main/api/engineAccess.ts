import { once } from 'node:events';
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import type { Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { dirname, join } from 'node:path';
import { z } from 'zod';
import { hashOf } from '../hash.ts';
import { userFolders } from '../installation.ts';
import { log } from '../log.ts';
import { pathKey } from '../paths.ts';
import { newSecret } from '../secret.ts';

const accessSchema = z.object({ port: z.int().min(1).max(65535), secret: z.string().min(32) });

/** Where an engine listens, and the cookie that its windows show. */
export type EngineAccess = z.infer<typeof accessSchema>;

const fileOf = (folder: string): string => join(userFolders.data, 'engines', `${hashOf(pathKey(folder))}.json`);

/** If so, and the folder is empty or gone, the workspace has been moved or its disk unplugged. */
export const wasServed = (folder: string): boolean => existsSync(fileOf(folder));

/**
 * Listens on loopback where the workspace's last engine did, with the same cookie, so that open windows find their
 * way back. Both are kept in the user's own folder: a workspace is copied and handed round.
 * @param port 0 for the last one, or any free one if that is taken.
 */
export async function listenAsBefore(server: Server, folder: string, port: number): Promise<EngineAccess> {
  const file = fileOf(folder);
  const last = recall(file);
  const listen = (wanted: number): Promise<unknown> => once(server.listen(wanted, '127.0.0.1'), 'listening');
  await (port === 0 && last ? listen(last.port).catch(() => listen(0)) : listen(port));

  const taken = (server.address() as AddressInfo).port;
  if (taken === last?.port) return last;
  // Waiting windows have shown the old cookie to whatever holds the old port.
  const access = { port: taken, secret: newSecret() };
  try {
    mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
    writeFileSync(file, JSON.stringify(access), { mode: 0o600 });
  } catch (error) {
    log('Windows will need a new link after a restart:', error);
  }
  return access;
}

function recall(file: string): EngineAccess | undefined {
  try {
    return accessSchema.parse(JSON.parse(readFileSync(file, 'utf8')));
  } catch {
    return undefined;
  }
}
