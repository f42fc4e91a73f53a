import type { ReactNode } from 'react';

export default function CaptureScreen(): ReactNode {
  return null;
}
