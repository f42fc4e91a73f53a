import '../compileCache.ts';
import { serveJob } from '../jobs/serveJob.ts';

const { operations } = await import('./operations.ts');
await serveJob(operations);
