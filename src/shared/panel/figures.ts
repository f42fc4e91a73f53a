export const SIGNIFICANT = 0.05;

/** A dash stands for a figure that the data cannot give. */
export function fixed(value: number | null | undefined, digits = 2): string {
  return value === null || value === undefined ? '–' : value.toFixed(digits).replace(/^-(?=[0.]+$)/, '');
}

export function pValue(p: number | null | undefined): string {
  return (p ?? 1) < 0.001 ? '<0.001' : fixed(p, 3);
}

export function isSignificant(p: number | null | undefined): boolean {
  return (p ?? 1) < SIGNIFICANT;
}
