import { useState } from 'react';

/**
 * Follows `value`, but holds still until told that the last one has loaded. A drag then asks the engine for one thing at
 * a time, and ends on the newest.
 */
export function usePaced<Value>(value: Value): [paced: Value, onLoaded: () => void] {
  const [state, setState] = useState({ value, loading: true });
  if (!state.loading && state.value !== value) setState({ value, loading: true });
  return [state.value, () => setState((now) => (now.loading ? { ...now, loading: false } : now))];
}
