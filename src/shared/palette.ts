/** Okabe and Ito's colours, then Paul Tol's muted set: both stay distinct under the common colour blindnesses. */
const PALETTE = [
  ...['#009e73', '#e69f00', '#56b4e9', '#cc79a7', '#f0e442', '#0072b2', '#d55e00'],
  ...['#882255', '#44aa99', '#999933', '#332288', '#cc6677', '#117733', '#ddcc77', '#aa4499', '#88ccee'],
];

export function paletteColour(index: number): string {
  return PALETTE[index % PALETTE.length];
}

/** The edge for a line of this `#rrggbb` colour. One of the two then shows on any background. */
export function casingOf(colour: string): string {
  const [red, green, blue] = [1, 3, 5].map((at) => Number.parseInt(colour.slice(at, at + 2), 16));
  // Luma by ITU-R BT.601.
  return 0.299 * red + 0.587 * green + 0.114 * blue < 90 ? '#ffffffd0' : '#000000d0';
}
