import { Alert, Button, Stack, Typography } from '@mui/material';
import { Ruler, Trash2, Weight } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { InspectionMethod, PortionSummary } from '../../../shared/inspection/result.ts';
import { useCommand, useQueryOf } from '../../api/queries.ts';
import { FormDialog } from '../../components/FormDialog.tsx';
import { NumberField } from '../../components/NumberField.tsx';
import { significant } from '../../i18n/format.ts';
import { useText } from '../../i18n/language.ts';
import { MarkedPicture } from './MarkedPicture.tsx';
import { ScaleDialog } from './ScaleDialog.tsx';

interface Props {
  method: InspectionMethod;
  portion: PortionSummary;
  number: number;
  onTakeBack(): void;
}

export function PortionView({ method, portion, number, onTakeBack }: Props): ReactNode {
  const t = useText();
  const { captureId, name, pieces, grams, mmPerPixel, doubts } = portion;
  const { marks = [], parts = [] } =
    useQueryOf('inspection.portion', pieces === null ? null : { captureId }).data ?? {};
  const [dialog, setDialog] = useState<'scale' | 'mass'>();
  const close = (): void => setDialog(undefined);
  return (
    <>
      <Stack direction="row" sx={{ gap: 1, px: 1.5, pt: 0.5, alignItems: 'center' }}>
        <Typography variant="h2" sx={{ flex: 'none' }}>
          {t(`Portion ${number}`, `第 ${number} 份`)}
        </Typography>
        <Typography color="textSecondary" noWrap title={name} sx={{ flex: 1 }}>
          {name}
        </Typography>
        <Button startIcon={<Ruler />} onClick={() => setDialog('scale')}>
          {mmPerPixel ? `${significant(mmPerPixel)} mm/px` : t('Set the scale…', '设定比例尺…')}
        </Button>
        <Button startIcon={<Weight />} onClick={() => setDialog('mass')}>
          {grams === null ? t('Enter its mass…', '录入重量…') : `${grams} g`}
        </Button>
        <Button startIcon={<Trash2 />} onClick={onTakeBack}>
          {t('Take back', '撤回此份')}
        </Button>
      </Stack>
      {doubts.length > 0 && (
        <Alert severity="warning" sx={{ mx: 1.5, mt: 0.5 }}>
          {t('This portion is left out. ', '此份未计入结果。')}
          {doubts.map(({ words }) => t(words)).join(' ')}
        </Alert>
      )}
      <MarkedPicture method={method} portion={portion} marks={doubts.length > 0 ? [] : marks} parts={parts} />
      {dialog === 'scale' && <ScaleDialog portion={portion} onClose={close} />}
      {dialog === 'mass' && <MassDialog portion={portion} onClose={close} />}
    </>
  );
}

function MassDialog({ portion, onClose }: { portion: PortionSummary; onClose(): void }): ReactNode {
  const t = useText();
  const [grams, setGrams] = useState(portion.grams);
  const weigh = useCommand('inspection.weigh');
  return (
    <FormDialog
      title={t('The portion’s mass', '本份样品的重量')}
      action={t('Save', '保存')}
      onSubmit={() => weigh.mutate({ captureId: portion.captureId, grams }, { onSuccess: onClose })}
      onClose={onClose}
    >
      <NumberField
        name="grams"
        autoFocus
        label={t('Mass (g)', '重量（g）')}
        helperText={t(
          'Of all that the picture shows. Portions that are weighed and wholly labelled calibrate the shares by mass.',
          '指图中全部样品的重量。已称重且全部标注的样品可用于标定重量占比。',
        )}
        value={grams}
        onCommit={setGrams}
      />
    </FormDialog>
  );
}
