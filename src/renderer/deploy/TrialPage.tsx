import { Alert, Box, Button, Stack, Typography } from '@mui/material';
import { ScanSearch, Shuffle } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { Trial } from '../../main/line/trial.ts';
import { pathOf } from '../../shared/geometry/outline.ts';
import { casingOf } from '../../shared/palette.ts';
import { percent } from '../../shared/percent.ts';
import { UNKNOWN } from '../../shared/unknown.ts';
import { useJob } from '../api/jobs.ts';
import { Doubts } from '../components/Doubts.tsx';
import { DropZone } from '../components/DropZone.tsx';
import { EmptyState } from '../components/EmptyState.tsx';
import { Figures } from '../components/Figures.tsx';
import { JobProgress } from '../components/JobProgress.tsx';
import { DOUBTFUL } from '../components/MarkedPicture.tsx';
import { PartMarks } from '../components/PartMarks.tsx';
import { PathField } from '../components/PathField.tsx';
import { Section } from '../components/Section.tsx';
import { Swatch } from '../components/Swatch.tsx';
import { count } from '../i18n/format.ts';
import { useText } from '../i18n/language.ts';

const REJECT_COLOUR = '#e5252a';

function MarkedFrame({
  trial: { width, height, preview, pieces, classes, parts, doubts },
}: {
  trial: Trial;
}): ReactNode {
  const t = useText();
  const colourOf = (classIndex: number): string => (classes.length > 1 ? classes[classIndex].colour : 'white');
  const arm = Math.max(width, height) / 110;
  return (
    <Box
      component="svg"
      role="img"
      aria-label={t('The frame, with a cross on each reject', '图片，剔除物以十字标出')}
      viewBox={`0 0 ${width} ${height}`}
      sx={{ flex: 1, minWidth: 0, height: '100%', '& *': { vectorEffect: 'non-scaling-stroke' } }}
    >
      <image href={preview} width={width} height={height} preserveAspectRatio="none" />
      <PartMarks parts={parts} />
      {pieces.map(({ x, y, outline, classIndex, confidence, unknown, eject, value }) => {
        const rings = pathOf(outline);
        const colour = unknown ? UNKNOWN.colour : colourOf(classIndex);
        const cross = `M${x - arm} ${y}h${2 * arm}M${x} ${y - arm}v${2 * arm}`;
        return (
          <g key={`${x} ${y}`} data-reject={eject || undefined}>
            {unknown && <title>{t(UNKNOWN.name)}</title>}
            {classes.length !== 1 && !unknown && (
              <title>{value?.toPrecision(4) ?? `${classes[classIndex].name} ${percent(confidence, 0)}`}</title>
            )}
            <path d={rings} fill="none" stroke={casingOf(colour)} strokeWidth={3.5} />
            <path d={rings} fill="transparent" stroke={colour} strokeWidth={1.5} />
            {eject && <path d={cross} stroke="white" strokeWidth={5} strokeLinecap="square" />}
            {eject && <path d={cross} stroke={REJECT_COLOUR} strokeWidth={2.5} />}
          </g>
        );
      })}
      {doubts.flatMap(({ kind, boxes }) =>
        boxes.map((box) => (
          <rect key={`${kind} ${box.x} ${box.y} ${box.width}`} {...box} {...DOUBTFUL} fill="none" strokeWidth={2} />
        )),
      )}
    </Box>
  );
}

function Verdicts({
  trial: { name, own, pieces, classes, parts, doubts, mismatches, milliseconds },
}: {
  trial: Trial;
}): ReactNode {
  const t = useText();
  const known = pieces.filter(({ unknown }) => !unknown);
  const hint = own
    ? t('The model may have been trained on this picture.', '此图片可能参与过该模型的训练。')
    : undefined;
  return (
    <Section title={name} hint={hint} sx={{ overflowWrap: 'anywhere' }}>
      <Figures
        figures={[
          [t('Pieces', '物料数'), count(pieces.length)],
          [t('Rejects', '剔除数'), count(pieces.filter(({ eject }) => eject).length)],
          [t('Time on this computer', '本机耗时'), `${milliseconds.toFixed(1)} ms`],
        ]}
      />
      <Stack spacing={0.5} sx={{ mt: 1.5 }}>
        {mismatches.map((words) => (
          <Alert key={words.en} severity="error" icon={false} sx={{ py: 0, px: 1 }}>
            {t(words)}
          </Alert>
        ))}
        <Doubts doubts={doubts} />
        {classes.length > 1 &&
          classes.map(({ name, colour }, index) => (
            <Stack key={name} direction="row" sx={{ alignItems: 'center' }}>
              <Swatch colour={colour} />
              <Typography sx={{ flex: 1 }}>{name}</Typography>
              {count(known.filter(({ classIndex }) => classIndex === index).length)}
            </Stack>
          ))}
        {known.length < pieces.length && (
          <Stack direction="row" sx={{ alignItems: 'center' }}>
            <Swatch colour={UNKNOWN.colour} />
            <Typography sx={{ flex: 1 }}>{t(UNKNOWN.name)}</Typography>
            {count(pieces.length - known.length)}
          </Stack>
        )}
        {parts.map(({ name, colour }) => (
          <Typography key={name} color="textSecondary">
            <Swatch colour={colour} />
            {t(`${name}: a part, which sorters do not measure`, `${name}：局部区域，分选机不测量`)}
          </Typography>
        ))}
      </Stack>
    </Section>
  );
}

/** One picture through the bundle that a sorter would get. */
export function TrialPage({ runId }: { runId: number }): ReactNode {
  const t = useText();
  const job = useJob('line.try', (input) => input.runId === runId);
  const [file, setFile] = useState('');
  const [trial, setTrial] = useState<Trial>();
  const attempt = async (path?: string): Promise<void> => {
    setFile(path ?? '');
    setTrial(await job.start({ runId, file: path }));
  };

  return (
    <DropZone hint={t('Drop a picture to try it', '松开即可试分选')} onPaths={([path]) => attempt(path)}>
      <Stack direction="row" spacing={1.5} sx={{ flex: 1, minHeight: 0, p: 1.5 }}>
        {trial ? (
          <MarkedFrame trial={trial} />
        ) : (
          <Stack sx={{ flex: 1 }}>
            <EmptyState
              icon={ScanSearch}
              title={t('See what a sorter would eject', '查看分选机会剔除哪些物料')}
              hint={t(
                "Drop a picture here, choose a file, or take one of the project's.",
                '将图片拖到此处、选择文件，或从项目中任取一张。',
              )}
            >
              <Button variant="contained" disabled={job.running} onClick={() => attempt()}>
                {t('Show me one', '看一张示例')}
              </Button>
            </EmptyState>
          </Stack>
        )}
        <Stack spacing={1.5} sx={{ width: 320, flex: 'none', overflow: 'auto' }}>
          <Section title={t('Frame', '图片')}>
            <Stack
              component="form"
              spacing={1.5}
              onSubmit={(event) => {
                event.preventDefault();
                void attempt(file);
              }}
            >
              <PathField
                name="file"
                kind="file"
                label={t('Picture file', '图片文件')}
                value={file}
                onChange={setFile}
              />
              <Stack direction="row" spacing={1}>
                <Button type="submit" variant="outlined" disabled={!file || job.running}>
                  {t('Try it', '试分选')}
                </Button>
                <Button startIcon={<Shuffle />} onClick={() => job.running || attempt()}>
                  {t('One from the project', '从项目中任取一张')}
                </Button>
              </Stack>
              <JobProgress status={job.status} />
            </Stack>
          </Section>
          {trial && <Verdicts trial={trial} />}
        </Stack>
      </Stack>
    </DropZone>
  );
}
