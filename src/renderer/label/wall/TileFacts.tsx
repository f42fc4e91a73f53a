import { Link } from '@mui/material';
import type { ReactNode } from 'react';
import { useQueryOf } from '../../api/queries.ts';
import { useProject } from '../../components/project.ts';
import { Section } from '../../components/Section.tsx';
import { useText } from '../../i18n/language.ts';
import { PieceFacts } from '../PieceFacts.tsx';

export function TileFacts({ id, fieldId }: Record<'id' | 'fieldId', number>): ReactNode {
  const t = useText();
  const tile = useQueryOf(
    'wall.tiles',
    { projectId: useProject().id, fieldId, ids: [id] },
    { keepPrevious: true },
  ).data?.at(0);
  if (!tile) return null;
  return (
    <Section title={t('Piece', '物料')}>
      <PieceFacts facts={tile} measurements={tile.measurements} mmPerPixel={tile.mmPerPixel} />
      <Link href={`#/label/${tile.captureId}/${tile.id}`} variant="caption" noWrap sx={{ display: 'block', mt: 0.5 }}>
        {tile.captureName}
      </Link>
    </Section>
  );
}
