import { createServer, type Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { z } from 'zod';
import { explain } from '../../../shared/errors.ts';
import type { Text } from '../../../shared/text.ts';
import { assertOwnAddress, type Endpoint, listenAt, placeSchema } from '../../network.ts';
import type { EngineContext, Service } from '../../workspace/operation.ts';
import { setting } from '../../workspace/settings.ts';
import { isAnyoneAdmitted } from './seats.ts';

const MAX_CONNECTIONS = 1000;
const RETRY_MS = 3000;
/** For this long after the last tasting ends, a phone that asks is told so. Silence would look like a lost network. */
const LINGER_MS = 60 * 60_000;

/** Kept, so that the links on slips and phones outlast a restart. */
export const lastPlace = setting('phoneListener', placeSchema.default({ address: '', port: 8471 }));
const letIn = setting('phonesLetIn', z.boolean().default(false));

export interface PhoneListener extends Service {
  /** Null while it is off. */
  readonly origin: string | null;
  /** Why it is off, although the leader let phones in. */
  readonly fault: Text | null;
  /** The leader's choice, which outlasts the engine. */
  start(place: Endpoint): Promise<void>;
  stop(): void;
  /** When the engine starts: listens where it last did, and keeps trying while that port or network is away. */
  resume(): Promise<void>;
  /** When a tasting ends: stops after a while, unless another is open by then. */
  windDown(): void;
}

/** A server apart from the engine's, with scoring as its only routes. */
export function phoneListener(context: EngineContext): PhoneListener {
  const { workspace, emit } = context;
  let server: Server | undefined;
  let fault: Text | null = null;
  let timer: NodeJS.Timeout | undefined;

  const bound = (): AddressInfo | undefined => (server?.address() as AddressInfo | null) ?? undefined;

  function close(): void {
    clearTimeout(timer);
    server?.close().closeAllConnections();
    server = undefined;
  }

  async function listen(place: Endpoint): Promise<void> {
    assertOwnAddress(place.address);
    const { phoneRequests } = await import('./phoneRoutes.ts');
    const limits = { requestTimeout: 15_000, headersTimeout: 10_000, connectionsCheckingInterval: 5000 };
    const opened = createServer(limits, phoneRequests(context));
    opened.maxConnections = MAX_CONNECTIONS;
    close();
    server = opened;
    await listenAt(opened, place);
    fault = null;
  }

  async function resume(): Promise<void> {
    try {
      if (bound() || !letIn.read(workspace)) return;
      if (!isAnyoneAdmitted(workspace)) return stop();
      clearTimeout(timer);
      await listen(lastPlace.read(workspace));
      emit('changed');
    } catch (error) {
      fault = explain(error);
      timer = setTimeout(resume, RETRY_MS);
    }
  }

  function stop(): void {
    letIn.write(workspace, false);
    fault = null;
    close();
    emit('changed');
  }

  return {
    close,
    resume,
    stop,
    get origin() {
      const place = bound();
      return place ? `http://${place.address}:${place.port}` : null;
    },
    get fault() {
      return fault;
    },
    async start(place) {
      await listen(place).catch(async (error) => {
        await resume();
        throw error;
      });
      lastPlace.write(workspace, { ...place, port: Number(bound()?.port) });
      letIn.write(workspace, true);
    },
    windDown() {
      if (isAnyoneAdmitted(workspace)) return;
      if (!bound()) return stop();
      clearTimeout(timer);
      timer = setTimeout(() => isAnyoneAdmitted(workspace) || stop(), LINGER_MS);
    },
  };
}
