import type { HttpBindings } from '@hono/node-server';
import type { Context, ErrorHandler } from 'hono';
import { type Access, isSignedOut, refusalOf, type Visitor } from '../../shared/access.ts';
import { failureOf, LabError } from '../../shared/errors.ts';
import { OPERATOR_HEADER, WINDOW_HEADER } from '../../shared/session.ts';
import { log } from '../log.ts';
import { preferences } from '../workspace/preferences.ts';
import type { Workspace } from '../workspace/workspace.ts';

/** What every route of the engine is given. */
export interface EngineEnv {
  Bindings: HttpBindings & {
    /** Looked up at each call, because a sign-in can end while a request or a stream is open. */
    visitor(): Visitor;
    /** An answer without the host's paths, if it goes to another computer. */
    withoutPaths(json: string): string;
  };
}
export type Http = Context<EngineEnv>;

class AccessRefused extends LabError {
  status: 401 | 403 = 403;
}

export function assertAccess(access: Access, visitor: Visitor): void {
  const refusal = refusalOf(access, visitor);
  if (!refusal) return;
  // Work that waits in a window is kept for after the sign-in.
  const retryable = isSignedOut(visitor);
  throw Object.assign(new AccessRefused(refusal.en, refusal.zh, { retryable }), { status: retryable ? 401 : 403 });
}

/** Who is signed in or, where nobody signs in, on shift in the window that asks. */
export function operatorOf({ req, env }: Http, workspace: Workspace): number | null {
  const onShift = req.header(WINDOW_HEADER)
    ? Number(req.header(OPERATOR_HEADER))
    : preferences.read(workspace).operatorId;
  // After a restore, a window may name someone who is no longer there.
  const id = env.visitor().person?.id ?? onShift;
  return workspace.get<{ id: number }>('SELECT id FROM operators WHERE id = ?', id)?.id ?? null;
}

export const workspaceClosed = (): LabError =>
  new LabError('The workspace is not open, so this was not saved.', '工作区未打开，本次操作未保存。', {
    retryable: true,
  });

export const answerJson = (http: Http, json: string, status: 200 | 400 | 401 | 403 | 500 = 200): Response =>
  http.body(http.env.withoutPaths(json), status, { 'Content-Type': 'application/json' });

export const answerFailure: ErrorHandler<EngineEnv> = (error, http) => {
  const failure = JSON.stringify(failureOf(error));
  if (error instanceof AccessRefused) return answerJson(http, failure, error.status);
  log('%s failed:', http.req.path, error);
  return answerJson(http, failure, error instanceof LabError ? 400 : 500);
};
