import { createContext, use } from 'react';

export const PaperContext = createContext(false);

/** True where a report is drawn for its file, in which no script runs. */
export function usePaper(): boolean {
  return use(PaperContext);
}
