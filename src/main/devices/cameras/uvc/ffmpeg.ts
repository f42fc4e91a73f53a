import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { text } from 'node:stream/consumers';
import { LabError } from '../../../../shared/errors.ts';
import type { ListedCamera } from '../camera.ts';

export const ffmpegProgram = (): string => process.env.LEAFLAB_FFMPEG ?? 'ffmpeg';

/** ffmpeg's reader of this system's cameras. */
export const SYSTEM_INPUT = { win32: 'dshow', darwin: 'avfoundation' }[process.platform as string] ?? 'v4l2';

export function noFfmpeg(cause: unknown): never {
  throw new LabError(
    'USB cameras need ffmpeg. Install it (apt install ffmpeg, winget install ffmpeg, brew install ffmpeg), or set LEAFLAB_FFMPEG to its file.',
    'USB 相机需要 ffmpeg。请安装（apt install ffmpeg、winget install ffmpeg 或 brew install ffmpeg），或将 LEAFLAB_FFMPEG 设为其路径。',
    { cause },
  );
}

/** Reads the lines of `-sources`, or AVFoundation's of `-list_devices`, and leaves out microphones and screens. */
export function camerasIn(listing: string): ListedCamera[] {
  const [video] = listing.split('AVFoundation audio devices');
  const sources = video.matchAll(/^[ *] (\S+) \[(.+)\](?: \((?:video.*|none)\))?\s*$/gm);
  const numbered = video.matchAll(/^\[AVFoundation.*\] \[\d+\] ((?!Capture screen)(.+))$/gm);
  return [...sources, ...numbered].map(([, device, name]) => ({ id: `uvc:${device}`, name }));
}

export async function listUvc(): Promise<ListedCamera[]> {
  const asking =
    SYSTEM_INPUT === 'avfoundation'
      ? ['-f', SYSTEM_INPUT, '-list_devices', 'true', '-i', '']
      : ['-sources', SYSTEM_INPUT];
  const child = spawn(ffmpegProgram(), ['-hide_banner', ...asking], { timeout: 20_000, windowsHide: true });
  await once(child, 'spawn').catch(noFfmpeg);
  return camerasIn((await Promise.all([text(child.stdout), text(child.stderr)])).join('\n'));
}
