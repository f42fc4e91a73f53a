import { basename, posix } from 'node:path';
import { nameKey } from '../../../shared/names.ts';
import type { ImportSource } from '../importing/source.ts';
import { UNLABELLED } from './writing.ts';

const SUBSET = 'train(ing)?|val(id(ation)?)?|eval(uation)?|test(ing)?';
/** Folders that arrange a set without naming a class. */
const ARRANGING = new RegExp(`^(${SUBSET}|images?|imgs?|photos?|pictures|dcim|训练集|验证集|测试集|图片)$`, 'i');
/** Also `seg_train`, `train2017` and `Training set`. */
const NAMES_SUBSET = new RegExp(`(?<![a-z])(${SUBSET})(set|data)?(?![a-z])|训练|验证|测试`, 'i');
/** When or in which lot pictures were taken: `day1`, `Batch 3`, `2026-05-03`, `5月3日`, `第2天`. */
const OCCASION =
  /^(day|week|lot|batch|session|shift|批次?)[ _-]*\d+$|^(20\d\d\D?\d\d?\D?\d|\d\d?月\d|第.{1,3}[天批周])/i;
/** Of those, the ones that are hardly ever classes. Days of withering can be. */
const LOT_OR_DATE = /^(lot|batch|批次?)[ _-]*\d+$|^20\d\d\D?\d\d?\D?\d/i;
/** Words that any folder of pictures may have in its name. */
const NAMES_PICTURES = new RegExp(
  `(?<![a-z])(${[
    'image|img|photo|pic|picture|capture|frame|scan|shot|cube|tray|pile|sample|piece|particle|camera|cam',
    'data|dataset|set|file|folder|input|in|inbox|incoming|out|import|export|source|src|raw|new|more|all|mixed|unsorted|unlabell?ed',
    'desktop|download|document|scratch|lot|batch|delivery|deliverie|shipment|truck|supplier',
  ].join(
    '|',
  )})s?(?![a-z])|^te?mp|\\d{4}|图|照片|相机|采集|扫描|拍摄|样[品本]|数据|托盘|文件夹|桌面|下载|混|[待未][标分检]|批|[来进原]料|[到进来]货|[送抽]检|供应商`,
  'i',
);

interface Folder {
  path: string;
  /** The path's names, below those that were found to be no class. */
  rest: string[];
}

const below = (folders: Folder[]): Folder[] =>
  folders.filter(({ rest }) => rest.length > 1).map(({ path, rest }) => ({ path, rest: rest.slice(1) }));

/** The folders, each with its class first in `rest`. */
function fromClassDown(folders: Folder[], isWholeSet: boolean, chosen: string[] = []): Folder[] {
  const tops = [...Map.groupBy(folders, ({ rest }) => rest[0])];
  const subsets = tops.filter(([name, inside]) => NAMES_SUBSET.test(name) && below(inside).length > 0);
  // Among classes, a folder named "test" is one more.
  if (subsets.length > 1 || tops.every(([name]) => ARRANGING.test(name))) {
    // Archives are often unpacked into a folder of their own name: seg_train/seg_train/.
    return tops.flatMap(([name, inside]) => {
      const deeper = below(inside);
      const doubled = deeper.every(({ rest }) => rest[0] === name);
      return fromClassDown(doubled ? below(deeper) : deeper, isWholeSet && tops.length === 1);
    });
  }
  if (!isWholeSet || !folders.every(({ rest }) => rest.length > 1)) return folders;
  if (tops.length === 1) return fromClassDown(below(folders), true);

  // day1/good and day2/good are one class, but good/day1 and bad/day1 are two.
  const inner = tops.flatMap(([, inside]) => [...new Set(inside.map(({ rest }) => rest[1]))]);
  const areLots = inner.every((name) => /\d/.test(name)) && !tops.some(([name]) => /\d/.test(name));
  const areAlike = tops.every(([name]) => chosen.includes(name)) && new Set(inner).size < inner.length && !areLots;
  const wraps = areAlike || tops.every(([name]) => OCCASION.test(name));
  const within = wraps && !inner.every((name) => OCCASION.test(name)) ? fromClassDown(below(folders), false) : [];
  return within.length > 0 ? within : folders;
}

/** The class of a picture is its topmost folder, below any that wrap the whole set or divide it into subsets. */
export function folderClasses({ pictures, chosen, ownClass }: ImportSource): (picture: string) => string | undefined {
  if (ownClass) return () => ownClass;
  const paths = [...new Set(pictures.values().map((name) => posix.dirname(name)))];
  const folders = paths.filter((path) => path !== '.').map((path) => ({ path, rest: path.split('/') }));
  const labelled = fromClassDown(folders, true, chosen).filter(({ rest }) => rest[0] !== UNLABELLED);
  const classes = new Map(labelled.map(({ path, rest }) => [path, rest[0].trim()]));
  return (picture) => classes.get(posix.dirname(picture));
}

/** The name of a folder that was chosen alone, if it is a class: one that is `known`, or one that could be and has at most lots in it. */
export function ownClass({ root, chosen, pictures }: ImportSource, known: string[]): string | undefined {
  const name = basename(root).trim();
  if (chosen.join() !== '') return undefined;
  const isKnown = (folder: string): boolean => known.some((other) => nameKey(other) === nameKey(folder));
  const inner = pictures.flatMap((picture) => picture.split('/').slice(0, -1));
  if (isKnown(name) && !inner.some(isKnown)) return name;
  const isNoClass =
    name === UNLABELLED || [ARRANGING, NAMES_SUBSET, OCCASION, NAMES_PICTURES].some((form) => form.test(name));
  return isNoClass || !inner.every((folder) => LOT_OR_DATE.test(folder)) ? undefined : name;
}
