/** Cards that fill each row: two on A4, and three at most. */
export const CARDS = { display: 'flex', flexWrap: 'wrap', gap: 1.5, '& > *': { flex: '1 1 max(335px, 30%)' } };

/** A card with a row to itself. */
export const WIDE = { '&&': { flexBasis: '100%' } };
