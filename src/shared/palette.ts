/** Okabe and Ito's colours, then Paul Tol's muted set: both stay distinct under the common colour blindnesses. */
const PALETTE = [
  ...['#009e73', '#e69f00', '#56b4e9', '#cc79a7', '#f0e442', '#0072b2', '#d55e00'],
  ...['#882255', '#44aa99', '#999933', '#332288', '#cc6677', '#117733', '#ddcc77', '#aa4499', '#88ccee'],
];

export function paletteColour(index: number): string {
  return PALETTE[index % PALETTE.length];
}
