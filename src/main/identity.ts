import { X509Certificate } from 'node:crypto';
import { existsSync } from 'node:fs';
import { mkdir, readFile } from 'node:fs/promises';
import { hostname } from 'node:os';
import { join } from 'node:path';
import { LabError } from '../shared/errors.ts';
import { durableWrite } from './durableWrite.ts';
import { newSecret } from './secret.ts';

/** The certificate by which a sorter or a shared workstation proves itself, and a secret of its own. */
export interface Identity {
  key: string;
  cert: string;
  fingerprint: string;
  token: string;
  tokenFile: string;
}

const SHORTEST_TOKEN = 16;
const OWNER_ONLY = 0o600;

async function makeCertificate(keyFile: string, certFile: string, name: string): Promise<void> {
  const { generate } = await import('selfsigned');
  const altNames = [
    { type: 2 as const, value: hostname() },
    { type: 2 as const, value: 'localhost' },
    { type: 7 as const, ip: '127.0.0.1' },
  ];
  const made = await generate([{ name: 'commonName', value: name }], {
    keyType: 'ec',
    algorithm: 'sha256',
    // It is pinned, and a line PC's clock is often wrong, so dates protect nothing here.
    notBeforeDate: new Date('2000-01-01'),
    notAfterDate: new Date('2099-12-31'),
    extensions: [{ name: 'subjectAltName', altNames }],
  });
  await durableWrite(keyFile, made.private, OWNER_ONLY);
  await durableWrite(certFile, made.cert);
}

/** Made at the first start, and the same ever after. */
export async function loadIdentity(folder: string, commonName = 'LeafLab sorter'): Promise<Identity> {
  const [keyFile, certFile, tokenFile] = ['key.pem', 'certificate.pem', 'token'].map((name) => join(folder, name));
  await mkdir(folder, { recursive: true, mode: 0o700 });
  if (!existsSync(certFile)) await makeCertificate(keyFile, certFile, commonName);
  if (!existsSync(tokenFile)) await durableWrite(tokenFile, `${newSecret()}\n`, OWNER_ONLY);
  const [key, cert, token] = await Promise.all([keyFile, certFile, tokenFile].map((file) => readFile(file, 'utf8')));
  if (token.trim().length < SHORTEST_TOKEN) {
    throw new LabError(
      `The token in ${tokenFile} is under ${SHORTEST_TOKEN} characters. Delete the file to get a new one.`,
      `${tokenFile} 中的令牌不足 ${SHORTEST_TOKEN} 个字符。删除该文件即可重新生成。`,
    );
  }
  return { key, cert, token: token.trim(), tokenFile, fingerprint: new X509Certificate(cert).fingerprint256 };
}
