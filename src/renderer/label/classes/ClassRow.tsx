import { Checkbox, Menu, MenuItem, NativeSelect, TableCell, TableRow } from '@mui/material';
import { Archive, ArrowDown, ArrowUp, Merge, Trash2 } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { LeafRange } from '../../../main/labeling/leafNumbers.ts';
import type { LabelClass } from '../../../main/workspace/classes.ts';
import { FieldError } from '../../../shared/errors.ts';
import { CLASS_FIELD, type Field } from '../../../shared/fields.ts';
import { CLASS_KEYS } from '../../../shared/labeling.ts';
import { IconAction } from '../../components/IconAction.tsx';
import { notifyFailure } from '../../components/notices.ts';
import { useProject } from '../../components/project.ts';
import { Swatch } from '../../components/Swatch.tsx';
import { useText } from '../../i18n/language.ts';
import { SavedField } from '../SavedField.tsx';
import { change } from './change.ts';

interface Props {
  field: Field;
  entry: LabelClass;
  siblings: LabelClass[];
  /** Tobacco grades are listed in the standard's order. */
  isMovable: boolean;
  /** False where leaf numbers have no meaning. */
  range: LeafRange | undefined | false;
  /** Asks to merge it into another class, or else to delete it. */
  onRemove(into?: LabelClass): void;
}

async function changeRange(place: { projectId: number; classId: number }, typed: string): Promise<unknown> {
  const [, first, last = first] =
    /^\s*([1-9]\d?)(?:\s*[-–—~至到]\s*([1-9]\d?))?\s*$/.exec(typed.normalize('NFKC')) ?? [];
  if (first) return change('leaves.setRange', { ...place, range: { first: Number(first), last: Number(last) } });
  if (typed.trim() === '') return change('leaves.setRange', { ...place, range: null });
  return notifyFailure(
    new FieldError(
      'range',
      `"${typed}" is not a range of leaves from 1 to 99. Write it like 9-12.`,
      `“${typed}”不是 1 至 99 之间的叶位范围。请按 9-12 的形式填写。`,
    ),
  );
}

export function ClassRow({ field, entry, siblings, isMovable, range, onRemove }: Props): ReactNode {
  const t = useText();
  const { name, colour, key, eject } = entry;
  const place = { projectId: useProject().id, classId: entry.id };
  const [mergeAnchor, setMergeAnchor] = useState<Element>();
  const swap = (offset: number): { disabled: boolean; onClick(): void } => {
    const other = siblings[siblings.indexOf(entry) + offset];
    return { disabled: !other || !isMovable, onClick: () => change('classes.swap', { ...place, otherId: other.id }) };
  };
  return (
    <TableRow>
      <TableCell>
        <input
          key={colour}
          type="color"
          aria-label={t(`Colour of ${name}`, `${name}的颜色`)}
          defaultValue={colour}
          // React's onChange would save every shade that the picker passes through.
          ref={(input) => {
            if (input) input.onchange = () => change('classes.update', { ...place, colour: input.value });
          }}
          style={{ width: 32, height: 28, padding: 0, border: 0, background: 'none', verticalAlign: 'middle' }}
        />
      </TableCell>
      <TableCell>
        <SavedField
          fullWidth
          name="name"
          ariaLabel={t(`Name of ${name}`, `${name}的名称`)}
          value={name}
          onSave={(typed) => change('classes.rename', { ...place, name: typed })}
        />
      </TableCell>
      <TableCell>
        <NativeSelect
          disableUnderline
          value={key ?? ''}
          inputProps={{ 'aria-label': t(`Key of ${name}`, `${name}的按键`) }}
          onChange={({ target }) =>
            change('classes.update', { ...place, key: CLASS_KEYS.find((other) => other === target.value) ?? null })
          }
        >
          {['', ...CLASS_KEYS].map((option) => (
            <option key={option} value={option}>
              {option || '–'}
            </option>
          ))}
        </NativeSelect>
      </TableCell>
      {field.id === CLASS_FIELD && (
        <TableCell>
          <Checkbox
            checked={eject}
            slotProps={{ input: { 'aria-label': t(`Eject ${name}`, `剔除${name}`) } }}
            onChange={() => change('classes.update', { ...place, eject: !eject })}
          />
        </TableCell>
      )}
      {range !== false && (
        <TableCell>
          <SavedField
            name="range"
            ariaLabel={t(`Leaf numbers of ${name}`, `${name}的叶位`)}
            value={range ? `${range.first}-${range.last}` : ''}
            onSave={(typed) => changeRange(place, typed)}
            sx={{ width: 130 }}
          />
        </TableCell>
      )}
      <TableCell sx={{ whiteSpace: 'nowrap' }}>
        <IconAction icon={ArrowUp} label={t(`Move ${name} up`, `上移${name}`)} {...swap(-1)} />
        <IconAction icon={ArrowDown} label={t(`Move ${name} down`, `下移${name}`)} {...swap(1)} />
        <IconAction
          icon={Merge}
          label={t(`Merge ${name} into…`, `将${name}并入…`)}
          disabled={siblings.length < 2 || Boolean(field.byClass)}
          onClick={({ currentTarget }) => setMergeAnchor(currentTarget)}
        />
        <IconAction
          icon={Archive}
          label={t(`Archive ${name}`, `归档${name}`)}
          onClick={() => change('classes.archive', { ...place, archived: true })}
        />
        <IconAction icon={Trash2} label={t(`Delete ${name}`, `删除${name}`)} onClick={() => onRemove()} />
        <Menu open={Boolean(mergeAnchor)} anchorEl={mergeAnchor} onClose={() => setMergeAnchor(undefined)}>
          {siblings
            .filter((other) => other !== entry)
            .map((other) => (
              <MenuItem
                key={other.id}
                onClick={() => {
                  setMergeAnchor(undefined);
                  onRemove(other);
                }}
              >
                <Swatch colour={other.colour} />
                {other.name}
              </MenuItem>
            ))}
        </Menu>
      </TableCell>
    </TableRow>
  );
}
