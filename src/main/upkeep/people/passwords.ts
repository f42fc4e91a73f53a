import { z } from 'zod';
import { FieldError } from '../../../shared/errors.ts';
import type { Workspace } from '../../workspace/workspace.ts';

const SHORTEST = 8;
/** Wrong tries, and the seconds for which they count and then bar further tries. */
const TRIES = { points: 5, duration: 300, blockDuration: 300 };

/** Normalised, because a Chinese input method may be left typing wide letters. */
export const typedPasswordSchema = z.string().normalize('NFKC').max(200);
export const newPasswordSchema = typedPasswordSchema.min(SHORTEST);

/** Argon2id at the library's costs, which are those that OWASP recommends: 19 MiB and two passes. */
export const hashPassword = async (password: string): Promise<string> =>
  (await import('@node-rs/argon2')).hash(password);

function passwordHashOf(workspace: Workspace, operatorId: number | undefined): string | undefined {
  return workspace.get<{ hash: string }>('SELECT hash FROM passwords WHERE operator_id = ?', operatorId ?? null)?.hash;
}

/** Ends the person's sign-ins. Without a hash they can no longer sign in. */
export function replacePassword(workspace: Workspace, operatorId: number, hash?: string): void {
  workspace.run('DELETE FROM passwords WHERE operator_id = ?', operatorId);
  if (hash) workspace.insert('passwords', { operatorId, hash });
}

let tries: import('rate-limiter-flexible').RateLimiterMemory | undefined;

interface Attempt {
  /** Whose tries are counted together. Never a name alone, or anyone could bar its owner. */
  key: string;
  password: string;
  field: string;
}

/** Throws unless the password is the person's. It takes as long, and says the same, if there is no such person. */
export async function checkPassword(
  workspace: Workspace,
  operatorId: number | undefined,
  { key, password, field }: Attempt,
): Promise<void> {
  const [{ verify }, limiters] = await Promise.all([import('@node-rs/argon2'), import('rate-limiter-flexible')]);
  const hash = passwordHashOf(workspace, operatorId);
  // With the hash, so that a new password works at once.
  const counted = `${key} ${hash}`;
  tries ??= new limiters.RateLimiterMemory(TRIES);
  await tries.consume(counted).catch(({ msBeforeNext }) => {
    const left = Math.ceil(msBeforeNext / 1000);
    throw new FieldError(field, `Too many wrong tries. Wait ${left} seconds.`, `错误次数过多。请等待 ${left} 秒。`);
  });
  const isRight = hash ? await verify(hash, password) : await hashPassword(password).then(() => false);
  if (isRight) await tries.delete(counted);
  // It may have been replaced meanwhile.
  if (isRight && hash === passwordHashOf(workspace, operatorId)) return;
  throw new FieldError(field, 'The name or the password is wrong.', '姓名或密码不正确。');
}
