import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { text } from 'node:stream/consumers';
import { LabError } from '../../../../shared/errors.ts';
import { shippedFile } from '../../../installation.ts';
import type { ListedCamera } from '../camera.ts';

/** The Windows installer's own, and Homebrew's, which a program started from the Finder does not have on its path. */
const OFF_THE_PATH =
  process.platform === 'darwin'
    ? ['/opt/homebrew/bin/ffmpeg', '/usr/local/bin/ffmpeg']
    : [shippedFile('runtime/ffmpeg.exe')];

export const ffmpegProgram = (): string =>
  process.env.LEAFLAB_FFMPEG ?? OFF_THE_PATH.find((path) => existsSync(path)) ?? 'ffmpeg';

/** ffmpeg's reader of this system's cameras. */
export const SYSTEM_INPUT = { win32: 'dshow', darwin: 'avfoundation' }[process.platform as string] ?? 'v4l2';

/** How one of ffmpeg's readers is told a camera and its `size`, `fps` and `format`. Each has its own words. */
export function inputFor(reader: string, device: string, options: URLSearchParams): string[] {
  const [size, fps, format] = ['size', 'fps', 'format'].map((name) => options.get(name));
  const compressed = format === 'mjpeg' || format === 'h264';
  const own = {
    dshow: { [compressed ? 'vcodec' : 'pixel_format']: format },
    // ffmpeg's defaults, 29.97 frames a second and yuv420p, suit hardly any camera. macOS decompresses by itself.
    avfoundation: { framerate: fps ?? '30', pixel_format: format && !compressed ? format : 'uyvy422' },
  }[reader] ?? { input_format: format };
  const flags = {
    f: reader,
    video_size: size,
    framerate: fps,
    ...own,
    i: reader === 'dshow' ? `video=${device}` : device,
  };
  return Object.entries(flags).flatMap(([name, value]) => (value === null ? [] : [`-${name}`, value]));
}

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
