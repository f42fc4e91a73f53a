import type { LucideIcon } from 'lucide-react';
import { useEffectEvent, useLayoutEffect } from 'react';
import type { Text } from '../../../shared/text.ts';
import { inOrder } from '../inputQueue.ts';

/** One thing that a person can do. The keys, the toolbar and the sheet of keys are all made from lists of these. */
export interface Command {
  label: Text;
  /** Such as `Ctrl+Shift+Z`. The first is the one shown on a button. */
  keys: string[];
  /** Puts it in the toolbar's menu. */
  icon?: LucideIcon;
  /** A word of its label, which puts a common command on the toolbar itself. */
  caption?: Text;
  /** For a toggle or a tool. */
  pressed?: boolean;
  /** A held key repeats it. */
  repeats?: boolean;
  /** While false, its key passes to the next command that has it, or else to the browser. */
  applies?(): boolean;
  /** Absent for a gesture that is listed here and handled elsewhere. Later input waits for a promise that it gives. */
  run?(key: string): unknown;
}

export interface CommandGroup {
  title: Text;
  commands: Command[];
}

/** Keys that a focused button, link or slider needs for itself. */
const CONTROL_KEYS = /^(Shift\+)?(Enter|Space|Tab|Arrow\w+|Home|End|Page\w+)$/;
const SYMBOLS: Record<string, string> = {
  Backquote: '`',
  Equal: '+',
  NumpadAdd: '+',
  Minus: '-',
  NumpadSubtract: '-',
  Space: 'Space',
  Period: '.',
  Slash: '/',
};

/** With Pinyin on, `key` is "Process" or a full-width sign, so the key's place stands in for it. */
export function keyOf(
  event: Pick<KeyboardEvent, 'key' | 'code' | 'ctrlKey' | 'metaKey' | 'altKey' | 'shiftKey'>,
): string {
  const [key, { code }] = [event.key.normalize('NFKC'), event];
  if (key === '?' || (code === 'Slash' && event.shiftKey)) return '?';
  const placed = /^(?:Key|Digit|Numpad)(\w)$/.exec(code)?.[1] ?? SYMBOLS[code];
  const name = /^[a-z]$/i.test(key) ? key.toUpperCase() : (placed ?? key);
  const shift = event.shiftKey && name !== '+';
  return [(event.ctrlKey || event.metaKey) && 'Ctrl', event.altKey && 'Alt', shift && 'Shift', name]
    .filter(Boolean)
    .join('+');
}

export function belongsToPage({ target, isComposing }: KeyboardEvent, key: string): boolean {
  if (isComposing || !(target instanceof Element)) return true;
  if (target.closest('input:not([type=range], [type=checkbox]), textarea, .MuiModal-root')) return true;
  return CONTROL_KEYS.test(key) && target.closest('button, a, input, [role=combobox]') !== null;
}

/** @param comesFirst Takes its keys before any other commands, and before the canvas. */
export function useKeys(groups: CommandGroup[], comesFirst = false): void {
  const onKey = useEffectEvent((event: KeyboardEvent) => {
    const key = keyOf(event);
    if (belongsToPage(event, key)) return;
    const command = groups
      .flatMap(({ commands }) => commands)
      .find(({ keys, run, applies }) => run && keys.includes(key) && applies?.() !== false);
    if (!command) return;
    event.preventDefault();
    if (comesFirst) event.stopPropagation();
    if (command.repeats || !event.repeat) inOrder(() => command.run?.(key));
  });
  // A key that was waiting for this view is pressed as soon as it is rendered.
  useLayoutEffect(() => {
    const listener = (event: KeyboardEvent): void => onKey(event);
    document.addEventListener('keydown', listener, comesFirst);
    return () => document.removeEventListener('keydown', listener, comesFirst);
  }, [comesFirst]);
}

/** Moves the commands whose keys are needed for typing to the same keys with Alt. */
export function yielding({ title, commands }: CommandGroup, taken: string[]): CommandGroup {
  const moved = (command: Command): Command => ({
    ...command,
    keys: command.keys.map((key) => (taken.includes(key) ? `Alt+${key}` : key)),
    run: command.run && ((key) => command.run?.(key.replace('Alt+', ''))),
  });
  return {
    title,
    commands: commands.map((one) => (one.run && one.keys.some((key) => taken.includes(key)) ? moved(one) : one)),
  };
}

export const ARROWS: Record<string, { x: number; y: number; sign: string }> = {
  ArrowLeft: { x: -1, y: 0, sign: '←' },
  ArrowRight: { x: 1, y: 0, sign: '→' },
  ArrowUp: { x: 0, y: -1, sign: '↑' },
  ArrowDown: { x: 0, y: 1, sign: '↓' },
};
