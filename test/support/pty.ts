import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { vi } from 'vitest';
import { scratchFolder } from './scratch.ts';

/** Two serial ports joined by socat, as by a null-modem cable. */
export async function ptyPair(folder = scratchFolder()) {
  const [near, far] = [join(folder, 'near'), join(folder, 'far')];
  const socat = spawn('socat', [`pty,rawer,link=${near}`, `pty,rawer,link=${far}`], { stdio: 'inherit' });
  const ended = once(socat, 'close');
  await vi.waitUntil(() => existsSync(near) && existsSync(far), { timeout: 60_000, interval: 10 });
  return {
    near,
    far,
    async unplug() {
      socat.kill();
      await ended;
    },
  };
}
