import { existsSync, readFileSync, statSync } from 'node:fs';
import { LabError } from '../../shared/errors.ts';
import type { CubeFiles } from '../cubes/open.ts';
import { remembering, versionOf } from '../cubes/remember.ts';
import { durableCopy } from '../durableWrite.ts';
import { hashOf } from '../hash.ts';
import type { Cube } from '../vision/cube.ts';
import { databaseIn, reading } from '../workspace/databaseFile.ts';
import { CUBE_ROLES, type CubeFileRow } from '../workspace/earlierCubes.ts';
import {
  type Folder,
  faultOfOriginal,
  hashOfFile,
  type NewOriginals,
  type Original,
  originalPath,
  registerOriginal,
} from '../workspace/originals.ts';
import type { Workspace } from '../workspace/workspace.ts';

// A cube's capture is its rendering, and `cube_files` lists the files behind it. Each set of files has a rendering of
// its own, so one hash stands for all of them: twins, cached features and repeated runs need not know of cubes.

/** A cube's stored files, before any row names them. */
export interface NewCube {
  rows: Omit<CubeFileRow, 'picture'>[];
  originals: Original[];
  /** The rendering that these files had, if it has since been lost or altered. */
  lostPicture?: string;
}

const references = remembering<Original>();

/** By a connection of its own, so that any thread can ask. */
function selectFiles({ folder }: Folder, condition: string, hash: string): CubeFileRow[] {
  const sql = `SELECT * FROM cube_files WHERE ${condition}`;
  return reading(databaseIn(folder), (database) => database.prepare<[string], CubeFileRow>(sql).all(hash));
}

/** As `storeOriginal`, without holding the file in memory. */
async function storeFile(workspace: Folder, source: string): Promise<Original> {
  const [version, hash] = [versionOf([source]), await hashOfFile(source)];
  function requireUnchanged(): void {
    if (version === versionOf([source])) return;
    throw new LabError(
      'The file changed while it was read. Import it when it has been written.',
      '文件在读取过程中发生了变化。请待其写入完成后再导入。',
    );
  }
  const path = originalPath(workspace, hash);
  if (!existsSync(path) || (await hashOfFile(path)) !== hash) await durableCopy(path, source, requireUnchanged);
  return { hash, bytes: statSync(path).size };
}

const identityOf = (rows: NewCube['rows']): string =>
  hashOf(String(rows.map(({ role, header, data }) => [role, header, data]).sort()));

/** Cubes that differ only in bands that it does not show must not get the same bytes, so it carries an identifier. */
async function render(cube: Cube, identity: string): Promise<Buffer> {
  const [{ default: sharp }, { renderCube }] = await Promise.all([import('sharp'), import('../vision/renderCube.ts')]);
  const { data, width, height } = await renderCube(cube);
  const description = `<rdf:Description rdf:about="" xmlns:dc="http://purl.org/dc/elements/1.1/" dc:identifier="${identity}"/>`;
  const xmp = `<x:xmpmeta xmlns:x="adobe:ns:meta/"><rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#">${description}</rdf:RDF></x:xmpmeta>`;
  return sharp(data, { raw: { width, height, channels: 3 } })
    .withXmp(xmp)
    .png({ compressionLevel: 1 })
    .toBuffer();
}

/** Stores a cube's data as they are. Its headers and its picture join `originals`. */
export async function storeCube(
  workspace: Folder,
  originals: NewOriginals,
  files: CubeFiles,
  opened: Cube,
): Promise<{ original: Original; cube: NewCube }> {
  const cube: NewCube = { rows: [], originals: [] };
  for (const role of CUBE_ROLES) {
    const pair = files[role];
    if (!pair) continue;
    const store = (): Promise<Original> => storeFile(workspace, pair.data);
    const data = await (role === 'scene' ? store() : references(workspace.folder + versionOf([pair.data]), store));
    const header = originals.add(readFileSync(pair.header));
    cube.originals.push(header, data);
    cube.rows.push({ role, header: header.hash, data: data.hash });
  }
  const identity = identityOf(cube.rows);
  const alike = selectFiles(workspace, 'picture IN (SELECT picture FROM cube_files WHERE data = ?)', cube.rows[0].data);
  const [hash] =
    [...Map.groupBy(alike, ({ picture }) => picture)].find(([, rows]) => identityOf(rows) === identity) ?? [];
  if (hash && !(await faultOfOriginal(workspace, hash)))
    return { cube, original: { hash, bytes: statSync(originalPath(workspace, hash)).size } };
  return { cube: { ...cube, lostPicture: hash }, original: originals.add(await render(opened, identity)) };
}

/** Lists a stored cube's files behind its picture, which takes the place of a lost one. */
export function recordCube(workspace: Workspace, picture: Original, { rows, originals, lostPicture }: NewCube): void {
  for (const original of [picture, ...originals]) registerOriginal(workspace, original);
  for (const { role, header, data } of rows)
    workspace.run('INSERT OR IGNORE INTO cube_files VALUES (?, ?, ?, ?)', picture.hash, role, header, data);
  if (!lostPicture || lostPicture === picture.hash) return;
  workspace.run('UPDATE captures SET hash = ? WHERE hash = ?', picture.hash, lostPicture);
  workspace.run('UPDATE stored_samples SET picture = ? WHERE picture = ?', picture.hash, lostPicture);
  workspace.run('DELETE FROM cube_files WHERE picture = ?', lostPicture);
  workspace.run('DELETE FROM originals WHERE hash = ?', lostPicture);
}

/** The files of the cube that a stored picture shows. */
export function storedCubeFiles(workspace: Folder, picture: string): CubeFiles {
  const pathOf = (hash: string): string => {
    const path = originalPath(workspace, hash);
    if (existsSync(path)) return path;
    throw new LabError(
      `The stored cube file ${path} is missing. Import the cube again, or restore a backup.`,
      `已存储的高光谱文件 ${path} 已丢失。请重新导入或从备份恢复。`,
    );
  };
  const files: Partial<CubeFiles> = {};
  for (const { role, header, data } of selectFiles(workspace, 'picture = ?', picture))
    files[role] = { header: pathOf(header), data: pathOf(data) };
  if (files.scene) return { ...files, scene: files.scene };
  // An earlier format listed the files only in the picture.
  pathOf(picture);
  throw new LabError(
    'This capture is a picture, and a hyperspectral cube is needed.',
    '此处需要高光谱数据，而所选的是普通图片。',
  );
}
