import { useStore } from '@nanostores/react';
import { atom } from 'nanostores';
import type { VisitorAnswer } from '../../main/api/signInRoutes.ts';
import { type Access, isSignedOut, refusalOf } from '../../shared/access.ts';
import type { Text } from '../../shared/text.ts';
import { type OperationName, request, whileSending } from './client.ts';
import { changeSession } from './windowState.ts';

/** Who the engine takes this window for. Undefined until it has said. */
export const visitor = atom<VisitorAnswer | undefined>(undefined);

/** Whose answers the page holds. */
let shownTo: string | undefined;

/** @returns Nothing if the engine does not answer. */
export async function refreshVisitor(signal?: AbortSignal): Promise<VisitorAnswer | undefined> {
  const answer = await request<VisitorAnswer>('/session', { signal }).catch(() => undefined);
  if (!answer) return undefined;
  if (!isSignedOut(answer)) {
    const who = JSON.stringify(answer.person ?? null);
    shownTo ??= who;
    // Nothing that the page remembers may pass to the next person.
    if (shownTo !== who) {
      location.reload();
      return answer;
    }
    if (answer.person) changeSession({ operatorId: answer.person.id });
  }
  visitor.set(answer);
  return answer;
}

export async function signIn(name: string, password: string): Promise<void> {
  await whileSending(request('/session', { method: 'POST', body: JSON.stringify({ name, password }) }));
  await refreshVisitor();
}

export async function signOut(): Promise<void> {
  await request('/session', { method: 'DELETE' });
  await refreshVisitor();
  location.hash = '/';
}

/** The shell shows its screens only once the visitor is known. */
export const useVisitor = (): VisitorAnswer => useStore(visitor) ?? { atHost: true, signsIn: false, access: {} };

/** Why this person, at this computer, may not run an operation. Nothing if they may. */
export function useRefusal(operation: OperationName | undefined): Text | undefined {
  const present = useVisitor();
  return refusalOf((operation && present.access[operation]) ?? 'anyone', present);
}

export const useMay = (access: Access): boolean => !refusalOf(access, useVisitor());
