import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import sharp from 'sharp';
import { onTestFinished } from 'vitest';
import { captureRows } from '../../src/main/exchange/exporting/captureRows.ts';
import { COMPANION_FILE } from '../../src/main/exchange/formats/companion.ts';
import { type ImportRequest, importSet } from '../../src/main/exchange/importing/importSet.ts';
import { exchangeOperations } from '../../src/main/exchange/operations.ts';
import { projectNamed } from '../../src/main/workspace/projects.ts';
import { Workspace } from '../../src/main/workspace/workspace.ts';
import { UNWATCHED } from '../../src/shared/task.ts';
import { parseInput } from '../../src/shared/validation.ts';
import { scratchFolder } from '../support/scratch.ts';

export const SIZE = { width: 60, height: 40 };

/** Dark squares on white; each `shade` gives other bytes. */
export function picture(shade = 0, pieces = 1) {
  const input = { create: { width: 10, height: 10, channels: 3 as const, background: { r: shade, g: 60, b: 20 } } };
  return sharp({ create: { ...SIZE, channels: 3, background: 'white' } })
    .composite(Array.from({ length: pieces }, (_, i) => ({ input, left: 6 + 18 * i, top: 15 })))
    .removeAlpha()
    .png()
    .toBuffer();
}

export function folderOf(files: Record<string, string | Uint8Array | object>, folder = scratchFolder()) {
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    const isRaw = typeof content === 'string' || content instanceof Uint8Array;
    writeFileSync(join(folder, name), isRaw ? content : JSON.stringify(content));
  }
  return folder;
}

/** An empty workspace for one test. Its project is "p" unless another is named. */
export function openLab() {
  const workspace = new Workspace(scratchFolder(), { create: true });
  onTestFinished(() => workspace.close());
  const context = { workspace, operatorId: null, ...UNWATCHED };
  const project = (name = 'p') => projectNamed(workspace, name);
  const run = async (operation, input: object) => operation.run(context, parseInput(operation.input, input));
  return {
    workspace,
    context,
    project,
    run,
    import: (path: string, request: Partial<ImportRequest> = {}) =>
      importSet(context, { paths: [path], project: 'p', ...request }),
    /** As another tool would pass it on: the format's own files, without what LeafLab keeps beside them. */
    async export(format: string, out = scratchFolder()) {
      const report = await run(exchangeOperations['dataset.export'], { projectId: project().id, format, out });
      rmSync(join(out, COMPANION_FILE), { force: true });
      return report;
    },
    captures: (name?: string) => [...captureRows(workspace, project(name), UNWATCHED)],
  };
}

export const reasons = ({ skipped }) => skipped.map(({ file, reason }) => `${file}: ${reason.en}`);
export const remarks = ({ converted, notes }) => [...converted, ...notes].map(({ what }) => what.en).join('\n');
