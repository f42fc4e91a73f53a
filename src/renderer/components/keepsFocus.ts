import type { MouseEvent } from 'react';

/** Props for a control whose click leaves the focus where it was, so that the screen's keys go on working. */
export const KEEPS_FOCUS = { onMouseDown: (event: MouseEvent): void => event.preventDefault() };
