import type { ReactNode } from 'react';

export default function DeployScreen(): ReactNode {
  return null;
}
