const MAX_SEGMENT_CHARACTERS = 60;
const MAX_SEGMENT_BYTES = 200;

/** File names that every system accepts, that stay inside their folder, and that never collide. */
export class SafeNames {
  readonly #uses = new Map<string, number>();

  /** Stems are unique too, because a picture's annotation file shares its stem. */
  claim(stem: string, extension: string): string {
    const safe = stem.split(/[/\\]/).filter(Boolean).map(safeSegment).join('/') || '_';
    let name = safe;
    for (let uses = this.#uses.get(safe.toLowerCase()) ?? 0; this.#uses.has(name.toLowerCase()); ) {
      this.#uses.set(safe.toLowerCase(), ++uses);
      name = `${safe}-${uses}`;
    }
    this.#uses.set(name.toLowerCase(), 1);
    return name + extension;
  }
}

function safeSegment(segment: string): string {
  const short = Buffer.byteLength(segment) > MAX_SEGMENT_BYTES ? segment.slice(0, MAX_SEGMENT_CHARACTERS) : segment;
  return short
    .toWellFormed()
    .replace(/[<>:"|?*\p{Cc}]|^[. ]|[. ]$/gu, '_')
    .replace(/^(con|prn|aux|nul|com\d|lpt\d)(?=\.|$)/i, '$1_');
}
