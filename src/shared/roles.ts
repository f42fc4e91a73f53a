export const ROLES = ['technician', 'taster', 'engineer'] as const;
export type Role = (typeof ROLES)[number];
