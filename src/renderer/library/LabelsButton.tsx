import type { ReactNode } from 'react';
import { mediaUrl } from '../api/client.ts';
import { PrintButton } from '../components/PrintButton.tsx';
import { useLanguage, useText } from '../i18n/language.ts';

export function LabelsButton({ ids }: { ids: number[] }): ReactNode {
  const t = useText();
  const url = mediaUrl('lots.labels', { ids, language: useLanguage() });
  const label =
    ids.length === 1 ? t('Print label', '打印标签') : t(`Print ${ids.length} labels`, `打印 ${ids.length} 张标签`);
  return <PrintButton label={label} url={url} disabled={ids.length === 0} />;
}
