import { setTimeout } from 'node:timers/promises';
import type { Address, TransportName } from './address.ts';
import { PassingFault } from './faults.ts';
import type { Connect, Connection, Credentials } from './transport.ts';

const TRANSPORTS: Record<TransportName, () => Promise<{ connect: Connect }>> = {
  folder: () => import('./folder.ts'),
  sftp: () => import('./sftp.ts'),
  ftp: () => import('./ftp.ts'),
  ftps: () => import('./ftp.ts'),
  https: () => import('./runtime.ts'),
};

/** A sorter's address with the means to get in. */
export interface TransportAccess {
  address: Address;
  credentials: Credentials;
}

/** Does `work` over a connection of its own, which `signal` cuts. */
export async function withConnection<Result>(
  { address, credentials }: TransportAccess,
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

const PAUSES_MS = [250, 1000];

/** Tries again after a cut connection or a damaged upload. A refusal would only be repeated, so it is not retried. */
export async function withRetries<Result>(
  access: TransportAccess,
  work: (connection: Connection) => Promise<Result>,
  signal?: AbortSignal,
): Promise<Result> {
  for (const pauseMs of PAUSES_MS) {
    try {
      return await withConnection(access, work, signal);
    } catch (error) {
      if (!(error instanceof PassingFault)) throw error;
      await setTimeout(pauseMs, undefined, { signal });
    }
  }
  return withConnection(access, work, signal);
}
