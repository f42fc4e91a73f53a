import { Alert, Box, Button, Divider, Link, Stack, Typography } from '@mui/material';
import { Tags } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link as RouteLink } from 'wouter';
import { text } from '../../shared/text.ts';
import { mediaUrl } from '../api/client.ts';
import { useQueryOf } from '../api/queries.ts';
import { FlagChips } from '../capture/FlagChips.tsx';
import { type Fact, Facts } from '../components/Facts.tsx';
import { count, dateTime } from '../i18n/format.ts';
import { useText } from '../i18n/language.ts';
import { STATE_NAMES } from './CaptureFilters.tsx';
import { ClassName } from './ClassName.tsx';
import { CubeButton } from './cube/CubeButton.tsx';

const SOURCE_NAMES = {
  import: text('Imported', '导入'),
  camera: text('Camera', '相机'),
  simulated: text('Simulated', '模拟'),
  sorter: text('Sorter', '分选机'),
};

/** Of the attributes that the station writes. */
const ATTRIBUTE_NAMES = new Map([
  ['portion', text('Portion', '份号')],
  ['weight_g', text('Weight (g)', '重量（g）')],
  ['source_file', text('File', '原文件名')],
]);

interface Props {
  id: number | undefined;
  onOpen?(id: number): void;
}

export function CaptureDetails({ id, onOpen }: Props): ReactNode {
  const t = useText();
  return (
    <Stack
      component="aside"
      aria-label={t('Details', '详情')}
      spacing={1.5}
      sx={{
        width: 'clamp(290px, 20vw, 640px)',
        flex: 'none',
        p: 1.5,
        overflowY: 'auto',
        borderLeft: 1,
        borderColor: 'divider',
        bgcolor: 'background.paper',
      }}
    >
      {id ? (
        <Details id={id} onOpen={onOpen} />
      ) : (
        <Typography color="textSecondary">
          {t(
            'Select a picture to see its details. Shift and Ctrl select several; Enter or a double click opens one in Label.',
            '选择一张图片查看详情。按住 Shift 或 Ctrl 可多选；按 Enter 或双击可打开标注。',
          )}
        </Typography>
      )}
    </Stack>
  );
}

function Details({ id, onOpen }: Props & { id: number }): ReactNode {
  const t = useText();
  const capture = useQueryOf('captures.details', { id }, { keepPrevious: true }).data;
  if (!capture) return null;
  const { name, hash, width, height, lot, lotId, mmPerPixel, twins } = capture;
  const lotLink = lot && (
    <Link component={RouteLink} href={`/library/lots/${lotId}`}>
      {lot}
    </Link>
  );
  return (
    <>
      <Box
        component="img"
        alt=""
        src={mediaUrl('pictures.get', { hash, maxSide: 640 })}
        sx={{ width: '100%', aspectRatio: '4 / 3', objectFit: 'contain', borderRadius: 1, bgcolor: 'divider' }}
      />
      <Typography variant="h3" sx={{ overflowWrap: 'anywhere' }}>
        {name}
      </Typography>
      {capture.flags.length > 0 && (
        <Box sx={{ display: 'flex', flexWrap: 'wrap', gap: 0.5 }}>
          <FlagChips flags={capture.flags} />
        </Box>
      )}
      {capture.kind === 'cube' && <CubeButton capture={capture} />}
      {onOpen && (
        <Button variant="outlined" startIcon={<Tags />} onClick={() => onOpen(id)}>
          {t('Open in Label', '打开标注')}
        </Button>
      )}
      {twins.length > 0 && (
        <Alert severity="warning" role="note" sx={{ overflowWrap: 'anywhere' }}>
          {t('The same picture as: ', '与以下图片内容相同：')}
          {twins.map((twin) => twin.name).join(t(', ', '、'))}
        </Alert>
      )}
      <Facts
        facts={[
          [t('Lot', '批次'), lotLink],
          [t('State', '状态'), t(STATE_NAMES[capture.state])],
          [t('Size', '尺寸'), `${width} × ${height}`],
          [t('Scale', '比例尺'), mmPerPixel && `${mmPerPixel.toPrecision(4)} mm/px`],
          [t('Source', '来源'), t(SOURCE_NAMES[capture.source])],
          [t('Time', '时间'), dateTime(capture.takenAt ?? capture.createdAt)],
          [t('Operator', '操作员'), capture.operator],
          ...Object.entries(capture.attributes).map(
            ([key, value]): Fact => [t(ATTRIBUTE_NAMES.get(key) ?? text(key, key)), value],
          ),
        ]}
      />
      <Divider />
      <Facts
        facts={capture.classes.map(
          (entry): Fact => [<ClassName key={entry.classId} id={entry.classId} />, count(entry.count)],
        )}
      />
    </>
  );
}
