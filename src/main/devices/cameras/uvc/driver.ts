import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { LabError } from '../../../../shared/errors.ts';
import { splitAddress } from '../address.ts';
import { type CameraDriver, now, PATIENCE_MS } from '../camera.ts';
import { cameraClosed, checkSettings } from '../faults.ts';
import { NO_CONTROLS, openControls } from './controls.ts';
import { ffmpegProgram, noFfmpeg, SYSTEM_INPUT } from './ffmpeg.ts';
import { LatestFrame } from './latestFrame.ts';
import { ppmReader } from './ppmStream.ts';

/** A frame passes through the camera's, the system's and ffmpeg's buffers, and carries no time of its own. */
const LATENCY_MS = 200;

function inputFor(device: string, options: URLSearchParams): string[] {
  if (device === 'test') return ['-re', '-f', 'lavfi', '-i', 'testsrc2=size=640x480:rate=15'];
  const flags = {
    size: '-video_size',
    fps: '-framerate',
    format: SYSTEM_INPUT === 'dshow' ? '-vcodec' : '-input_format',
  };
  const chosen = Object.entries(flags).flatMap(([name, flag]) =>
    options.getAll(name).flatMap((value) => [flag, value]),
  );
  return ['-f', SYSTEM_INPUT, ...chosen, '-i', SYSTEM_INPUT === 'dshow' ? `video=${device}` : device];
}

function stopped(device: string, log: string): LabError {
  const reason = log.trim().split('\n').at(-1) || 'ffmpeg';
  return new LabError(
    `The USB camera ${device} has stopped (${reason}). Plug it in, and close other programs that use it.`,
    `USB 相机 ${device} 已停止（${reason}）。请重新插好，并关闭占用它的其他程序。`,
  );
}

/** Ordinary USB cameras and microscopes, through ffmpeg. `uvc:test` is ffmpeg's own test picture. */
export const uvcDriver: CameraDriver = {
  async open(address, { patienceMs = PATIENCE_MS }) {
    const { device, options } = splitAddress(address);
    const simulated = device === 'test';
    const { apply, ...ranges } = SYSTEM_INPUT === 'v4l2' && !simulated ? await openControls(device) : NO_CONTROLS;
    const facts = { ...ranges, id: `uvc:${address}`, name: `USB ${device}`, simulated, live: true, linear: false };
    const output = ['-vsync', 'passthrough', '-pix_fmt', 'rgb24', '-c:v', 'ppm', '-f', 'image2pipe', '-'];
    const quiet = ['-nostdin', '-loglevel', 'error'];
    const ffmpeg = spawn(ffmpegProgram(), [...quiet, ...inputFor(device, options), ...output], { windowsHide: true });
    await once(ffmpeg, 'spawn').catch(noFfmpeg);

    const latest = new LatestFrame(facts.name, patienceMs);
    let [sequence, appliedAt, exposureMs, log] = [0, -Infinity, 0, ''];
    ffmpeg.stdout.on(
      'data',
      ppmReader((raw) => latest.put({ raw, sequence: sequence++, time: now() })),
    );
    ffmpeg.stderr.on('data', (words) => {
      log = (log + words).slice(-1000);
    });
    const ended = once(ffmpeg, 'close').then(() => latest.fail(stopped(device, log)));
    return {
      facts,
      async apply(settings) {
        checkSettings(facts, settings);
        const applied = await apply(settings);
        [appliedAt, exposureMs] = [now(), applied.exposureMs ?? 0];
        return applied;
      },
      next: ({ after = -Infinity, signal } = {}) =>
        latest.take(Math.max(after, appliedAt) + exposureMs + LATENCY_MS, signal),
      async close() {
        latest.fail(cameraClosed(facts.name));
        ffmpeg.kill('SIGKILL');
        await ended;
      },
    };
  },
};
