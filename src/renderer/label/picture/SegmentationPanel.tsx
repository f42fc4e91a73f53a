import { Button, Slider, Stack, Typography } from '@mui/material';
import { X } from 'lucide-react';
import { type ReactNode, useEffect, useState } from 'react';
import { type Segmentation, thresholdOf } from '../../../shared/segmentation.ts';
import { useJob } from '../../api/jobs.ts';
import { useCommand, useQueryOf } from '../../api/queries.ts';
import { Check } from '../../components/Check.tsx';
import { Choice } from '../../components/Choice.tsx';
import { Field } from '../../components/Field.tsx';
import { IconAction } from '../../components/IconAction.tsx';
import { JobProgress } from '../../components/JobProgress.tsx';
import { useProject } from '../../components/project.ts';
import { Section } from '../../components/Section.tsx';
import { count } from '../../i18n/format.ts';
import { useText } from '../../i18n/language.ts';
import { PieceIndex } from '../canvas/pieces.ts';
import { inOrder } from '../inputQueue.ts';
import { save } from '../saves.ts';
import type { Opened } from './opened.ts';

interface Props {
  opened: Opened;
  onPreview(pieces: PieceIndex | undefined): void;
  onApplied(): Promise<void>;
  onClose(): void;
}

interface FieldProps {
  value: Segmentation;
  onChange(change: Partial<Segmentation>): void;
}

const AUTOMATIC = { channel: 'auto', polarity: 'auto', threshold: null } as const;

function ThresholdFields({ value, onChange }: FieldProps): ReactNode {
  const t = useText();
  const automatic = t('Automatic', '自动');
  const channels = [
    ['auto', automatic],
    ['red', t('Red', '红')],
    ['green', t('Green', '绿')],
    ['blue', t('Blue', '蓝')],
    ['grey', t('Grey', '灰度')],
    ['green-red', t('Green − red', '绿 − 红')],
  ] as const;
  const polarities = [
    ['auto', automatic],
    ['dark', t('Darker', '比背景暗')],
    ['light', t('Lighter', '比背景亮')],
  ] as const;
  return (
    <>
      <Stack direction="row" spacing={1}>
        <Choice
          fullWidth
          label={t('Channel', '通道')}
          value={value.channel}
          options={channels}
          onChange={(channel) => onChange({ channel })}
        />
        <Choice
          fullWidth
          label={t('Pieces are', '物料')}
          value={value.polarity}
          options={polarities}
          onChange={(polarity) => onChange({ polarity })}
        />
      </Stack>
      <Check
        label={t('Automatic threshold', '自动阈值')}
        checked={value.threshold === null}
        onChange={(on) => onChange({ threshold: on ? null : value.channel === 'auto' ? 40 : 128 })}
      />
      {value.threshold !== null && (
        <Slider
          aria-label={t('Threshold', '阈值')}
          valueLabelDisplay="auto"
          value={value.threshold}
          max={255}
          onChange={(_, threshold) => onChange({ threshold })}
        />
      )}
    </>
  );
}

function Fields({ value, onChange }: FieldProps): ReactNode {
  const t = useText();
  const { id: projectId, subject, segmentation } = useProject();
  const { data: status } = useQueryOf('finder.status', { projectId });
  const forget = useCommand('finder.forget');
  const [isByHand, setByHand] = useState(thresholdOf(value) !== thresholdOf(AUTOMATIC));
  const many = subject === 'many';
  const isLearned = status?.isLearned;
  const isSetAside = isLearned && thresholdOf(value) !== thresholdOf(segmentation);
  return (
    <>
      {many && (
        <Typography color="textSecondary" sx={{ mb: 0.5 }}>
          {isLearned
            ? t('Pieces are found as the finder has learned from this project.', '正在使用本项目训练后的查找器。')
            : t(
                'Touching pieces, shadows and tray rims need no setting. Where outlines are still wrong, teach the finder.',
                '粘连、阴影和托盘边缘均自动处理，无需设置。轮廓仍有错误时，请训练查找器。',
              )}
        </Typography>
      )}
      {isLearned && (
        <Button onClick={() => forget.mutate({ projectId })}>
          {t('Go back to the plain finder', '改回基础查找器')}
        </Button>
      )}
      <Field
        name="minArea"
        type="number"
        label={t('Least area, px²', '最小面积（像素）')}
        placeholder={t('Automatic', '自动')}
        value={value.minArea ?? ''}
        slotProps={{ inputLabel: { shrink: true } }}
        onChange={({ target }) =>
          onChange({ minArea: Math.min(1e9, Math.max(0, Math.round(Number(target.value)))) || null })
        }
      />
      {many && (
        <Check
          label={t('Keep pieces at the border', '保留贴边物料')}
          checked={value.keepBorder}
          onChange={(keepBorder) => onChange({ keepBorder })}
        />
      )}
      {many && !isLearned && (
        <Check
          label={t('Pieces are branched, as shoots are', '物料有分枝（如芽叶），不自动拆分')}
          checked={value.branched ?? false}
          onChange={(on) => onChange({ branched: on || undefined })}
        />
      )}
      {many && !isLearned && (
        <Check
          label={t('Also split at every neck', '另在每个细颈处拆分')}
          checked={value.splitTouching}
          onChange={(splitTouching) => onChange({ splitTouching })}
        />
      )}
      <Check
        label={t('Tell pieces from background by hand', '手动区分物料与背景')}
        checked={isByHand}
        onChange={(on) => {
          setByHand(on);
          if (!on) onChange(AUTOMATIC);
        }}
      />
      {isByHand && <ThresholdFields value={value} onChange={onChange} />}
      {isSetAside && (
        <Typography color="warning">
          {t('With these settings the learned finder is not used.', '使用这些参数时，训练后的查找器不再生效。')}
        </Typography>
      )}
    </>
  );
}

/** Shows what other settings would find, and changes nothing until they are applied. */
export function SegmentationPanel({ opened, onPreview, onApplied, onClose }: Props): ReactNode {
  const t = useText();
  const project = useProject();
  const [settings, setSettings] = useState({
    segmentation: project.segmentation,
    redrawInherited: false,
    findDismissed: false,
  });
  const [asked, setAsked] = useState(settings);
  const captureId = opened.capture.id;
  const { data, isFetching, isPlaceholderData, refetch } = useQueryOf(
    'segmentation.preview',
    { captureId, ...asked },
    { live: false, keepPrevious: true },
  );
  const everywhere = useJob('segmentation.applyToAll', ({ projectId }) => projectId === project.id);

  // One preview at a time: a dragged slider passes through far more values than can be searched.
  if (!isFetching && asked !== settings) setAsked(settings);
  const isLearned = useQueryOf('finder.status', { projectId: project.id }).data?.isLearned;
  // What is found depends on the finder, and on the outlines that stay.
  useEffect(() => void refetch(), [opened.pieces, isLearned]);
  useEffect(() => {
    if (!data) return;
    const loose = new Set(data.loose);
    const found = data.shapes.map((shape, at) => ({ ...shape, id: -1 - at }));
    onPreview(new PieceIndex([...opened.pieces.all.filter(({ id }) => !loose.has(id)), ...found]));
    return () => onPreview(undefined);
  }, [data, opened.pieces, onPreview]);

  const kept = opened.pieces.all.length - (data?.loose.length ?? 0);
  return (
    <Section
      title={t('Segmentation', '分割参数')}
      actions={<IconAction icon={X} label={t('Close without applying', '关闭，不应用')} onClick={onClose} />}
    >
      <Stack spacing={1.25} useFlexGap>
        <Fields
          value={settings.segmentation}
          onChange={(change) => setSettings({ ...settings, segmentation: { ...settings.segmentation, ...change } })}
        />
        {opened.capture.classId !== null && (
          <Check
            label={t('Also redo outlines that only have the picture’s class', '仅带整图类别的轮廓也重新分割')}
            checked={settings.redrawInherited}
            onChange={(redrawInherited) => setSettings({ ...settings, redrawInherited })}
          />
        )}
        {Boolean(data?.dismissed) && (
          <Check
            label={t('Also find the pieces that were deleted by hand', '手动删除过的物料也重新分割')}
            checked={settings.findDismissed}
            onChange={(findDismissed) => setSettings({ ...settings, findDismissed })}
          />
        )}
        <Typography color="textSecondary" aria-busy={isPlaceholderData}>
          {data
            ? t(
                `Finds ${count(data.shapes.length)}; ${count(kept)} labelled or drawn stay.`,
                `找到 ${count(data.shapes.length)} 个；已标注或手绘的 ${count(kept)} 个保持不变。`,
              )
            : t('Searching…', '正在查找物料…')}
        </Typography>
        <Button
          variant="contained"
          onClick={() => inOrder(() => save('segmentation.apply', { captureId, ...settings }).then(onApplied))}
        >
          {t('Apply to this picture', '应用到本图')}
        </Button>
        <Button
          disabled={everywhere.running || settings.findDismissed}
          onClick={() => everywhere.start({ projectId: project.id, ...settings }).then((result) => result && onClose())}
        >
          {t('Apply to all unfinished pictures', '应用到所有未完成的图片')}
        </Button>
        <JobProgress status={everywhere.status} />
      </Stack>
    </Section>
  );
}
