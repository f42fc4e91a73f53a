import { readFileSync, statSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { LabError } from '../../shared/errors.ts';

const MEGABYTE = 2 ** 20;

/** A file's bytes, refused unread when it is larger than the limit. */
export async function readLimited(path: string, megabytes: number): Promise<Buffer> {
  const { size } = statSync(path);
  if (size > megabytes * MEGABYTE) {
    throw new LabError(
      `The file is larger than the limit of ${megabytes} MB. Split it into several.`,
      `文件超过 ${megabytes} MB 的上限。请拆分为多个文件。`,
    );
  }
  // Handing a small read to another thread takes longer than doing it.
  return size < MEGABYTE ? readFileSync(path) : readFile(path);
}

/** Text saved as UTF-8, as UTF-16 with a byte-order mark, or as GB18030 (which includes GBK). */
export async function decodeText(bytes: Uint8Array): Promise<string> {
  const [{ chardet }, { legacyHookDecode }] = await Promise.all([
    import('jschardet'),
    import('@exodus/bytes/encoding.js'),
  ]);
  // With Western code pages among the candidates, most short GBK files would be taken for one of them.
  const candidates = { includeEncodings: ['utf-8', 'gb18030'], noMatchEncoding: 'gb18030', maxBytes: bytes.length + 1 };
  const content = legacyHookDecode(bytes, chardet.detect(bytes, candidates).encoding ?? undefined);
  if (content.includes('\ufffd') || content.includes('\0')) {
    throw new LabError(
      'The file is not text in a known encoding. Save it as UTF-8 (in Excel, "CSV UTF-8").',
      '无法识别文件的文字编码。请另存为 UTF-8（在 Excel 中选“CSV UTF-8”）。',
    );
  }
  return content;
}

export async function readText(path: string, megabytes: number): Promise<string> {
  return decodeText(await readLimited(path, megabytes));
}
