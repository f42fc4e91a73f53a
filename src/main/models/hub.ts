import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { userFolders } from '../installation.ts';

const HUB = 'https://huggingface.co';

/** The user's, as backbones are, so that it holds in every workspace and on the command line. */
export const MIRROR_FILE = join(userFolders.config, 'mirror.txt');

/** As given in Settings. Empty for none. */
export const storedMirror = (): string => (existsSync(MIRROR_FILE) ? readFileSync(MIRROR_FILE, 'utf8').trim() : '');

/** Where published weights are fetched from. */
export const hubAddress = (): string => (process.env.HF_ENDPOINT || storedMirror() || HUB).replace(/\/+$/, '');
