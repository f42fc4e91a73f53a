import { type OperationName, operationsByName } from '../src/main/api/operations.ts';
import { shippedFile } from '../src/main/installation.ts';
import type { Served } from '../test/support/leaflab.ts';

/** The command line as users get it, with no TypeScript to strip. */
export const BUILT_CLI = [process.execPath, shippedFile('dist/main/cli/index.js')];

/** Asks as a window does, and waits for the whole answer. */
export async function ask(engine: Served, name: OperationName, input: object): Promise<void> {
  if (operationsByName.get(name)?.kind !== 'media') return void (await engine.call(name, input));
  const response = await engine.request(`/api/${name}?${new URLSearchParams({ input: JSON.stringify(input) })}`);
  if (!response.ok) throw new Error(`${name} failed: ${await response.text()}`);
  await response.arrayBuffer();
}
