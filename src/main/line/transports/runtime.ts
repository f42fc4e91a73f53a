import type { Address } from './address.ts';
import { runtimeClient } from './runtimeClient.ts';
import type { Connection, Credentials } from './transport.ts';

/** The model folder of `leaflab sorter`. Its `rename` answers once the line is sorting with the new version. */
export async function connect(address: Address, credentials: Credentials): Promise<Connection> {
  const { call, close } = runtimeClient(address, credentials);
  // Meets a wrong token or certificate now, as the other transports do.
  await call('GET', '/status').catch((error) => {
    close();
    throw error;
  });
  return {
    list: async (path) => JSON.parse(String(await call('GET', '/folder', { path }))),
    read: (path) => call('GET', '/file', { path }),
    write: async (path, bytes) => void (await call('PUT', '/file', { path }, bytes)),
    rename: async (path, to) => void (await call('POST', '/rename', { path, to })),
    remove: async (path) => void (await call('DELETE', '/folder', { path })),
    close,
  };
}
