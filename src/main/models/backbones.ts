import { existsSync, readdirSync, rmSync, statSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { LabError } from '../../shared/errors.ts';
import { durableWrite } from '../durableWrite.ts';
import { hashOf } from '../hash.ts';
import { userFolders } from '../installation.ts';
import { ARCHITECTURES, type Backbone } from '../learn/backbones/backbone.ts';
import { type Parameters, readSafetensors } from '../learn/backbones/safetensors.ts';
import { type NetworkFamily, PUBLISHED } from './publishedBackbones.ts';

export type StoredNetwork = Backbone<NetworkFamily>;
type Identity = Pick<StoredNetwork, 'architecture' | 'sha256'>;

const FILE_NAME = new RegExp(`^(${Object.keys(ARCHITECTURES).join('|')}|sam2)-([0-9a-f]{64})\\.safetensors$`);

/** The user's, so every workspace finds the same backbones. */
const folder = (): string => process.env.LEAFLAB_BACKBONES || join(userFolders.cache, 'backbones');

export const fileOf = ({ architecture, sha256 }: Identity): string =>
  join(folder(), `${architecture}-${sha256}.safetensors`);

async function load(identity: Identity, name: string): Promise<Parameters> {
  const bytes = await readFile(fileOf(identity));
  if (hashOf(bytes) === identity.sha256) return readSafetensors(bytes);
  throw new LabError(
    `The stored weights of ${name} are damaged. Run "leaflab backbone remove ${name}", then fetch them again.`,
    `已保存的 ${name} 权重已损坏。请运行“leaflab backbone remove ${name}”后重新下载。`,
  );
}

function networkOf(identity: Identity): StoredNetwork {
  const { architecture, sha256 } = identity;
  const name = PUBLISHED.find((entry) => entry.sha256 === sha256)?.name ?? `${architecture}-${sha256.slice(0, 8)}`;
  return { name, architecture, sha256, bytes: statSync(fileOf(identity)).size, load: () => load(identity, name) };
}

/** Those that a user brought come first, then the published ones, the best first. */
export function storedNetworks(): StoredNetwork[] {
  const files = existsSync(folder()) ? readdirSync(folder()).sort() : [];
  const rank = ({ sha256 }: StoredNetwork): number => PUBLISHED.findIndex((entry) => entry.sha256 === sha256);
  return files
    .flatMap((file) => {
      const [, architecture, sha256] = FILE_NAME.exec(file) ?? [];
      return sha256 ? networkOf({ architecture: architecture as NetworkFamily, sha256 }) : [];
    })
    .sort((a, b) => rank(a) - rank(b));
}

export function storedBackbones(): Backbone[] {
  return storedNetworks().filter((network): network is Backbone => network.architecture !== 'sam2');
}

export function storedSam(): StoredNetwork | undefined {
  return storedNetworks().find(({ architecture }) => architecture === 'sam2');
}

export function requireSam(): StoredNetwork {
  const sam = storedSam();
  if (sam) return sam;
  throw new LabError(
    'This needs the outlining model. Fetch it on the Label screen, or run "leaflab backbone fetch sam2.1-hiera-tiny".',
    '此操作需要轮廓模型。请在“标注”页下载，或运行“leaflab backbone fetch sam2.1-hiera-tiny”。',
  );
}

export async function storeBackbone(architecture: NetworkFamily, bytes: Uint8Array): Promise<StoredNetwork> {
  const identity = { architecture, sha256: hashOf(bytes) };
  await durableWrite(fileOf(identity), bytes);
  return networkOf(identity);
}

/** Models that were trained on it hold their own copy. */
export function removeBackbone(name: string): void {
  const backbone = storedNetworks().find((stored) => stored.name === name);
  if (!backbone) {
    throw new LabError(
      `No backbone called "${name}" is stored. "leaflab backbone list" names those that are.`,
      `没有名为“${name}”的已保存预训练网络。可用“leaflab backbone list”查看。`,
    );
  }
  rmSync(fileOf(backbone));
}
