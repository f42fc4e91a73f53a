import { setTimeout as sleep } from 'node:timers/promises';
import { session } from 'electron';
import { hubAddress } from '../models/hub.ts';

/** A search for the network's proxy script must not hold up the start. */
const PATIENCE_MS = 2000;

/** The variables that send the engine's downloads through the system's proxy, unless the environment names its own. */
export async function systemProxy(): Promise<NodeJS.ProcessEnv> {
  if (Object.keys(process.env).some((name) => /^https?_proxy$/i.test(name))) return {};
  const asked = session.defaultSession.resolveProxy(hubAddress()).catch(() => '');
  // As a proxy script answers: "PROXY 10.0.0.1:8080; DIRECT".
  const [, kind, address] = /^(PROXY|HTTPS) ([^;]+)/.exec(await Promise.race([asked, sleep(PATIENCE_MS, '')])) ?? [];
  return address ? { HTTP_PROXY: `${kind === 'HTTPS' ? 'https' : 'http'}://${address}` } : {};
}
