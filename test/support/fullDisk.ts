// Preloaded with --import. While the file named by FULL_DISK exists, every picture's write stops half way with ENOSPC.
import fs from 'node:fs';
import { syncBuiltinESMExports } from 'node:module';

const { writeFileSync } = fs;
fs.writeFileSync = (path, data, options) => {
  const isFull = String(path).includes('originals') && fs.existsSync(String(process.env.FULL_DISK));
  if (!isFull) return writeFileSync(path, data, options);
  writeFileSync(path, 'half a picture');
  throw Object.assign(new Error('no space left on device'), { code: 'ENOSPC' });
};
syncBuiltinESMExports();
