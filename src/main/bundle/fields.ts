import type { NamedFields } from '../../shared/fields.ts';
import { argMax } from '../../shared/vector.ts';
import type { Manifest } from './manifest.ts';

type Outputs = Record<string, ArrayLike<number>>;

/** For each of a model's fields, a place in its values or a number. Undefined for a model without fields. */
export function fieldAnswers({ fields }: Pick<Manifest, 'fields'>, outputs: Outputs): (number | null)[] | undefined {
  return fields?.map(({ kind, output, byClass }) => {
    if (kind === 'number') return outputs[output][0];
    const likeliest = argMax(outputs[output]);
    return byClass ? byClass[likeliest] : likeliest;
  });
}

export function namedFields(
  { fields }: { fields?: Omit<NonNullable<Manifest['fields']>[number], 'output'>[] },
  answers: readonly (number | null)[] | undefined,
): NamedFields | undefined {
  const named = fields?.map(({ name, kind, values }, place) => {
    const answer = answers?.[place] ?? null;
    return [name, answer === null || kind === 'number' ? answer : values[answer]];
  });
  return named && Object.fromEntries(named);
}
