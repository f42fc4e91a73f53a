import { parentPort, workerData } from 'node:worker_threads';
import { outcomeOf } from '../../shared/outcome.ts';
import { momentsOfShare } from './share.ts';

parentPort?.postMessage(await outcomeOf(momentsOfShare(workerData)));
