import { once } from 'node:events';
import { createServer } from 'node:https';
import type { AddressInfo } from 'node:net';
import { getRequestListener } from '@hono/node-server';
import type { Hono } from 'hono';
import { LabError } from '../../../shared/errors.ts';
import type { Identity } from '../../identity.ts';
import { DEFAULT_PORTS } from '../transports/address.ts';

export interface Listener {
  url: string;
  close(): void;
}

/** Without a `port` it takes the usual one, or any free one when another sorter on this computer has that. */
export async function listen(
  routes: Hono,
  { key, cert }: Identity,
  host = '127.0.0.1',
  port?: number,
): Promise<Listener> {
  const server = createServer({ key, cert }, getRequestListener(routes.fetch, { overrideGlobalObjects: false }));
  const bind = (wanted: number): Promise<unknown> => once(server.listen(wanted, host), 'listening');
  try {
    await bind(port ?? DEFAULT_PORTS.https).catch((error) =>
      port === undefined && error.code === 'EADDRINUSE' ? bind(0) : Promise.reject(error),
    );
  } catch (cause) {
    const where = `${host}:${port ?? DEFAULT_PORTS.https} (${Object(cause).code})`;
    throw new LabError(
      `Cannot listen on ${where}. Choose another --host or --port.`,
      `无法监听 ${where}。请换用其他 --host 或 --port。`,
      { cause },
    );
  }
  return {
    url: `https://${host.includes(':') ? `[${host}]` : host}:${(server.address() as AddressInfo).port}`,
    close: () => server.close().closeAllConnections(),
  };
}
