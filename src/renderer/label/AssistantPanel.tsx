import { Alert, Button, Slider, Stack, Typography } from '@mui/material';
import { useStore } from '@nanostores/react';
import { atom } from 'nanostores';
import type { ReactNode } from 'react';
import type { AssistantStatus } from '../../main/labeling/assist/assistant.ts';
import { MOST_IN_EDIT, type WallFilter } from '../../shared/labeling.ts';
import { percent } from '../../shared/percent.ts';
import { type Text, text } from '../../shared/text.ts';
import { useQueryOf } from '../api/queries.ts';
import { notify } from '../components/notices.ts';
import { Section } from '../components/Section.tsx';
import { count } from '../i18n/format.ts';
import { useText } from '../i18n/language.ts';
import { useField } from './field.ts';
import { actsInOrder } from './inputQueue.ts';
import { save } from './saves.ts';

/** Where to accept: in one picture, or on the wall as it is filtered. */
export interface Scope {
  projectId: number;
  fieldId: number;
  captureId?: number;
  filter?: WallFilter;
}

const leastConfidence = atom(0.9);

export async function acceptConfident(scope: Scope): Promise<void> {
  const accepted = await save('assistant.acceptConfident', { ...scope, least: leastConfidence.get() });
  if (accepted !== undefined)
    notify(text(`Suggestions accepted: ${count(accepted)}`, `已采纳 ${count(accepted)} 条建议`));
}

function stateOf({ waiting, examples, agreement }: AssistantStatus, isNumber: boolean): Text {
  if (waiting > 0) return text(`Looking at ${count(waiting)} more…`, `还有 ${count(waiting)} 个待分析…`);
  if (examples === 0 && isNumber)
    return text('Give about ten their numbers, and the rest are suggested.', '先填写十个左右，其余将自动给出建议。');
  if (examples === 0)
    return text('Label a few of each class, and the rest are suggested.', '每类先标注几个，其余将自动给出建议。');
  const learned = text(`Learned from ${count(examples)} labels.`, `已学习 ${count(examples)} 条标注。`);
  if (agreement === null) return learned;
  const share = percent(agreement, 0);
  if (isNumber) {
    return text(
      `${learned.en} Comes within a tenth of their spread for ${share} of them when they are held out.`,
      `${learned.zh}留出验证中，${share} 的误差不超过数值跨度的十分之一。`,
    );
  }
  return text(
    `${learned.en} Agrees with ${share} of them when they are held out.`,
    `${learned.zh}留出验证的一致率为 ${share}。`,
  );
}

export function AssistantPanel({
  scope,
  onAccept,
  children,
}: {
  scope: Scope;
  onAccept(): unknown;
  children?: ReactNode;
}): ReactNode {
  const t = useText();
  const isNumber = useField().kind === 'number';
  const least = useStore(leastConfidence);
  const { projectId, fieldId, captureId } = scope;
  const { data: status } = useQueryOf('assistant.status', { projectId, fieldId, captureId }, { keepPrevious: true });
  const { data: confident = 0 } = useQueryOf('assistant.countConfident', { ...scope, least }, { keepPrevious: true });
  const learning = status?.learning && (
    <Typography variant="caption" color="textSecondary">
      {t('Learning…', '学习中…')}
    </Typography>
  );
  return (
    <Section title={t('Suggestions', '辅助标注')} actions={learning}>
      <Stack spacing={0.5}>
        <Typography color="textSecondary">{status && t(stateOf(status, isNumber))}</Typography>
        {status?.fault && (
          <Alert severity="warning" sx={{ overflowWrap: 'anywhere' }}>
            {t(status.fault)}
          </Alert>
        )}
        {Boolean(status?.examples) && (
          <>
            <Slider
              aria-label={t('Least confidence to accept', '采纳所需的最低置信度')}
              value={least}
              min={0}
              max={0.99}
              step={0.01}
              shiftStep={0.1}
              onChange={(_, value) => leastConfidence.set(value)}
            />
            <Button variant="outlined" disabled={confident === 0} {...actsInOrder(onAccept)}>
              {t(
                `Accept ${count(Math.min(confident, MOST_IN_EDIT))} at ${percent(least, 0)} or more`,
                `采纳置信度 ≥ ${percent(least, 0)} 的 ${count(Math.min(confident, MOST_IN_EDIT))} 个`,
              )}
            </Button>
            {children}
          </>
        )}
      </Stack>
    </Section>
  );
}
