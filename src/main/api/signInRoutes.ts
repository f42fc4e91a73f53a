import { setTimeout } from 'node:timers/promises';
import { Hono } from 'hono';
import { deleteCookie, getCookie, setCookie } from 'hono/cookie';
import { LRUCache } from 'lru-cache';
import pLimit, { type LimitFunction } from 'p-limit';
import { z } from 'zod';
import { type Access, isSignedOut, type Visitor } from '../../shared/access.ts';
import { LabError } from '../../shared/errors.ts';
import { findByName, nameKey } from '../../shared/names.ts';
import { nameSchema } from '../../shared/schemas.ts';
import { checkPassword, typedPasswordSchema } from '../upkeep/people/passwords.ts';
import { listPeople } from '../upkeep/people/people.ts';
import { inputOf } from '../workspace/operation.ts';
import { asksPasswords, beginSignIn, endSignIn, personSignedIn, SIGN_IN_SECONDS } from '../workspace/signIns.ts';
import { hostIdentity } from './labListener.ts';
import { type OperationName, operationsByName } from './operations.ts';
import { sizeLimit } from './transfers.ts';
import { type EngineEnv, type Http, workspaceClosed } from './visitor.ts';
import type { WorkspaceHost } from './workspaceHost.ts';

/** A computer's tries take turns and each wrong one holds up the next, which slows guessing across many names. */
const PAUSE_MS = 250;
const MOST_WAITING = 40;

const signInOrder = { input: z.object({ name: nameSchema, password: typedPasswordSchema }) };
const ACCESS = Object.fromEntries([...operationsByName].map(([name, { access }]) => [name, access]));

/** What a window asks first. With `access` its screens can say what is not for this visitor. */
export interface VisitorAnswer extends Visitor {
  access: Partial<Record<OperationName, Access>>;
}

/** Cookies ignore ports, so each listener needs its own name. */
const cookieOf = ({ env }: Http): string => `leaflab-person-${env.incoming.socket.localPort}`;
const sealing = async () => ({ password: (await hostIdentity()).token, ttl: SIGN_IN_SECONDS });

/** Kept, because unsealing waits in the thread pool behind pictures that are being decoded. */
const unsealed = new LRUCache<string, string>({
  max: 1000,
  async fetchMethod(seal) {
    const { unsealData } = await import('iron-session');
    return (await unsealData<{ id?: string }>(seal, await sealing())).id;
  },
});

/** The cookie is sealed with this computer's key, so the ids in a copy of the database let nobody in. */
async function signInIdOf(http: Http): Promise<string> {
  const seal = getCookie(http, cookieOf(http));
  return (seal && (await unsealed.fetch(seal).catch(() => undefined))) || '';
}

export async function visitorOf(http: Http, host: WorkspaceHost, atHost: boolean): Promise<() => Visitor> {
  const id = await signInIdOf(http);
  return () => {
    const workspace = host.served?.workspace;
    // A workspace that will not open cannot say who is who, and must still be recovered at the host.
    if (!workspace || !asksPasswords(workspace)) return { atHost, signsIn: !atHost };
    return { atHost, signsIn: true, person: personSignedIn(workspace, id) };
  };
}

/** GET says who the visitor is, POST signs in and DELETE signs out. */
export function signInRoutes(host: WorkspaceHost, onChange: () => void): Hono<EngineEnv> {
  const turns = new LRUCache<string, LimitFunction>({ max: 1000, memoMethod: () => pLimit(1) });
  const openWorkspace = () => {
    if (!host.served) throw workspaceClosed();
    return host.served.workspace;
  };

  async function signOut(http: Http): Promise<void> {
    const id = await signInIdOf(http);
    endSignIn(openWorkspace(), id);
    onChange();
  }

  return new Hono<EngineEnv>()
    .get('/', (http) => {
      const visitor = http.env.visitor();
      return http.json({ ...visitor, access: isSignedOut(visitor) ? {} : ACCESS } satisfies VisitorAnswer);
    })
    .post('/', sizeLimit(4096, '4 kB'), async (http) => {
      // The parser's own message would quote the password in the log.
      const { name, password } = inputOf(signInOrder, await http.req.json().catch(() => null));
      const { atHost } = http.env.visitor();
      const computer = atHost ? 'host' : String(http.env.incoming.socket.remoteAddress);
      const inTurn = turns.memo(computer);
      if (inTurn.pendingCount >= MOST_WAITING) {
        throw new LabError('Too many tries from this computer. Wait a moment.', '本机尝试次数过多，请稍候。');
      }
      const id = await inTurn(async () => {
        const workspace = openWorkspace();
        const operatorId = findByName(listPeople(workspace), name)?.id;
        const attempt = { key: `${computer} ${nameKey(name)}`, password, field: 'password' };
        await checkPassword(workspace, operatorId, attempt).catch(async (error) => {
          await setTimeout(PAUSE_MS);
          throw error;
        });
        return beginSignIn(workspace, Number(operatorId), atHost);
      });
      await signOut(http);
      const seal = await (await import('iron-session')).sealData({ id }, await sealing());
      // Without an age, so that closing the browser signs out.
      setCookie(http, cookieOf(http), seal, { httpOnly: true, sameSite: 'Strict', secure: !atHost });
      return http.json(null);
    })
    .delete('/', async (http) => {
      await signOut(http);
      deleteCookie(http, cookieOf(http));
      return http.json(null);
    });
}
