// The process that Windows starts as the sorter's service. It loads little, since it has 30 s to answer even at boot.
import { log } from '../../log.ts';
import { runAsService } from './control.ts';
import { keepSorting, STOP_GRACE_MS } from './keepSorting.ts';

const [logFile, ...sorter] = process.argv.slice(2);
await runAsService((stop) => keepSorting(sorter, logFile, stop), STOP_GRACE_MS).catch((error) => {
  log('The sorter’s service failed:', error);
  throw error;
});
