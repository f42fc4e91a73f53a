import type { Role } from './session.ts';
import { type Text, text } from './text.ts';

const ADMITTED = {
  anyone: ['taster', 'technician', 'engineer'],
  staff: ['technician', 'engineer'],
  engineer: ['engineer'],
} satisfies Record<string, Role[]>;
type Group = keyof typeof ADMITTED;

/**
 * Who may run an operation. `staff` are technicians and engineers. `at host` keeps it to the computer that holds the
 * workspace: it reaches that computer's folders or devices.
 */
export type Access = Group | `${Group} at host`;

export interface Person {
  id: number;
  name: string;
  role: Role;
}

/** Who a request comes from, by the listener that took it and the sign-in that it showed. */
export interface Visitor {
  atHost: boolean;
  /** False only at the host of a workspace without passwords, where a role limits nothing. */
  signsIn: boolean;
  person?: Person;
}

export const isSignedOut = ({ signsIn, person }: Visitor): boolean => signsIn && !person;

/** Why the visitor may not, or nothing if they may. */
export function refusalOf(access: Access, visitor: Visitor): Text | undefined {
  const [group, place] = access.split(' at ') as [Group, 'host'?];
  const role = visitor.person?.role;
  if (isSignedOut(visitor)) return text('Sign in first.', '请先登录。');
  if (role && !ADMITTED[group].some((admitted) => admitted === role)) {
    return group === 'engineer'
      ? text('Only an engineer may do this.', '此操作仅限工程师。')
      : text('A taster’s sign-in is for scoring only.', '审评员账号只能用于评分。');
  }
  if (!place || visitor.atHost) return undefined;
  return text(
    'This can be done only at the computer that holds the workspace.',
    '此操作只能在存放工作区的主机上进行。',
  );
}
