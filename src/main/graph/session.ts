import type { InferenceSession } from 'onnxruntime-node';
import { type Elements, type Tensor, typeOf } from './tensor.ts';

export interface SessionOptions {
  /** Threads for one run; by default, one for each core. */
  threads?: number;
  /** Run on a graphics card where the runtime offers one that works, else on the processor. */
  gpu?: boolean;
}

export interface Session {
  /** What runs the graph: `cpu`, `cuda`, `dml` or `coreml`. */
  provider: string;
  /** Blocks its thread. Outputs are float32 unless the caller names the graph's other types as `Data`. */
  run<Data extends Elements = Float32Array>(inputs: Record<string, Tensor>): Promise<Record<string, Tensor<Data>>>;
  close(): Promise<void>;
}

const GPU_PROVIDERS = ['cuda', 'dml', 'coreml'];

export async function openSession(
  model: Uint8Array,
  { threads = 0, gpu = false }: SessionOptions = {},
): Promise<Session> {
  const runtime = await import('onnxruntime-node');
  // Failures reach the caller as errors; the runtime's own log would repeat them in red on the terminal.
  runtime.env.logLevel = 'fatal';
  const open = async (provider: string): Promise<Session> => {
    const session = await runtime.InferenceSession.create(model, {
      executionProviders: [provider],
      intraOpNumThreads: threads,
      logSeverityLevel: 4,
    });
    return wrap(runtime, session, provider);
  };
  const offered = gpu ? runtime.listSupportedBackends().filter(({ name }) => GPU_PROVIDERS.includes(name)) : [];
  for (const { name } of offered) {
    // The runtime lists what it was built for; only opening shows whether the card and its drivers are there.
    const session = await open(name).catch(() => undefined);
    if (session) return session;
  }
  return open('cpu');
}

function wrap(runtime: typeof import('onnxruntime-node'), session: InferenceSession, provider: string): Session {
  return {
    provider,
    async run<Data extends Elements>(inputs: Record<string, Tensor>) {
      const feeds = Object.entries(inputs).map(([name, { data, dims }]) => [
        name,
        new runtime.Tensor(typeOf(data), data, dims),
      ]);
      const results = Object.entries(await session.run(Object.fromEntries(feeds)));
      return Object.fromEntries(results.map(([name, { data, dims }]) => [name, { data: data as Data, dims }]));
    },
    close: () => session.release(),
  };
}
