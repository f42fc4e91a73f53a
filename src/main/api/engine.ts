import { createServer, type RequestListener } from 'node:http';
import { resolve } from 'node:path';
import { getRequestListener } from '@hono/node-server';
import { serveStatic } from '@hono/node-server/serve-static';
import { Hono, type MiddlewareHandler } from 'hono';
import { secureHeaders } from 'hono/secure-headers';
import type { Text } from '../../shared/text.ts';
import { shippedFile } from '../installation.ts';
import { withoutPlaces } from '../line/places.ts';
import { log } from '../log.ts';
import type { Endpoint } from '../network.ts';
import { scriptUser } from '../workspace/logbook.ts';
import { listenAsBefore, wasServed } from './engineAccess.ts';
import { createEvents } from './events.ts';
import { gate, labGate } from './gate.ts';
import { LabListener, type Sharing } from './labListener.ts';
import { signInRoutes, visitorOf } from './signInRoutes.ts';
import { pathHider } from './transfers.ts';
import { assertShareable, logSharing, upkeepRoutes } from './upkeepRoutes.ts';
import { answerFailure, type EngineEnv } from './visitor.ts';
import { WorkspaceHost } from './workspaceHost.ts';

export interface EngineOptions {
  folder: string;
  /** Whether a workspace may be made there. One that has been served before never is, unless a person says so. */
  create: boolean;
  /** When 0, the port that this workspace had last, or any free one. */
  port: number;
  /** Shares the workspace there while this engine runs, whatever Settings says. */
  lab?: Endpoint;
  /** Says whether a ticket from a URL is good, and spends it. */
  redeem(ticket: string): boolean;
}

export interface Engine {
  origin: string;
  /** Why the workspace would not open. Windows are then offered ways to recover it. */
  fault?: Text;
  sharing: Sharing;
  close(): Promise<void>;
}

const HEADERS = secureHeaders({
  strictTransportSecurity: false,
  // With no-referrer, browsers send our own page's Origin as "null".
  referrerPolicy: 'same-origin',
  contentSecurityPolicy: {
    defaultSrc: ["'self'"],
    // MUI writes its styles into the page.
    styleSrc: ["'self'", "'unsafe-inline'"],
    imgSrc: ["'self'", 'data:', 'blob:'],
    objectSrc: ["'none'"],
    baseUri: ["'none'"],
    formAction: ["'none'"],
    frameAncestors: ["'self'"],
  },
});

/** Opens a workspace, and serves the renderer and the API for it: on loopback, and to the lab if it is shared. */
export async function startEngine(options: EngineOptions): Promise<Engine> {
  const folder = resolve(options.folder);
  const events = createEvents(() => host);
  const host: WorkspaceHost = new WorkspaceHost(folder, events.emit);

  /** Whether a request is the host's is settled by the listener that took it, never by its address. */
  function requests(admit: MiddlewareHandler, atHost: boolean): RequestListener {
    const withoutFolder = pathHider(folder);
    const withoutPaths = (json: string): string => {
      if (atHost) return json;
      return host.served ? withoutPlaces(host.served.workspace, withoutFolder(json)) : withoutFolder(json);
    };
    const app = new Hono<EngineEnv>()
      .use(HEADERS, admit, async (http, next) => {
        Object.assign(http.env, { withoutPaths, visitor: await visitorOf(http, host, atHost) });
        await next();
      })
      .route('/session', signIns)
      .get('/events', events.stream)
      .route(
        '/',
        upkeepRoutes(host, () => lab),
      )
      .use(serveStatic({ root: shippedFile('out/renderer') }))
      .onError(answerFailure);
    return getRequestListener(app.fetch);
  }

  const signIns = signInRoutes(host, events.review);
  const lab: LabListener = new LabListener(folder, requests(labGate, false));
  const server = createServer();
  async function close(): Promise<void> {
    server.close().closeAllConnections();
    // What --lab switched on ends with the engine.
    const endsSharing = options.lab && lab.state.fingerprint;
    await lab.close();
    if (endsSharing) logSharing(host, lab, scriptUser());
    await host.close();
  }

  // Whatever keeps the process alive is opened in here, so that a failure ends it.
  try {
    await host.open(options.create && !wasServed(folder));
    const access = await listenAsBefore(server, folder, options.port);
    server.on('request', requests(gate(access, options.redeem), true));
    if (options.lab) assertShareable(host);
    await (options.lab ? lab.listen(options.lab) : lab.resume());
    if (options.lab) logSharing(host, lab, scriptUser());
    // One device's stray failure must not end everyone's work.
    process.on('unhandledRejection', (error) => log('Unhandled:', error));
    log('Serving %s', folder);
    return { origin: `http://127.0.0.1:${access.port}`, fault: host.state.fault?.words, sharing: lab.state, close };
  } catch (error) {
    await close();
    throw error;
  }
}
