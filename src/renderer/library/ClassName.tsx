import type { ReactNode } from 'react';
import { useProject } from '../components/project.ts';
import { Swatch } from '../components/Swatch.tsx';
import { useText } from '../i18n/language.ts';

export function ClassName({ id }: { id: number | null }): ReactNode {
  const t = useText();
  const found = useProject().classes.find((other) => other.id === id);
  if (!found) return t('Unlabelled', '未标注');
  return (
    <>
      <Swatch colour={found.colour} />
      {found.name}
    </>
  );
}
