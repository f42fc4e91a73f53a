import { readFile } from 'node:fs/promises';
import { resolve } from 'node:path';
import { decodePicture } from '../../vision/decode.ts';
import { watchFolder } from './arrivingFiles.ts';
import { type CameraDriver, now } from './camera.ts';
import { checkSettings } from './settings.ts';

/** Pictures that a vendor's software or a tethered camera saves. */
export const folderDriver: CameraDriver = {
  async open(address, { existing, patienceMs }) {
    const name = resolve(address);
    const files = await watchFolder(name, {
      existing,
      patienceMs,
      accepts: (file) => /\.(png|jpe?g|bmp|tiff?|webp)$/i.test(file),
      read: async (path) => decodePicture(await readFile(path)),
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
        return { raw: { format: 'RGB8', ...content }, time: now(), sequence: sequence++, file: path };
      },
      close: files.close,
    };
  },
};
