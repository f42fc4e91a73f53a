/** As many columns of cards as fit: two on A4. */
export const CARDS = {
  display: 'grid',
  gridTemplateColumns: 'repeat(auto-fill, minmax(max(335px, 24%), 1fr))',
  gridAutoFlow: 'dense',
  gap: 1.5,
};

/** A card across all columns. */
export const WIDE = { gridColumn: '1 / -1' };
