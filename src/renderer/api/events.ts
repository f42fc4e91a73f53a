import { useEffect, useEffectEvent } from 'react';

const stream = new EventSource('/events');

/** @returns The way to stop listening. */
export function onEngineEvent<Data>(event: string, listener: (data: Data) => void): () => void {
  const handle = (message: MessageEvent<string>): void => listener(JSON.parse(message.data));
  stream.addEventListener(event, handle);
  return () => stream.removeEventListener(event, handle);
}

export function useEngineEvent<Data>(event: string, listener: (data: Data) => void): void {
  const latest = useEffectEvent(listener);
  useEffect(() => onEngineEvent<Data>(event, latest), [event]);
}
