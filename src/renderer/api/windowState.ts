import { atom } from 'nanostores';
import { OPERATOR_HEADER, WINDOW_HEADER } from '../../shared/session.ts';

interface Session {
  projectId?: number;
  /** Null once it is settled that nobody has signed in. */
  operatorId?: number | null;
  /** The name of the project that it last imported into, and the project that was open at the time. */
  lastImport?: { into: string; fromId?: number };
  /** The batches that exports are to fill, and that this window then downloads. */
  downloads?: string[];
}

/** What belongs to this window alone, and outlasts its reloads. */
export const session = atom<Session>(JSON.parse(sessionStorage.getItem('session') ?? '{}'));

export function changeSession(change: Session): void {
  session.set({ ...session.get(), ...change });
  sessionStorage.setItem('session', JSON.stringify(session.get()));
}

// Stored only between pages, because a duplicated tab gets a copy of the storage and must not get the id.
const windowId = sessionStorage.getItem('windowId') ?? crypto.randomUUID();
sessionStorage.removeItem('windowId');
addEventListener('pagehide', () => sessionStorage.setItem('windowId', windowId));

export function sessionHeaders(operatorId = session.get().operatorId): Record<string, string> {
  return { [WINDOW_HEADER]: windowId, [OPERATOR_HEADER]: String(operatorId ?? '') };
}
