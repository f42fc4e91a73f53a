import { once } from 'node:events';
import { createServer, type Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { networkInterfaces } from 'node:os';
import { LabError } from '../../../shared/errors.ts';
import type { EngineContext, Resident } from '../../workspace/operation.ts';

const MAX_CONNECTIONS = 1000;

export interface PhoneListener extends Resident {
  /** Null while it is off. */
  readonly origin: string | null;
  open(address: string, port: number): Promise<void>;
}

/** This computer's IPv4 addresses, loopback last. */
export function ownAddresses(): { address: string; network: string }[] {
  return Object.entries(networkInterfaces())
    .flatMap(([network, entries = []]) => entries.map((entry) => ({ ...entry, network })))
    .filter(({ family }) => family === 'IPv4')
    .sort((a, b) => Number(a.internal) - Number(b.internal))
    .map(({ address, network }) => ({ address, network }));
}

/** A server apart from the engine's, with scoring as its only routes. */
export function phoneListener(context: EngineContext): PhoneListener {
  let server: Server | undefined;

  function close(): void {
    server?.close().closeAllConnections();
    server = undefined;
  }

  return {
    close,
    get origin() {
      const bound = server?.address() as AddressInfo | null | undefined;
      return bound ? `http://${bound.address}:${bound.port}` : null;
    },
    async open(address, port) {
      if (!ownAddresses().some((own) => own.address === address)) {
        throw new LabError(
          `${address} is not an address of this computer. Choose one from the list.`,
          `${address} 不是本机地址。请从列表中选择。`,
        );
      }
      const { phoneRequests } = await import('./phoneRoutes.ts');
      const limits = { requestTimeout: 15_000, headersTimeout: 10_000, connectionsCheckingInterval: 5000 };
      const opened = createServer(limits, phoneRequests(context));
      opened.maxConnections = MAX_CONNECTIONS;
      close();
      server = opened.listen(port, address);
      await once(opened, 'listening');
    },
  };
}
