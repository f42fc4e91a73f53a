import { useEffect, useEffectEvent } from 'react';

/** A scanner sends its keys closer together than this, and a person does not. */
const SCANNER_GAP_MS = 80;

interface Handlers {
  pedalKey: string;
  onCapture(): void;
  onScan(code: string): void;
  /** A letter or digit pressed alone, in lower case. */
  onKey(key: string): void;
}

/** Text fields, menus and dialogs keep their keys, as does a switch that was reached by keyboard. */
const KEEPS_KEYS =
  'input:not([type=range], [type=checkbox]), [type=checkbox]:focus-visible, textarea, [role=listbox], [role=menu]';

/** Sorts keys into captures, shortcuts and a barcode scanner's typing, none of which needs the focus anywhere. */
export function useStationKeys({ pedalKey, ...handlers }: Handlers): void {
  const onCapture = useEffectEvent(handlers.onCapture);
  const onScan = useEffectEvent(handlers.onScan);
  const onKey = useEffectEvent(handlers.onKey);
  useEffect(() => {
    let [typed, typedAt] = ['', 0];
    let timer: ReturnType<typeof setTimeout> | undefined;
    const settle = (): void => {
      if (typed.length !== 1) return;
      if (typed === pedalKey) onCapture();
      else onKey(typed.toLowerCase());
    };
    const meaningOf = (event: KeyboardEvent): 'capture' | 'scan' | 'type' | undefined => {
      const target = event.target as Element;
      if (event.isComposing || event.ctrlKey || event.metaKey || event.altKey || target.closest('[role=dialog]'))
        return;
      if (event.key === pedalKey && /^F\d+$/.test(pedalKey)) return 'capture';
      if (target.closest(KEEPS_KEYS)) return;
      if (typed.length > 1 && (event.key === 'Enter' || event.key === 'Tab')) return 'scan';
      if ((event.key === ' ' && typed === '') || (event.key === pedalKey && pedalKey.length > 1)) return 'capture';
      return event.key.length === 1 ? 'type' : undefined;
    };
    const press = (event: KeyboardEvent): void => {
      // By the keys' own times, so that a busy window cannot cut a code in two.
      if (event.timeStamp - typedAt > SCANNER_GAP_MS) typed = '';
      const meaning = meaningOf(event);
      if (!meaning) return;
      event.preventDefault();
      event.stopPropagation();
      if (event.repeat) return;
      if (meaning === 'capture') {
        onCapture();
        return;
      }
      if (meaning === 'scan') onScan(typed);
      [typed, typedAt] = [meaning === 'scan' ? '' : typed + event.key, event.timeStamp];
      clearTimeout(timer);
      timer = setTimeout(settle, SCANNER_GAP_MS);
    };
    // A focused button is pressed when Space comes up.
    const release = (event: KeyboardEvent): void =>
      void (event.key === ' ' && meaningOf(event) && event.preventDefault());
    const listening = new AbortController();
    window.addEventListener('keydown', press, { capture: true, signal: listening.signal });
    window.addEventListener('keyup', release, { capture: true, signal: listening.signal });
    return () => {
      listening.abort();
      clearTimeout(timer);
    };
  }, [pedalKey]);
}
