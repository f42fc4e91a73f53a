import type { Role } from './session.ts';

const ADMITTED = {
  anyone: ['taster', 'technician', 'engineer'],
  staff: ['technician', 'engineer'],
  engineer: ['engineer'],
} satisfies Record<string, Role[]>;

/**
 * Who may run an operation. `staff` are technicians and engineers. `at host` keeps it to the computer that holds the
 * workspace: it reaches that computer's folders or devices.
 */
export type Access = keyof typeof ADMITTED | `${keyof typeof ADMITTED} at host`;
