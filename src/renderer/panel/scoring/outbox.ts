import type { Entry } from '../../../shared/panel/sheet.ts';
import type { Text } from '../../../shared/text.ts';
import { createStore, type Store } from '../../components/store.ts';

const RETRY_MS = 1500;
const PATIENCE_MS = 8000;

export interface Delivery {
  /** Made on this page, the oldest first. The last `waiting` of them are not yet saved. */
  entries: Entry[];
  waiting: number;
  line: 'up' | 'down' | 'ended';
  /** Why the latest entry was not taken. */
  refusal?: Text;
}

export interface Outbox extends Pick<Store<Delivery>, 'get' | 'subscribe'> {
  add(entry: Omit<Entry, 'page' | 'sequence'>): void;
}

/**
 * Sends entries in order, and each again until the engine answers. Those that wait are kept in the tab's own
 * storage, since a phone reloads a tab that has slept.
 */
export function openOutbox(name: string, post: (entry: Entry, signal: AbortSignal) => Promise<Response>): Outbox {
  // randomUUID exists only over HTTPS.
  const page = crypto.getRandomValues(new Uint32Array(3)).join('-');
  const kept: Entry[] = JSON.parse(sessionStorage.getItem(name) ?? '[]');
  const store = createStore<Delivery>({ entries: kept, waiting: kept.length, line: 'up' });
  let sequence = 0;

  function update(change: Partial<Delivery>): void {
    store.set({ ...store.get(), ...change });
    const { entries, waiting } = store.get();
    if (waiting > 0) sessionStorage.setItem(name, JSON.stringify(entries.slice(-waiting)));
    else sessionStorage.removeItem(name);
  }

  async function answerTo(entry: Entry): Promise<{ status: number; refusal?: Text }> {
    const response = await post(entry, AbortSignal.timeout(PATIENCE_MS));
    return { status: response.status, refusal: response.status === 400 ? (await response.json()).error : undefined };
  }

  async function deliver(): Promise<void> {
    while (store.get().waiting > 0) {
      const entry = store.get().entries.slice(-store.get().waiting)[0];
      const { status, refusal } = await answerTo(entry).catch(() => ({ status: 0, refusal: undefined }));
      const { entries, waiting } = store.get();
      if (status === 404) return update({ line: 'ended' });
      if (status === 200 || refusal) {
        const taken = entries.filter((other) => !refusal || other !== entry);
        update({ entries: taken, waiting: waiting - 1, line: 'up', refusal });
      } else {
        update({ line: 'down' });
        await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
      }
    }
  }

  void deliver();
  return {
    ...store,
    add(entry) {
      const { entries, waiting } = store.get();
      update({ entries: [...entries, { ...entry, page, sequence: ++sequence }], waiting: waiting + 1 });
      if (waiting === 0) void deliver();
    },
  };
}
