import type { ReactNode } from 'react';

export default function PanelScreen(): ReactNode {
  return null;
}
