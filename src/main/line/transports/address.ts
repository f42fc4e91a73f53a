import { resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { FieldError, type LabError } from '../../../shared/errors.ts';
import { samePath } from '../../paths.ts';
import { userPathSchema } from '../../workspace/userPath.ts';

export const DEFAULT_PORTS = { sftp: 22, ftp: 21, ftps: 21, https: 7443 };

export type TransportName = 'folder' | keyof typeof DEFAULT_PORTS;

/** Where a sorter keeps its models. */
export interface Address {
  transport: TransportName;
  /** The whole address, without any password: safe to store and to show. */
  location: string;
  host: string;
  port: number;
  user: string;
  path: string;
}

export function isUrl(target: string): boolean {
  return /^[a-z][a-z\d+.-]+:\/\//i.test(target);
}

export const sameLocation = (one: string, other: string): boolean =>
  isUrl(one) ? one === other : samePath(one, other);

function unreadable(): LabError {
  // What was typed is not repeated, because it may hold a password.
  return new FieldError(
    'address',
    'The address is neither a folder nor of the form sftp://user@host/path, ftps://user@host/path, ftp://user@host/path or https://host:7443.',
    '该地址既不是文件夹，也不符合 sftp://用户@主机/路径、ftps://用户@主机/路径、ftp://用户@主机/路径 或 https://主机:7443 的格式。',
  );
}

function folderAddress(folder: string): Address {
  const path = resolve(userPathSchema.parse(folder));
  return { transport: 'folder', location: path, host: '', port: 0, user: '', path };
}

function parseUrl(url: URL, statedPort: string | undefined): { address: Address; password?: string } {
  const transport = url.protocol.slice(0, -1);
  if (transport === 'file') return { address: folderAddress(fileURLToPath(url)) };
  if (!Object.hasOwn(DEFAULT_PORTS, transport) || !url.hostname) throw unreadable();
  const name = transport as keyof typeof DEFAULT_PORTS;
  const port = Number(url.port || statedPort || DEFAULT_PORTS[name]);
  const [user, password, path] = [url.username, url.password, url.pathname.replace(/\/+$/, '')].map(decodeURIComponent);
  const location = `${name}://${url.username && `${url.username}@`}${url.hostname}:${port}${url.pathname.replace(/\/+$/, '')}`;
  const host = url.hostname.replace(/^\[|\]$/g, '');
  return { address: { transport: name, location, host, port, user, path }, password: password || undefined };
}

/** Reads a folder's path or a URL. A password in the URL is handed back apart, so that it is never stored with it. */
export function parseAddress(target: string): { address: Address; password?: string } {
  if (target.trim() === '') throw unreadable();
  if (!isUrl(target)) return { address: folderAddress(target) };
  try {
    // URL drops a port that is its scheme's usual one, and 443 is not a runtime's.
    return parseUrl(new URL(target), target.match(/^[^/]+\/\/[^/]*:(\d+)(\/|$)/)?.[1]);
  } catch {
    throw unreadable();
  }
}
