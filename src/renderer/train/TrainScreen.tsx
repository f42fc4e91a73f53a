import type { ReactNode } from 'react';

export default function TrainScreen(): ReactNode {
  return null;
}
