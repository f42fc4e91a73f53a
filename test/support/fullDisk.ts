// Preloaded with --import. While the file named by FULL_DISK exists, every picture's write stops half way with ENOSPC.
import { existsSync, promises } from 'node:fs';
import { syncBuiltinESMExports } from 'node:module';

const { writeFile } = promises;
promises.writeFile = async (path, data, options) => {
  if (!existsSync(String(process.env.FULL_DISK))) return writeFile(path, data, options);
  await writeFile(path, 'half a picture');
  throw Object.assign(new Error('no space left on device'), { code: 'ENOSPC' });
};
syncBuiltinESMExports();
