import type { z } from 'zod';

export type Schema = z.core.JSONSchema.BaseSchema;
export type Values = Record<string, unknown>;

/** A setting's schema without its "or null", with that fact beside it. */
export function unwrapped(schema: Schema): Schema & { nullable: boolean } {
  const alternatives = schema.anyOf ?? [schema.type].flat().map((type) => ({ type }));
  const first = alternatives.find(({ type }) => type !== 'null');
  return { ...schema, ...first, nullable: alternatives.some(({ type }) => type === 'null') };
}

export function fieldsOf({ properties = {} }: Schema): [name: string, schema: Schema][] {
  return Object.entries(properties) as [string, Schema][];
}
