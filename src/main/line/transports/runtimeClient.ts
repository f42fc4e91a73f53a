import { once } from 'node:events';
import { Agent, type RequestOptions, request } from 'node:https';
import type { Duplex } from 'node:stream';
import { buffer } from 'node:stream/consumers';
import { connect } from 'node:tls';
import { LabError } from '../../../shared/errors.ts';
import { isText } from '../../../shared/text.ts';
import type { Address } from './address.ts';
import { distrust, noRoom, unreachable } from './faults.ts';
import { type Credentials, SILENCE_MS } from './transport.ts';

export interface RuntimeClient {
  call(method: string, route: string, query?: Record<string, string>, body?: Uint8Array): Promise<Buffer>;
  close(): void;
}

/** Loading and checking a large model is the one answer that takes a while. */
const ANSWER_MS = 4 * SILENCE_MS;

/** Gives a socket to a request, and so the token to the peer, only once the certificate has proved to be the pinned one. */
class PinnedAgent extends Agent {
  readonly #address: Address;
  readonly #pinned?: string;

  constructor(address: Address, pinned?: string) {
    super({ keepAlive: true });
    this.#address = address;
    this.#pinned = pinned;
  }

  override createConnection(_: RequestOptions, done: (error: Error | null, socket: Duplex) => void): undefined {
    const { host, port } = this.#address;
    const socket = connect({ host, port, rejectUnauthorized: false }).setNoDelay(true);
    once(socket, 'secureConnect', { signal: AbortSignal.timeout(SILENCE_MS) })
      .then(() => distrust(this.#address, socket.getPeerCertificate().fingerprint256, this.#pinned))
      .catch((error: Error) => (error.name === 'AbortError' ? new Error('no answer') : error))
      .then((refusal) => done(refusal ?? null, refusal ? socket.destroy() : socket));
  }
}

function refusalOf(address: Address, status: number, body: Buffer, isJson: boolean): LabError {
  if (status === 507) return noRoom(address);
  if (status === 401) {
    return new LabError(
      `${address.location} refused the token. Copy it again from the file that "leaflab sorter" names when it starts.`,
      `${address.location} 拒绝了令牌。请从“leaflab sorter”启动时提示的文件中重新复制。`,
    );
  }
  const reason: unknown = isJson && JSON.parse(String(body));
  if (isText(reason)) return new LabError(reason.en, reason.zh);
  return new LabError(
    `${address.location} does not answer as a LeafLab runtime (HTTP ${status}). Check the address and port.`,
    `${address.location} 的应答不像 LeafLab 分选程序（HTTP ${status}）。请检查地址和端口。`,
  );
}

/** Talks to `leaflab sorter` over HTTPS. */
export function runtimeClient(address: Address, { fingerprint, secret = '' }: Credentials): RuntimeClient {
  const agent = new PinnedAgent(address, fingerprint);
  // A token has no white space of its own, and copying often adds some.
  const headers = { authorization: `Bearer ${encodeURIComponent(secret.trim())}` };
  let closed = false;
  return {
    async call(method, route, query, body) {
      try {
        if (closed) throw new Error('closed');
        const path = `${route}?${new URLSearchParams(query)}`;
        const sent = request({ host: address.host, port: address.port, agent, method, path, headers });
        sent.setTimeout(ANSWER_MS, () => sent.destroy(new Error('no answer')));
        // A cut after the answer began is reported by the response; unheard here, it would end the process.
        sent.on('error', () => {});
        const [response] = await once(sent.end(body), 'response');
        const answer = await buffer(response);
        if (response.statusCode < 300) return answer;
        throw refusalOf(address, response.statusCode, answer, /json/.test(response.headers['content-type']));
      } catch (error) {
        throw error instanceof LabError ? error : unreachable(address, error);
      }
    },
    close() {
      closed = true;
      agent.destroy();
    },
  };
}
