import { Box, Button, Popover, Stack, Typography } from '@mui/material';
import { Check, ChevronLeft, ChevronRight } from 'lucide-react';
import type { ReactNode } from 'react';
import { boundsOf, pathOf } from '../../../shared/geometry/outline.ts';
import type { InspectionMethod, MarkedPiece, PortionSummary } from '../../../shared/inspection/result.ts';
import { percent } from '../../../shared/percent.ts';
import { useCommand } from '../../api/queries.ts';
import { ClassChoice } from '../../components/ClassChoice.tsx';
import { FEW_CLASSES } from '../../components/classGroups.ts';
import { FieldAnswers } from '../../components/FieldAnswers.tsx';
import { IconAction } from '../../components/IconAction.tsx';
import { Swatch } from '../../components/Swatch.tsx';
import { dateTime, significant } from '../../i18n/format.ts';
import { useText } from '../../i18n/language.ts';
import { pictureUrl } from './FittedPicture.tsx';
import { classOf, keyOf } from './marks.ts';

interface Props {
  method: InspectionMethod;
  portion: PortionSummary;
  piece: MarkedPiece;
  anchor: Element;
  /** The keys of the pieces to step through. With none, it closes at the first choice. */
  queue: string[];
  onStep(key: string): void;
  onClose(): void;
}

const BESIDE = {
  anchorOrigin: { vertical: 'center', horizontal: 'right' },
  transformOrigin: { vertical: 'center', horizontal: -8 },
} as const;
/** Of the button that begins a review, so that the result stays in sight. */
const ABOVE = {
  anchorOrigin: { vertical: 'top', horizontal: 'right' },
  transformOrigin: { vertical: 'bottom', horizontal: 'right' },
} as const;

function Enlarged({ portion, piece }: Pick<Props, 'portion' | 'piece'>): ReactNode {
  const { x, y, width, height } = boundsOf(piece.outline);
  const side = 1.3 * Math.max(width, height);
  return (
    <Box
      component="svg"
      aria-hidden
      viewBox={`${x + (width - side) / 2} ${y + (height - side) / 2} ${side} ${side}`}
      sx={{ flex: 'none', width: 200, height: 200, borderRadius: 1, bgcolor: 'action.hover' }}
    >
      <image href={pictureUrl(portion)} width={portion.width} height={portion.height} preserveAspectRatio="none" />
      <path d={pathOf(piece.outline)} fill="none" stroke="#000" vectorEffect="non-scaling-stroke" />
      <path
        d={pathOf(piece.outline)}
        fill="none"
        stroke="#fff"
        strokeDasharray="3 3"
        vectorEffect="non-scaling-stroke"
      />
    </Box>
  );
}

/** One piece enlarged, and the classes to overrule it with. It takes no digits, which a scanner might send. */
export function PieceCard({ method, portion, piece, anchor, queue, onStep, onClose }: Props): ReactNode {
  const t = useText();
  const command = useCommand('inspection.overrule');
  const { x, y, overrule, confidence, value } = piece;
  const called = method.classes.find(({ id }) => id === piece.classId)?.name;
  const place = queue.indexOf(keyOf(piece));
  const step = (by: number): void => onStep(queue[(place + by + queue.length) % queue.length]);
  const choose = (classId: number | null): void =>
    command.mutate({ captureId: portion.captureId, x, y, classId }, { onSuccess: () => queue.length > 1 || onClose() });
  return (
    <Popover
      open
      anchorEl={anchor}
      {...(queue.length > 0 ? ABOVE : BESIDE)}
      transitionDuration={0}
      onClose={onClose}
      onKeyDown={({ key }) => queue.length > 1 && /^Arrow(Left|Right)$/.test(key) && step(key === 'ArrowLeft' ? -1 : 1)}
      slotProps={{ paper: { role: 'dialog', 'aria-label': t('Overrule', '改判') } }}
    >
      <Stack direction="row" spacing={1.5} sx={{ p: 1.5 }}>
        <Stack>
          <Enlarged portion={portion} piece={piece} />
          {queue.length > 1 && (
            <Stack data-repeats direction="row" sx={{ mt: 0.5, alignItems: 'center', justifyContent: 'space-between' }}>
              <IconAction icon={ChevronLeft} label={t('Previous piece', '上一个')} onClick={() => step(-1)} />
              {place + 1} / {queue.length}
              <IconAction icon={ChevronRight} label={t('Next piece', '下一个')} onClick={() => step(1)} />
            </Stack>
          )}
        </Stack>
        <Stack spacing={0.5} sx={{ width: 200 }}>
          <Typography color="textSecondary">
            {piece.unknown
              ? t('It is unlike anything that the model learned.', '与模型学过的物料都不像。')
              : value === null
                ? t(
                    `The model says ${called}, ${percent(confidence, 0)} sure.`,
                    `模型判为${called}，置信度 ${percent(confidence, 0)}。`,
                  )
                : `${method.target} ${significant(value)}`}
          </Typography>
          <FieldAnswers fields={piece.fields} />
          {piece.parts?.map(({ class: name, share, count, lengthMm }) => (
            <Typography key={name} variant="caption" color="textSecondary">
              {[`${name} × ${count}`, percent(share), lengthMm && `${significant(lengthMm)} mm`]
                .filter(Boolean)
                .join(' · ')}
            </Typography>
          ))}
          {method.classes.length > FEW_CLASSES && (
            <ClassChoice
              label={t('Class', '类别')}
              classes={method.classes}
              others={[[null, '']]}
              value={classOf(piece)}
              onChange={(id) => id && choose(id)}
            />
          )}
          {method.classes.length <= FEW_CLASSES &&
            method.classes.map(({ id, name, colour }) => (
              <Button
                key={id}
                color={id === classOf(piece) ? 'primary' : 'inherit'}
                variant="outlined"
                aria-pressed={id === classOf(piece)}
                endIcon={id === classOf(piece) && <Check />}
                onClick={() => choose(id)}
                sx={{ borderColor: id === classOf(piece) ? undefined : 'divider' }}
              >
                <Swatch colour={colour} />
                <Typography component="span" noWrap sx={{ flex: 1, textAlign: 'start' }}>
                  {name}
                </Typography>
              </Button>
            ))}
          {overrule && (
            <>
              <Typography variant="caption" color="textSecondary">
                {[t('Overruled', '已改判'), overrule.by, dateTime(overrule.at)].filter(Boolean).join(' · ')}
              </Typography>
              <Button onClick={() => choose(null)}>{t('Withdraw the overrule', '撤销改判')}</Button>
            </>
          )}
        </Stack>
      </Stack>
    </Popover>
  );
}
