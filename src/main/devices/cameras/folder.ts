import { readFile } from 'node:fs/promises';
import { resolve } from 'node:path';
import { PICTURE_EXTENSIONS } from '../../../shared/formats.ts';
import { decodePicture } from '../../vision/decode.ts';
import { watchFolder } from './arrivingFiles.ts';
import { type CameraDriver, now, PATIENCE_MS } from './camera.ts';
import { checkSettings } from './faults.ts';

/** Pictures that a vendor's software or a tethered camera saves. */
export const folderDriver: CameraDriver = {
  async open(address, { existing, patienceMs = PATIENCE_MS }) {
    const name = resolve(address);
    const files = await watchFolder(name, {
      existing,
      patienceMs,
      accepts: (file) => PICTURE_EXTENSIONS.some((extension) => file.toLowerCase().endsWith(`.${extension}`)),
      async read(path) {
        const fileBytes = await readFile(path);
        return { raw: { format: 'RGB8' as const, ...(await decodePicture(fileBytes)) }, fileBytes };
      },
    });
    const facts = {
      id: `folder:${name}`,
      name,
      simulated: false,
      live: false,
      linear: false,
      exposure: null,
      gain: null,
    };
    let sequence = 0;
    return {
      facts,
      async apply(settings) {
        checkSettings(facts, settings);
        return settings;
      },
      async next({ signal } = {}) {
        const { path, content } = await files.next(signal);
        return { ...content, time: now(), sequence: sequence++, file: path };
      },
      close: files.close,
    };
  },
};
