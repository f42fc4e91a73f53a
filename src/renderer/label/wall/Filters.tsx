import { Box, Stack } from '@mui/material';
import { ArrowDownWideNarrow, ArrowUpNarrowWide } from 'lucide-react';
import type { ReactNode } from 'react';
import { LABEL_SOURCES, MEASURES, type WallFilter, type WallOrder } from '../../../shared/labeling.ts';
import { useQueryOf } from '../../api/queries.ts';
import { Choice } from '../../components/Choice.tsx';
import { ClassChoice } from '../../components/ClassChoice.tsx';
import { IconAction } from '../../components/IconAction.tsx';
import { useText } from '../../i18n/language.ts';
import { LotFilter } from '../../library/LotFilter.tsx';
import { nameOf, useField } from '../field.ts';
import { MEASURE_NAMES } from '../measures.ts';
import { SOURCE_NAMES } from '../Verdict.tsx';
import type { WallState } from './commands.ts';
import { FieldFilters } from './FieldFilters.tsx';

interface Props {
  wall: WallState;
  children: ReactNode;
}

export function Filters({ wall: { ids, selection, arrangement, arrange }, children }: Props): ReactNode {
  const t = useText();
  const { data: operators = [] } = useQueryOf('operators.list', {});
  const field = useField();
  const { filter, order } = arrangement;
  const narrow = (change: WallFilter): void => arrange({ order, filter: { ...filter, ...change } });
  const sort = (change: Partial<WallOrder>): void => arrange({ filter, order: { ...order, ...change } });
  const any = [undefined, t('All', '全部')] as const;
  const sx = { flex: '0 1 140px', minWidth: 0 };
  return (
    <Stack direction="row" spacing={1} sx={{ p: 1, pt: 1.5, alignItems: 'center' }}>
      {field.kind !== 'number' && (
        <ClassChoice
          sx={sx}
          label={t(nameOf(field))}
          classes={field.classes}
          others={[any]}
          value={filter.classId}
          onChange={(classId) => narrow({ classId })}
        />
      )}
      <FieldFilters where={filter.where} onChange={(where) => narrow({ where })} />
      <LotFilter
        blurOnSelect
        sx={{ ...sx, flexBasis: 170 }}
        lotId={filter.lotId}
        onChange={(lotId) => narrow({ lotId: lotId ?? undefined })}
      />
      <Choice<WallFilter['state']>
        sx={sx}
        label={t('State', '状态')}
        value={filter.state}
        options={[
          any,
          ['unlabelled', t('Unlabelled', '未标注')],
          ['labelled', t('Labelled', '已标注')],
          ['disputed', t('Disputed', '存疑')],
          ['sorter', t('From sorters', '分选机回传')],
        ]}
        onChange={(state) => narrow({ state })}
      />
      <Choice<WallFilter['source'] | number>
        sx={sx}
        label={t('Labelled by', '标注来源')}
        value={filter.source ?? filter.operatorId}
        options={[
          any,
          ...LABEL_SOURCES.map((source) => [source, t(SOURCE_NAMES[source])] as const),
          ...operators.map(({ id, name }) => [id, name] as const),
        ]}
        onChange={(who) =>
          narrow(
            typeof who === 'number' ? { source: undefined, operatorId: who } : { source: who, operatorId: undefined },
          )
        }
      />
      <Choice<WallOrder['by']>
        sx={sx}
        label={t('Sort by', '排序')}
        value={order.by}
        options={[
          ['added', t('Order added', '添加顺序')],
          ['doubt', t('Doubt', '不确定度')],
          ['confidence', t('Confidence', '置信度')],
          ['likeness', t('Likeness', '相似度')],
          ...(field.kind === 'number' ? [['number', field.name] as const] : []),
          ...MEASURES.map((measure) => [measure, t(MEASURE_NAMES[measure])] as const),
        ]}
        onChange={(by) => sort({ by, like: ids[selection.get().cursor] ?? ids[0] })}
      />
      <IconAction
        icon={order.descending ? ArrowDownWideNarrow : ArrowUpNarrowWide}
        label={t('Reverse the order', '倒序')}
        aria-pressed={order.descending}
        onClick={() => sort({ descending: !order.descending })}
      />
      <Box sx={{ flex: 1 }} />
      {children}
    </Stack>
  );
}
