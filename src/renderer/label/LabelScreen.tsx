import type { ReactNode } from 'react';

export default function LabelScreen(): ReactNode {
  return null;
}
