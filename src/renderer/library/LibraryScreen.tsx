import type { ReactNode } from 'react';

export default function LibraryScreen(): ReactNode {
  return null;
}
