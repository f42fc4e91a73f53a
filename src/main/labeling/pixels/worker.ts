import { workerData } from 'piscina';
import { serveTasks } from '../../thread.ts';
import { pixelTasks } from './tasks.ts';

export default serveTasks(pixelTasks(workerData));
