import { useStore } from '@nanostores/react';
import { atom } from 'nanostores';
import { useEffect, useEffectEvent } from 'react';
import { isSignedOut } from '../../shared/access.ts';
import { refreshVisitor, visitor } from './visitor.ts';

const RETRY_MS = 1000;
const PATIENCE_MS = 3000;

/** False from when the event stream breaks until an engine answers again. */
export const connected = atom(true);

export const useConnected = (): boolean => useStore(connected);

const listeners = new Map<(message: MessageEvent<string>) => void, string>();
let stream = connect();

function connect(): EventSource {
  const opened = new EventSource('/events');
  for (const [listener, event] of listeners) opened.addEventListener(event, listener);
  opened.onopen = () => {
    connected.set(true);
    void refreshVisitor();
  };
  // A stream tries again by itself after a broken connection, but not after a refusal.
  opened.onerror = async () => {
    opened.close();
    // The engine also ends a stream when its sign-in ends.
    const who = await refreshVisitor(AbortSignal.timeout(PATIENCE_MS));
    connected.set(who !== undefined && isSignedOut(who));
    reconnectSoon();
  };
  return opened;
}

/** After a pause, or at once when someone signs in. */
function reconnectSoon(): void {
  const reconnect = (): void => {
    clearTimeout(timer);
    stop();
    stream = connect();
  };
  const timer = setTimeout(reconnect, RETRY_MS);
  const stop = visitor.listen((who) => who?.person && reconnect());
}

/** @returns The way to stop listening. */
export function onEngineEvent<Data>(event: string, listener: (data: Data) => void): () => void {
  const handle = (message: MessageEvent<string>): void => listener(JSON.parse(message.data));
  listeners.set(handle, event);
  stream.addEventListener(event, handle);
  return () => {
    listeners.delete(handle);
    stream.removeEventListener(event, handle);
  };
}

export function useEngineEvent<Data>(event: string, listener: (data: Data) => void): void {
  const latest = useEffectEvent(listener);
  useEffect(() => onEngineEvent<Data>(event, latest), [event]);
}
