/** Places on the wall. The cursor is where the keys act; a range runs from the anchor to it. */
export interface Selection {
  cursor: number;
  anchor: number;
  places: ReadonlySet<number>;
}

export const NOTHING: Selection = { cursor: -1, anchor: 0, places: new Set() };

export function only(place: number): Selection {
  return { cursor: place, anchor: place, places: new Set([place]) };
}

export function extendedTo({ anchor }: Selection, place: number): Selection {
  const first = Math.min(anchor, place);
  return {
    cursor: place,
    anchor,
    places: new Set(Array.from({ length: Math.abs(place - anchor) + 1 }, (_, at) => first + at)),
  };
}

export function toggled({ places }: Selection, place: number): Selection {
  const changed = new Set(places);
  if (!changed.delete(place)) changed.add(place);
  return { cursor: place, anchor: place, places: changed };
}

/** The place after the last selected one, so that one key after another works down the wall. */
export function advanced({ places }: Selection, total: number): Selection {
  const next = [...places].reduce((last, place) => Math.max(last, place), -1) + 1;
  return next < total ? only(next) : { ...NOTHING, cursor: total - 1 };
}
