// Installs LeafLab outside the checkout by the README's line, from a tarball and from git, and runs each copy.
import './build.ts';
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { serve } from '../test/support/leaflab.ts';

const scratch = mkdtempSync(join(tmpdir(), 'leaflab-install-'));
// npm hands its settings to scripts as variables, and a user's shell has none of this checkout's.
const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !name.startsWith('npm_')));

function run(cwd: string, program: string, ...args: string[]): string {
  const variables = { ...env, ONNXRUNTIME_NODE_INSTALL: 'skip' };
  return execFileSync(program, args, { cwd, env: variables, encoding: 'utf8', stdio: ['ignore', 'pipe', 2] }).trim();
}

try {
  const tarball = join(scratch, run('.', 'npm', 'pack', '--silent', '--pack-destination', scratch));
  for (const [name, source] of Object.entries({ tarball, git: `git+${pathToFileURL('.')}` })) {
    const prefix = join(scratch, name);
    const [leaflab, workspace] = [join(prefix, 'bin', 'leaflab'), join(prefix, 'workspace')];
    run(scratch, 'npm', 'install', '--global', '--install-links', '--prefix', prefix, source);
    run(scratch, leaflab, 'demo', '-w', workspace);

    const engine = await serve(workspace, [leaflab]);
    const [page, projects] = [await engine.request('/'), await engine.call('projects.list')];
    assert.match(await page.text(), /<title>LeafLab/);
    assert.equal(projects.length, 1);
    await engine.stop();
    console.log(`${name}: installed, and demo and serve ran`);
  }
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
