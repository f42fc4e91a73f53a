import { openSession, type Session } from './session.ts';
import type { Tensor } from './tensor.ts';

/** Core ML is left out: it may compute in half precision. */
const GPU_PROVIDERS = ['cuda', 'dml'];
const TOLERANCE = 0.01;

/**
 * A session on a graphics card if one gives the processor's answers for the `trial` inputs, else on the processor.
 * The runtime lists the providers that it was built for, whether or not a card, its drivers and its kernels work.
 */
export async function openOnGpu(model: Uint8Array, trial: Record<string, Tensor>, threads?: number): Promise<Session> {
  const { listSupportedBackends } = await import('onnxruntime-node');
  const processor = await openSession(model, { threads });
  for (const { name } of listSupportedBackends().filter(({ name }) => GPU_PROVIDERS.includes(name))) {
    const card = await openSession(model, { threads, provider: name }).catch(() => undefined);
    if (card && (await agree(card, processor, trial).catch(() => false))) {
      await processor.close();
      return card;
    }
    await card?.close();
  }
  return processor;
}

async function agree(card: Session, processor: Session, trial: Record<string, Tensor>): Promise<boolean> {
  const found = await card.run(trial);
  return Object.entries(await processor.run(trial)).every(([name, { data }]) =>
    data.every((value, at) => Math.abs(found[name].data[at] - value) <= TOLERANCE * (1 + Math.abs(value))),
  );
}
