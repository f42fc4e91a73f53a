import type { Address, TransportName } from './address.ts';
import type { Connect, Connection, Credentials } from './transport.ts';

const TRANSPORTS: Record<TransportName, () => Promise<{ connect: Connect }>> = {
  folder: () => import('./folder.ts'),
  sftp: () => import('./sftp.ts'),
  ftp: () => import('./ftp.ts'),
  ftps: () => import('./ftp.ts'),
  https: () => import('./runtime.ts'),
};

/** A sorter's address with the means to get in. */
export interface Access {
  address: Address;
  credentials: Credentials;
}

/** Does `work` over a connection of its own, which `signal` cuts. */
export async function withConnection<Result>(
  { address, credentials }: Access,
  work: (connection: Connection) => Promise<Result>,
  signal?: AbortSignal,
): Promise<Result> {
  const { connect } = await TRANSPORTS[address.transport]();
  const connection = await connect(address, credentials);
  signal?.addEventListener('abort', connection.close);
  try {
    signal?.throwIfAborted();
    return await work(connection);
  } finally {
    signal?.removeEventListener('abort', connection.close);
    connection.close();
  }
}
