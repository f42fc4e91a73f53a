import { explain } from '../../shared/errors.ts';
import type { Text } from '../../shared/text.ts';
import { createStore } from './store.ts';

interface Notice {
  severity: 'success' | 'error';
  words: Text;
}

export const notice = createStore<Notice | undefined>(undefined);

/** Shows briefly that something worked. */
export function notify(words: Text): void {
  if (notice.get()?.severity !== 'error') notice.set({ severity: 'success', words });
}

/** Shows a failure until it is dismissed. */
export function notifyFailure(error: unknown): undefined {
  notice.set({ severity: 'error', words: explain(error) });
}
