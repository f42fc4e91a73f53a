import { call, type InputOf, type OperationName, type OutputOf } from '../api/client.ts';
import { notice, notifyFailure } from '../components/notices.ts';
import { createStore } from '../components/store.ts';

type Work = () => Promise<unknown>;

/** Gestures on their way to the workspace, and those that did not get there. */
export const saves = createStore<{ waiting: number; failed: Work[] }>({ waiting: 0, failed: [] });

let queue: Promise<unknown> = Promise.resolve();

/** Runs after every earlier gesture, so that quick hands keep their order. Gives nothing if it fails. */
export function inTurn<Result>(work: () => Promise<Result>): Promise<Result | undefined> {
  const note = (waiting: number, failed: Work[] = []): void =>
    saves.set({ waiting: saves.get().waiting + waiting, failed: [...saves.get().failed, ...failed] });
  note(1);
  const turn = queue.then(work).then(
    (result) => {
      note(-1);
      return result;
    },
    (error) => {
      note(-1, [work]);
      return notifyFailure(error);
    },
  );
  queue = turn;
  return turn;
}

export function save<Name extends OperationName<'command'>>(
  name: Name,
  input: InputOf<Name>,
): Promise<OutputOf<Name> | undefined> {
  return inTurn(() => call(name, input));
}

export function forgetFailed(): void {
  saves.set({ ...saves.get(), failed: [] });
  notice.set(undefined);
}

export function retryFailed(): void {
  const { failed } = saves.get();
  forgetFailed();
  for (const work of failed) void inTurn(work);
}
