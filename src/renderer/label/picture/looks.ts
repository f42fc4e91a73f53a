import { CLASS_KEYS } from '../../../shared/labeling.ts';
import { gradeOf } from '../../../shared/tobaccoGrades.ts';
import type { Project } from '../../components/project.ts';
import type { Looks } from '../canvas/paint.ts';
import { fieldOf } from '../field.ts';
import type { Opened } from './opened.ts';

/** A label fills a piece and shows its class's key; a suggestion only rims it, with "?"; a disputed label has "!". */
export function looksOf(project: Project, { facts, fieldId }: Opened, selection: ReadonlySet<number>): Looks {
  const byId = new Map(fieldOf(project, fieldId).classes.map((entry) => [entry.id, entry]));
  return ({ id }) => {
    const { classId = null, number, guess = null } = facts.get(id) ?? {};
    const selected = selection.has(id);
    const shown = byId.get(classId ?? guess?.classId ?? 0);
    if (!shown) return { selected };
    // Where the piece is the picture, a tint would hide the very colour that is being judged.
    if (project.subject !== 'many') return { selected, colour: classId ? shown.colour : undefined };
    const mark = classId ? '!' : '?';
    return {
      selected,
      colour: shown.colour,
      filled: classId !== null,
      badge: `${number ?? guess?.number ?? shown.key ?? gradeOf(shown)?.code ?? [...shown.name][0]}${guess ? mark : ''}`,
    };
  };
}

/** Parts are only rimmed until they are being marked, which is when there is a `selection` of them. */
export function partLooksOf(
  { partClasses }: Project,
  { partClassIds }: Opened,
  selection?: ReadonlySet<number>,
): Looks {
  return ({ id }) => {
    const place = partClasses.findIndex((own) => own.id === partClassIds.get(id));
    const colour = partClasses[place]?.colour;
    if (!selection || !colour) return { colour };
    return {
      colour,
      filled: true,
      selected: selection.has(id),
      badge: partClasses.length > 1 ? CLASS_KEYS[place] : undefined,
    };
  };
}

/** Of pieces whose parts are being marked. */
export const BARE: Looks = () => ({ colour: '#ffffff' });
