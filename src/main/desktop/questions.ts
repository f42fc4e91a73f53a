import { type BrowserWindow, dialog, type MessageBoxOptions } from 'electron';

export type Answer = [label: string, act: () => unknown];

/** Gives a function that asks in a native dialog, and acts on the answer. A newer question withdraws one that stands. */
export function questionsIn(window: BrowserWindow): (question: MessageBoxOptions, answers: Answer[]) => Promise<void> {
  let standing = new AbortController();
  return async (question, answers) => {
    standing.abort();
    standing = new AbortController();
    const signal = AbortSignal.any([standing.signal, question.signal ?? standing.signal]);
    const buttons = answers.map(([label]) => label);
    const { response } = await dialog.showMessageBox(window, { ...question, buttons, signal });
    const [, act] = answers[response];
    if (!signal.aborted) await act();
  };
}
