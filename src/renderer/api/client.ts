import type { InputOf, OperationName, OutputOf } from '../../main/api/operations.ts';
import { errorOf, LabError } from '../../shared/errors.ts';
import { sessionHeaders } from './windowState.ts';

export type { InputOf, OperationName, OutputOf };

/** No engine took the request. */
export class EngineAway extends LabError {}

/** The JSON that the engine answers, or its error in both languages. */
export async function request<Answer>(path: string, init?: RequestInit): Promise<Answer> {
  const response = await fetch(path, { headers: sessionHeaders(), ...init }).catch((cause) => {
    throw new EngineAway(
      'The engine does not answer, so this was not saved. Start LeafLab again if it has stopped.',
      '后台程序没有响应，本次操作未保存。若 LeafLab 已停止，请重新启动。',
      { cause, retryable: true },
    );
  });
  if (response.ok) return response.json();
  if (response.headers.get('Content-Type')?.includes('json')) throw errorOf(await response.json());
  throw new EngineAway(
    'This page has lost its engine. Open LeafLab again from its window or its newest link.',
    '本页面已与后台程序断开。请从 LeafLab 窗口或最新链接重新打开。',
    { retryable: true },
  );
}

/** @param operatorId Whose work it is, if not the window's present operator's. A sign-in outranks it. */
export function post<Answer>(name: OperationName, input: unknown, operatorId?: number | null): Promise<Answer> {
  return request(`/api/${name}`, { method: 'POST', headers: sessionHeaders(operatorId), body: JSON.stringify(input) });
}

export function call<Name extends OperationName<'query' | 'command'>>(
  name: Name,
  input: InputOf<Name>,
): Promise<OutputOf<Name>> {
  return post(name, input);
}

export function mediaUrl<Name extends OperationName<'media'>>(name: Name, input: InputOf<Name>): string {
  return `/api/${name}?${new URLSearchParams({ input: JSON.stringify(input) })}`;
}

let underWay = 0;

/** Whether a command, or the order for a job, still waits for its answer. */
export const isSending = (): boolean => underWay > 0;

export function whileSending<Answer>(request: Promise<Answer>): Promise<Answer> {
  underWay++;
  return request.finally(() => underWay--);
}

/** A failure is asked for again as JSON, which throws the engine's own words. */
export async function fetchMedia(url: string): Promise<Response> {
  const response = await fetch(url).catch(() => undefined);
  return response?.ok ? response : request<never>(url);
}
