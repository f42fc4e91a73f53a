import { Check, Copy } from 'lucide-react';
import type { ComponentProps, ReactNode } from 'react';
import { mediaUrl } from '../api/client.ts';
import { useQueryOf } from '../api/queries.ts';
import { FlagChips } from '../capture/FlagChips.tsx';
import { useText } from '../i18n/language.ts';
import { ClassName } from './ClassName.tsx';

const THUMBNAIL_SIDE = 320;

/** Set once on the grid, since hundreds of tiles come and go as it scrolls. */
export const TILE_STYLES = {
  '& [role=option]': { position: 'absolute', p: '6px', borderRadius: 1, userSelect: 'none', fontSize: 12 },
  '& [role=option]:hover': { bgcolor: 'action.hover' },
  '& [role=option][aria-selected=true]': {
    bgcolor: 'action.selected',
    border: 2,
    borderColor: 'primary.main',
    p: '4px',
  },
  '&:focus-visible [data-current=true]': { outline: '1px dashed', outlineOffset: -4 },
  '& .picture': { height: 112, mb: '4px', borderRadius: '4px', bgcolor: 'divider', overflow: 'hidden' },
  '& .flags': { position: 'absolute', inset: '10px 10px auto', display: 'flex', flexWrap: 'wrap', gap: '2px' },
  '& img': { width: '100%', height: '100%', objectFit: 'contain' },
  '& .line': { display: 'flex', alignItems: 'center', gap: '4px', height: 18, whiteSpace: 'nowrap' },
  '& .grow': { flex: 1, minWidth: 0, overflow: 'hidden', textOverflow: 'ellipsis' },
  '& .twin': { display: 'flex', alignItems: 'center', gap: '2px', fontWeight: 600, '& svg': { color: 'warning.main' } },
};

interface Props extends ComponentProps<'div'> {
  captureId: number;
  /** The ids with which its caption is fetched. */
  page: number[];
}

export function CaptureTile({ captureId, page, ...props }: Props): ReactNode {
  const t = useText();
  const cards = useQueryOf('captures.cards', { ids: page }, { keepPrevious: true }).data;
  const card = cards?.find(({ id }) => id === captureId);
  const objects = card?.classes.reduce((sum, { count }) => sum + count, 0) ?? 0;
  return (
    <div role="option" tabIndex={-1} id={`capture-${captureId}`} title={card?.name ?? '…'} {...props}>
      <div className="picture">
        {card && (
          <img alt="" draggable={false} src={mediaUrl('pictures.get', { hash: card.hash, maxSide: THUMBNAIL_SIDE })} />
        )}
      </div>
      {card && (
        <>
          <div className="flags">
            <FlagChips flags={card.flags} />
          </div>
          <div className="line">
            <span className="grow">{card.file ?? card.name.split('/').at(-1)}</span>
            {card.state !== 'open' && <Check size={14} role="img" aria-label={t('Done', '已完成')} />}
          </div>
          <div className="line">
            <span className="grow">
              {objects === 0 ? t('No pieces', '无物料') : <ClassName id={card.classes[0].classId} />}
              {card.classes.length > 1 && ` +${card.classes.length - 1}`}
            </span>
            {card.isTwin && (
              <span className="twin">
                <Copy size={12} /> {t('Twin', '重复')}
              </span>
            )}
            {objects > 1 && <span>×{objects}</span>}
          </div>
        </>
      )}
    </div>
  );
}
