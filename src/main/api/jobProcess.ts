import { enableCompileCache } from 'node:module';
import { serveJob } from '../jobs/serveJob.ts';

enableCompileCache();
const { operations } = await import('./operations.ts');
await serveJob(operations);
