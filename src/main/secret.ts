import { randomBytes } from 'node:crypto';

/** 192 random bits that fit a URL, a cookie or a header. */
export function newSecret(): string {
  return randomBytes(24).toString('base64url');
}
