import { request } from '../api/client.ts';

/** A failure is asked for again as JSON, which throws the engine's own words. */
export async function fetchMedia(url: string): Promise<Response> {
  const response = await fetch(url).catch(() => undefined);
  return response?.ok ? response : request<never>(url);
}
