import { navigate } from 'wouter/use-hash-location';
import type { Opened } from './opened.ts';

/** Read from the address, which changes at once, so that a key pressed before the next picture loads is for that one. */
export function currentCapture({ capture }: Opened): number {
  return Number(location.hash.split('/')[2]) || capture.id;
}

export function neighbour(opened: Opened, offset: number): number | undefined {
  const at = opened.around.indexOf(currentCapture(opened));
  return at < 0 ? undefined : opened.around[at + offset];
}

export function goTo(captureId: number | null | undefined): void {
  if (captureId) navigate(`/label/${captureId}`, { replace: true });
}
