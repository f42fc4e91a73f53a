import { Button, Stack, Typography } from '@mui/material';
import { type ReactNode, useLayoutEffect } from 'react';
import { text } from '../../../shared/text.ts';
import { useJob } from '../../api/jobs.ts';
import { useQueryOf } from '../../api/queries.ts';
import { KEEPS_FOCUS } from '../../components/clicks.ts';
import { DownloadOffer } from '../../components/DownloadOffer.tsx';
import { JobProgress } from '../../components/JobProgress.tsx';
import { notify } from '../../components/notices.ts';
import { useProject } from '../../components/project.ts';
import { Section } from '../../components/Section.tsx';
import { count } from '../../i18n/format.ts';
import { useText } from '../../i18n/language.ts';
import { TOOLS } from '../canvas/tools/registry.ts';
import type { Editor } from './editor.ts';
import { usePreparation } from './preparation.ts';

const STATES = {
  preparing: text('Preparing…', '准备中…'),
  ready: text('Ready', '已就绪'),
  failed: text('Not ready', '未就绪'),
};
const OFFER = text(
  'With the outlining model, one click outlines a piece on any background or in a pile, and imported boxes become outlines. It is fetched once from Hugging Face; no pictures are sent.',
  '有了轮廓模型，任何背景上或堆叠中的物料都能单击勾画，导入的矩形框也可转为轮廓。只需从 Hugging Face 下载一次，不会上传任何图片。',
);
const USAGE = text(
  'Click a piece, or drag a box round it. Then Shift+click adds what the outline lacks, or takes out what it should not hold.',
  '单击物料，或拖出矩形框住它。之后按住 Shift 单击：点在轮廓外为补入，点在轮廓内为去除。',
);

/** The outlining model, shown where it would help: while its tool is in hand, and on a picture with imported boxes. */
export function OutlinerPanel({ editor }: { editor: Editor }): ReactNode {
  const t = useText();
  const { subject } = useProject();
  const { projectId } = editor.place;
  const models = useQueryOf('backbones.list', {}).data?.filter(({ use }) => use === 'outlining');
  const boxes = useQueryOf('outliner.countBoxes', editor.place, { keepPrevious: true }).data ?? 0;
  const outlining = useJob('outliner.outlineBoxes', (input) => input.projectId === projectId);
  const hasModel = models?.some(({ stored }) => stored) ?? false;
  const isInHand = editor.state.get().kind === TOOLS.wand;
  const preparation = usePreparation(editor, hasModel && (isInHand || subject === 'many'), isInHand);
  useLayoutEffect(() => {
    editor.hasModel = hasModel;
    return () => {
      editor.hasModel = false;
    };
  }, [editor, hasModel]);
  if (!models || !(isInHand || boxes > 0 || outlining.running)) return null;

  async function outlineBoxes(captureId?: number): Promise<void> {
    const result = await outlining.start({ projectId, captureId });
    if (!result) return;
    const [outlined, left] = [result.outlined, result.left].map(count);
    notify(
      text(
        `Boxes outlined: ${outlined}. Left as they were: ${left}.`,
        `已转为轮廓 ${outlined} 个，保持原样 ${left} 个。`,
      ),
    );
  }

  const state = hasModel && isInHand && (
    <Typography variant="caption" color="textSecondary">
      {t(STATES[preparation])}
    </Typography>
  );
  return (
    <Section title={t('Outlining model', '轮廓模型')} actions={state}>
      <Stack spacing={0.5} sx={{ '& > *': { minWidth: '0 !important' } }}>
        {(isInHand || !hasModel) && <Typography color="textSecondary">{t(hasModel ? USAGE : OFFER)}</Typography>}
        {!hasModel && <DownloadOffer missing={models} />}
        {hasModel && boxes > 0 && !outlining.running && (
          <>
            <Button variant="outlined" {...KEEPS_FOCUS} onClick={() => void outlineBoxes(editor.place.captureId)}>
              {t(`Outline the imported boxes (${count(boxes)})`, `将导入的矩形框转为轮廓（${count(boxes)}）`)}
            </Button>
            <Button {...KEEPS_FOCUS} onClick={() => void outlineBoxes()}>
              {t('Do so in every picture', '转换全部图片')}
            </Button>
          </>
        )}
        <JobProgress status={outlining.status} />
      </Stack>
    </Section>
  );
}
