import { Agent, fetch } from 'undici';
import { addPerson } from '../../src/main/upkeep/people/people.ts';
import { Workspace } from '../../src/main/workspace/workspace.ts';
import type { Role } from '../../src/shared/session.ts';
import { CLI, clientOf, type Served, serve } from './leaflab.ts';

export const passwordOf = (name: string) => `${name} drinks tea`;

/** Gives a workspace these people, of whom the first is an engineer, and shares it on loopback. */
export async function serveLab(folder: string, people: Record<string, Role>) {
  const workspace = new Workspace(folder, { create: true });
  for (const [name, role] of Object.entries(people))
    await addPerson({ workspace, operatorId: null }, { name, role, password: passwordOf(name) });
  workspace.close();
  return serve(folder, [process.execPath, CLI], ['--lab', '127.0.0.1', '--lab-port', '0']);
}

/** A browser with its own cookies and six connections: at another computer, or else at the host. */
export function browserAt(engine: Served, place: 'lab' | 'host' = 'lab') {
  const origin: string = place === 'lab' ? engine.lab.urls[0] : engine.origin;
  const dispatcher = new Agent({ connections: 6, connect: { rejectUnauthorized: false } });
  const jar = { person: '' };

  function request(path: string, init: RequestInit = {}) {
    const headers = { cookie: place === 'host' ? `${engine.cookie}; ${jar.person}` : jar.person, ...init.headers };
    return fetch(origin + path, { ...init, headers, dispatcher } as never) as unknown as Promise<Response>;
  }

  async function signIn(name: string, password = passwordOf(name)) {
    const answer = await request('/session', { method: 'POST', body: JSON.stringify({ name, password }) });
    if (!answer.ok) throw new Error((await answer.json()).error.en);
    [jar.person] = answer.headers.getSetCookie()[0].split(';');
    return browser;
  }

  /** Opens the event stream. `ended` settles when the engine closes it. */
  async function listen(onEvent: (event: string) => void = () => {}) {
    const heard: { event: string; data: string }[] = [];
    const body = (await request('/events')).body as ReadableStream;
    async function read() {
      let rest = '';
      for await (const chunk of body.pipeThrough(new TextDecoderStream())) {
        const messages = (rest + chunk).split('\n\n');
        rest = messages.pop() ?? '';
        for (const [, event, data] of messages.map((message) => /event: (.*)\ndata: (.*)/.exec(message) ?? [])) {
          heard.push({ event, data });
          onEvent(event);
        }
      }
    }
    return { heard, ended: read().catch(() => {}) };
  }

  const browser = { ...clientOf(request), jar, signIn, listen };
  return browser;
}
