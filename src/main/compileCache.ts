// For entry points. Code that loads after this is kept compiled on disk, which halves the start of a thread.
import { enableCompileCache } from 'node:module';

const { directory } = enableCompileCache();
// Threads and child processes learn of the cache only from the environment.
if (directory) process.env.NODE_COMPILE_CACHE ??= directory;
