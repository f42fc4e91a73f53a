import type { Context, MiddlewareHandler } from 'hono';
import { getCookie, setCookie } from 'hono/cookie';
import type { EngineAccess } from './engineAccess.ts';

const REFUSAL =
  'Open LeafLab from its window, or with the newest link that "leaflab serve" printed.\n' +
  '请从 LeafLab 窗口打开，或使用“leaflab serve”最新输出的链接。\n';

/** Whether a request is our own page's, or a person's who typed the address, and not another site's. */
function isOurs({ req }: Context, ours: string): boolean {
  const { origin = ours, 'sec-fetch-site': site = 'none' } = req.header();
  return origin === ours && (site === 'none' || site === 'same-origin');
}

/** For other computers, which know the host by any name. A link from elsewhere may lead to the page, and no further. */
export const labGate: MiddlewareHandler = async (context, next) => {
  const { path, method } = context.req;
  const isAdmitted = (path === '/' && method === 'GET') || isOurs(context, `https://${context.req.header('host')}`);
  return isAdmitted ? next() : context.body(null, 403);
};

/**
 * For the host. Admits only our own page. A ticket in the URL works once, and buys a cookie that outlasts a restart of the engine.
 * @param redeem Says whether a ticket is good, and spends it.
 */
export function gate({ port, secret }: EngineAccess, redeem: (ticket: string) => boolean): MiddlewareHandler {
  const host = `127.0.0.1:${port}`;
  // Cookies ignore ports, so two engines need two names.
  const cookie = `leaflab-${port}`;

  return async (context, next) => {
    if (context.req.header('host') !== host || !isOurs(context, `http://${host}`)) return context.text(REFUSAL, 403);

    const ticket = context.req.query('ticket');
    if (ticket && redeem(ticket)) {
      setCookie(context, cookie, secret, { httpOnly: true, sameSite: 'Strict' });
      return context.redirect('/');
    }
    if (getCookie(context, cookie) !== secret) return context.text(REFUSAL, 401);
    return ticket ? context.redirect('/') : next();
  };
}
