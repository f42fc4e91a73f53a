import { once } from 'node:events';
import type { Server } from 'node:net';
import { networkInterfaces } from 'node:os';
import { z } from 'zod';
import { FieldError, LabError } from '../shared/errors.ts';

export const placeSchema = z.object({ address: z.string().max(100), port: z.int().min(0).max(65_535) });
export type Endpoint = z.infer<typeof placeSchema>;

/** This computer's IPv4 addresses, loopback last. */
export function ownAddresses(): { address: string; network: string }[] {
  return Object.entries(networkInterfaces())
    .flatMap(([network, entries = []]) => entries.map((entry) => ({ ...entry, network })))
    .filter(({ family }) => family === 'IPv4')
    .sort((a, b) => Number(a.internal) - Number(b.internal))
    .map(({ address, network }) => ({ address, network }));
}

export function assertOwnAddress(address: string): void {
  if (ownAddresses().some((own) => own.address === address)) return;
  throw new LabError(
    `${address} is not an address of this computer. Check its network, or choose another.`,
    `${address} 不是本机地址。请检查网络连接，或另选网络。`,
  );
}

export async function listenAt(server: Server, { address, port }: Endpoint): Promise<void> {
  await once(server.listen(port, address), 'listening').catch(() => {
    throw new FieldError(
      'port',
      `Port ${port} is in use or reserved. Close the program that has it, or choose another.`,
      `端口 ${port} 已被占用或为系统保留。请关闭占用它的程序，或换一个端口。`,
    );
  });
}
