import { type Text, text } from './text.ts';

/** The headers in which a window says which it is and, where nobody signs in, who is working in it. */
export const WINDOW_HEADER = 'LeafLab-Window';
export const OPERATOR_HEADER = 'LeafLab-Operator';

export const ROLES = ['technician', 'taster', 'engineer'] as const;
export type Role = (typeof ROLES)[number];

export const ROLE_NAMES: Record<Role, Text> = {
  technician: text('Technician', '技术员'),
  taster: text('Taster', '审评员'),
  engineer: text('Engineer', '工程师'),
};

/** Where the lab reaches a shared workspace, unless another place is chosen. */
export const EVERY_NETWORK = '0.0.0.0';
export const LAB_PORT = 8443;
