import { explain, LabError } from '../../../shared/errors.ts';
import type { Text } from '../../../shared/text.ts';
import { type Order, type Prepared, readerFor } from './readers.ts';

/** Errors lose their class and code between threads, so they travel as words. */
export type Outcome = { prepared: Prepared } | { skipped: Text } | { failed: Text };

export default async function prepareCapture(order: Order): Promise<Outcome> {
  try {
    const reader = await readerFor(order.item.name)?.load();
    if (!reader) throw new Error(`No reader takes ${order.item.name}`);
    return { prepared: await reader.prepare(order) };
  } catch (error) {
    return error instanceof LabError ? { skipped: error.text } : { failed: explain(error) };
  }
}
