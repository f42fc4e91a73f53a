// Where models were sent is the host's own knowledge. Other computers are told a name in its place.

import { briefPlace } from '../../shared/line/briefPlace.ts';
import type { Workspace } from '../workspace/workspace.ts';

const inJson = (words: string): string => JSON.stringify(words).slice(1, -1);

/** Of a longer path or word, or of a picture in base64. */
const GOES_ON = { before: /[\w/+.-]$/, after: /^[\w+-]/ };

/** Puts the name of each sorter, or else `briefPlace`, for its folder or address, wherever a JSON text has it. */
export function withoutPlaces(workspace: Workspace, json: string): string {
  const places = workspace.all<{ location: string; name: string | null }>(
    `SELECT location, name FROM (SELECT DISTINCT location FROM deployments UNION SELECT location FROM sorters)
     LEFT JOIN sorters USING (location) ORDER BY length(location) DESC`,
  );
  return places.reduce((shown, { location, name }) => {
    const brief = briefPlace(location);
    if (brief === location) return shown;
    return shown.replaceAll(inJson(location), (found, at: number) =>
      GOES_ON.before.test(shown.charAt(at - 1)) || GOES_ON.after.test(shown.charAt(at + found.length))
        ? found
        : inJson(name ?? brief),
    );
  }, json);
}
