import { existsSync, readFileSync } from 'node:fs';
import type { RequestListener } from 'node:http';
import { createServer, type Server } from 'node:https';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import pLimit from 'p-limit';
import { explain } from '../../shared/errors.ts';
import { EVERY_NETWORK, LAB_PORT } from '../../shared/session.ts';
import type { Text } from '../../shared/text.ts';
import { durableWrite, remove } from '../durableWrite.ts';
import { hashOf } from '../hash.ts';
import { type Identity, loadIdentity } from '../identity.ts';
import { userFolders } from '../installation.ts';
import { assertOwnAddress, type Endpoint, listenAt, ownAddresses, placeSchema } from '../network.ts';
import { pathKey } from '../paths.ts';

const RETRY_MS = 3000;
const MAX_CONNECTIONS = 1000;
/** Node's five minutes would cut a large upload short. */
const LONGEST_REQUEST_MS = 3 * 3600_000;

let identity: Promise<Identity> | undefined;

/** The computer's and not the workspace's, which is copied and handed round. Its token seals the cookies. */
export function hostIdentity(): Promise<Identity> {
  identity ??= loadIdentity(join(userFolders.data, 'lab'), 'LeafLab').catch((error) => {
    identity = undefined;
    throw error;
  });
  return identity;
}

export interface Sharing {
  place: Endpoint;
  /** None while it is off. */
  urls: string[];
  fingerprint?: string;
  /** Why it is off, although it was switched on. */
  fault?: Text;
}

/** The HTTPS server at which other computers reach the engine. */
export class LabListener {
  readonly #requests: RequestListener;
  /** There while sharing is switched on. It lies outside the workspace, so that no copy begins to share by itself. */
  readonly #file: string;
  readonly #inTurn = pLimit(1);
  #server: Server | undefined;
  #timer: NodeJS.Timeout | undefined;
  state: Sharing = { place: { address: EVERY_NETWORK, port: LAB_PORT }, urls: [] };

  constructor(folder: string, requests: RequestListener) {
    this.#requests = requests;
    this.#file = join(userFolders.data, 'lab', `${hashOf(pathKey(folder))}.json`);
  }

  /** Until the engine ends. */
  listen({ address, port }: Endpoint): Promise<void> {
    return this.#inTurn(async () => {
      if (address !== EVERY_NETWORK) assertOwnAddress(address);
      const { key, cert, fingerprint } = await hostIdentity();
      this.#shut();
      const server = createServer({ key, cert, requestTimeout: LONGEST_REQUEST_MS }, this.#requests);
      server.maxConnections = MAX_CONNECTIONS;
      await listenAt(server, { address, port });
      this.#server = server;
      const place = { address, port: (server.address() as AddressInfo).port };
      const addresses = address === EVERY_NETWORK ? ownAddresses() : [place];
      this.state = { place, fingerprint, urls: addresses.map((own) => `https://${own.address}:${place.port}`) };
    });
  }

  /** Also after a restart. Null switches it off. */
  async switchTo(place: Endpoint | null): Promise<void> {
    await (place ? this.listen(place) : this.close());
    await (place ? durableWrite(this.#file, JSON.stringify(this.state.place)) : remove(this.#file));
  }

  /** When the engine starts: listens where it last did, and keeps trying while that port or network is away. */
  async resume(): Promise<void> {
    if (!existsSync(this.#file)) return;
    try {
      await this.listen(placeSchema.parse(JSON.parse(readFileSync(this.#file, 'utf8'))));
    } catch (error) {
      this.state.fault = explain(error);
      this.#timer = setTimeout(() => this.resume(), RETRY_MS);
    }
  }

  close(): Promise<void> {
    return this.#inTurn(() => this.#shut());
  }

  #shut(): void {
    clearTimeout(this.#timer);
    this.#server?.close().closeAllConnections();
    this.#server = undefined;
    this.state = { place: this.state.place, urls: [] };
  }
}
