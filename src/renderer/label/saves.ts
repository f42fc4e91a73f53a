import { atom } from 'nanostores';
import { LabError } from '../../shared/errors.ts';
import { call, type InputOf, type OperationName, type OutputOf, post } from '../api/client.ts';
import { visitor } from '../api/visitor.ts';
import { session } from '../api/windowState.ts';
import { dismissFailure, notifyFailure } from '../components/notices.ts';
import { typedAhead } from './inputQueue.ts';

/** What a gesture changes, as far as its input says. */
export interface Touched {
  ids?: number[];
  captureId?: number | null;
  fieldId?: number;
}

interface Gesture {
  name: OperationName<'command'>;
  input: Touched;
  madeAt: string;
  operatorId: number | null;
}

interface Saves {
  sending: Gesture[];
  /** They did not reach the workspace, and may if they are tried again. */
  failed: Gesture[];
  /** The newest gesture was refused for good. */
  refused: boolean;
}

const STORED = 'leaflab.unsavedLabels';

export const saves = atom<Saves>({
  sending: [],
  failed: JSON.parse(sessionStorage.getItem(STORED) ?? '[]'),
  refused: false,
});

let newest: Gesture | undefined;

const unsaved = (): Gesture[] => [...saves.get().failed, ...saves.get().sending];

// Not tied to a component: gestures go on waiting while another screen is on show.
addEventListener('pagehide', () => sessionStorage.setItem(STORED, JSON.stringify(unsaved())));
addEventListener('beforeunload', (event) => unsaved().length + typedAhead.get() > 0 && event.preventDefault());

function note(change: Partial<Saves>): void {
  saves.set({ ...saves.get(), ...change });
}

async function send<Answer>(gesture: Gesture, request: Promise<Answer>): Promise<Answer | undefined> {
  note({ sending: [...saves.get().sending, gesture], refused: false });
  try {
    return await request;
  } catch (error) {
    const isRetryable = error instanceof LabError && error.retryable;
    note(isRetryable ? { failed: [...saves.get().failed, gesture] } : { refused: true });
    if (!isRetryable) throw error;
    return notifyFailure(error);
  } finally {
    note({ sending: saves.get().sending.filter((other) => other !== gesture) });
  }
}

/** Throws a refusal. If trying again could succeed, it keeps the gesture for that and gives nothing. */
export function save<Name extends OperationName<'command'>>(
  name: Name,
  input: InputOf<Name>,
): Promise<OutputOf<Name> | undefined> {
  const { operatorId = null } = session.get();
  newest = { name, input: input as Touched, madeAt: new Date().toISOString(), operatorId };
  return send(newest, call(name, input));
}

/** Undoes the newest gesture if it was never saved, and says what it would have changed. */
export function forgetNewest(): Touched | undefined {
  const { failed } = saves.get();
  const [forgotten, before] = [failed.at(-1), failed.at(-2)];
  if (!forgotten || forgotten !== newest) return undefined;
  note({ failed: failed.slice(0, -1) });
  newest = before;
  return forgotten.input;
}

export function forgetFailed(): void {
  note({ failed: [] });
  dismissFailure();
}

/** Each says who made it and when, so that the engine credits them and leaves newer work alone. */
export async function retryFailed(): Promise<void> {
  dismissFailure();
  const signedIn = visitor.get()?.person?.id;
  // Under a sign-in, another person's would be credited to this one.
  for (const gesture of saves.get().failed.filter(({ operatorId }) => !signedIn || operatorId === signedIn)) {
    note({ failed: saves.get().failed.filter((other) => other !== gesture) });
    const { name, input, madeAt, operatorId } = gesture;
    await send(gesture, post(name, { ...input, madeAt }, operatorId)).catch(notifyFailure);
  }
}
