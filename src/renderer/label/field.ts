import { useStore } from '@nanostores/react';
import { atom, map } from 'nanostores';
import { CLASS_FIELD, type Field } from '../../shared/fields.ts';
import { type Text, text } from '../../shared/text.ts';
import { type Project, useProject } from '../components/project.ts';

const STORED = 'leaflab.labelledFields';

/** The field that this window labels, by project. It outlasts a reload. */
const chosen = map<Record<number, number>>(JSON.parse(sessionStorage.getItem(STORED) ?? '{}'));
chosen.listen((ids) => sessionStorage.setItem(STORED, JSON.stringify(ids)));

/** The name or number that is being typed for a label. */
export const typed = atom('');

/** A picture's sample is given every field before the next picture comes. */
export const inTurn = atom(false);

/** The class, and then the other fields. */
export function fieldsOf({ classes, ordered, fields }: Project): Field[] {
  return [{ id: CLASS_FIELD, name: '', kind: ordered ? 'ordered' : 'choice', classes }, ...fields];
}

/** Without those that are read off the class. */
export const labelledFields = (project: Project): Field[] => fieldsOf(project).filter(({ byClass }) => !byClass);

export const nameOf = ({ id, name }: Field): Text => (id === CLASS_FIELD ? text('Class', '类别') : text(name, name));

export function fieldOf(project: Project, id = chosen.get()[project.id]): Field {
  const fields = labelledFields(project);
  return fields.find((field) => field.id === id) ?? fields[0];
}

/** The field that is being labelled. */
export function useField(): Field {
  const project = useProject();
  return fieldOf(project, useStore(chosen)[project.id]);
}

export function chooseField(projectId: number, fieldId: number): void {
  typed.set('');
  chosen.setKey(projectId, fieldId);
}

/** Goes round. @returns The field that it came to. */
export function stepField(project: Project, offset: 1 | -1): number {
  const ids = labelledFields(project).map(({ id }) => id);
  const next = ids[(ids.indexOf(fieldOf(project).id) + offset + ids.length) % ids.length];
  chooseField(project.id, next);
  return next;
}
