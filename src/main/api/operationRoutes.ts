import { Hono, type MiddlewareHandler } from 'hono';
import { WINDOW_HEADER } from '../../shared/session.ts';
import type { JobRunner } from '../jobs/jobRunner.ts';
import { passOnPending } from '../panel/grades/pendingResults.ts';
import { assertPermitted } from '../panel/lock.ts';
import { type Caller, inputOf, type Media } from '../workspace/operation.ts';
import type { Services } from '../workspace/services.ts';
import { jobRoutes } from './jobRoutes.ts';
import { operationsByName } from './operations.ts';
import { openOperationWorkers } from './operationWorkers.ts';
import { attachment, sizeLimit } from './transfers.ts';
import { answerJson, assertAccess, type EngineEnv, type Http, operatorOf } from './visitor.ts';

const LARGEST_REQUEST_MB = 32;

/** POST /name runs a query or command, or starts a job. GET /name?input=… answers with media. */
export function operationRoutes(services: Services, jobs: JobRunner): Hono<EngineEnv> {
  const { workspace } = services;

  /** Throws unless the visitor may run the operation that the path names. */
  function callerOf(http: Http): Caller {
    const { req, env } = http;
    const [name, visitor] = [String(req.param('name')), env.visitor()];
    assertAccess(operationsByName.get(name)?.access ?? 'staff', visitor);
    // The lock is the workstation's own. The rest of the lab works on.
    if (visitor.atHost) assertPermitted(workspace, name);

    const windowId = req.header(WINDOW_HEADER) ?? null;
    const { person, atHost } = visitor;
    // Undo goes by the window, so nobody may name another person's.
    if (person) return { windowId: `${person.id} ${windowId}`, operatorId: person.id, remote: !atHost };
    return { windowId, operatorId: operatorOf(http, workspace) };
  }

  /** Before the body is read. It is asked again afterwards, since a sign-in may end meanwhile. */
  const admit: MiddlewareHandler<EngineEnv> = (http, next) => {
    callerOf(http);
    return next();
  };

  return new Hono<EngineEnv>()
    .use('/:name/*', admit)
    .route('/jobs', jobRoutes(jobs))
    .get('/:name', async (http) => {
      const name = http.req.param('name');
      const operation = operationsByName.get(name);
      if (operation?.kind !== 'media') return http.notFound();
      const sent = JSON.parse(http.req.query('input') ?? '{}');
      const caller = callerOf(http);
      const context = { ...services, ...caller };
      const input = inputOf(operation, sent, context);
      return respond(
        operation.isSlow?.(input, workspace)
          ? await services.service(openOperationWorkers).media({ name, sent, ...caller })
          : ((await operation.run(context, input)) as Media),
      );
    })
    .post('/:name', sizeLimit(LARGEST_REQUEST_MB * 2 ** 20, `${LARGEST_REQUEST_MB} MB`), async (http) => {
      const name = http.req.param('name');
      const operation = operationsByName.get(name);
      if (!operation || operation.kind === 'media') return http.notFound();
      const sent = await http.req.json();
      const caller = callerOf(http);
      const context = { ...services, ...caller };
      const input = inputOf(operation, sent, context);
      await passOnPending(workspace);
      if (operation.kind === 'job') {
        return answerJson(http, JSON.stringify(jobs.start({ name, input: sent, folder: workspace.folder, ...caller })));
      }
      const workers = services.service(openOperationWorkers);
      if (operation.kind === 'command') await workers.written;
      const output = operation.isSlow?.(input, workspace)
        ? await workers[operation.kind]({ name, sent, ...caller })
        : JSON.stringify((await operation.run(context, input)) ?? null);
      await operation.afterwards?.(context);
      if (operation.kind === 'command') services.emit('changed', caller.operatorId);
      return answerJson(http, output);
    });
}

function respond({ type, body, download, immutable }: Media): Response {
  const headers = new Headers({
    'Content-Type': type,
    'Cache-Control': immutable ? 'private, max-age=86400, immutable' : 'no-store',
  });
  if (download) headers.set('Content-Disposition', attachment(download));
  return new Response(body as BodyInit, { headers });
}
