import { execFileSync } from 'node:child_process';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Configuration } from 'electron-builder';
import { expect, test } from 'vitest';
import { parse } from 'yaml';
import { stageEngine } from '../../scripts/staging.ts';
import { serve } from '../support/leaflab.ts';
import { scratchFolder } from '../support/scratch.ts';

test('the engine runs from an installer’s layout, away from the checkout', async () => {
  const root = join(scratchFolder(), 'Program Files', '叶片', 'engine');
  stageEngine(root);
  expect(existsSync(join(root, 'node_modules/react'))).toBe(false);
  expect(readdirSync(join(root, 'node_modules/onnxruntime-node/bin/napi-v6'))).toEqual([process.platform]);

  const entry = join(root, 'dist/main/cli/index.js');
  const engine = await serve(scratchFolder(), [process.execPath, entry]);
  try {
    expect(await (await engine.request('/')).text()).toContain('<title>LeafLab</title>');
    // One job that reaches SQLite, sharp, the worker threads and ONNX Runtime.
    const { out } = await engine.job('demo.build');
    expect(existsSync(join(out, 'model.onnx'))).toBe(true);
  } finally {
    await engine.stop();
  }

  const { dependencies } = JSON.parse(readFileSync('package.json', 'utf8'));
  const resolveAll = `for (const name of ${JSON.stringify(Object.keys(dependencies))}) fs.statSync('node_modules/' + name);
    for (const name of ['koffi', 'serialport', 'ssh2', 'usb']) await import(name);`;
  execFileSync(process.execPath, ['--input-type=module', '--eval', resolveAll], { cwd: root });
});

test('electron-builder accepts its configuration', async () => {
  const { validateConfiguration } = await import('app-builder-lib/out/util/config/config.js');
  const configuration: Configuration = parse(readFileSync('electron-builder.yml', 'utf8'));
  const quiet = { isEnabled: false, add() {} } as never;
  await expect(validateConfiguration(configuration, quiet)).resolves.toBeUndefined();
  await expect(validateConfiguration({ ...configuration, npmRebuilt: false } as never, quiet)).rejects.toThrow();
});
