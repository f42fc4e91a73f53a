/** From glibc's malloc.h, and its own starting value. */
const M_MMAP_THRESHOLD = -3;
const LARGE_BYTES = 128 * 1024;

/**
 * Has freed frames go back to the system. After the first one, glibc would raise this threshold and keep them in
 * the heap of whichever thread took them, so that a long run grows with every thread that a new model brings.
 */
export async function returnFreedFrames(): Promise<void> {
  if (process.platform !== 'linux') return;
  const { default: koffi } = await import('koffi');
  try {
    koffi.load('libc.so.6').func('int mallopt(int, int)')(M_MMAP_THRESHOLD, LARGE_BYTES);
  } catch {
    // Another C library, which has no such habit.
  }
}
