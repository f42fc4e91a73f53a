import { app } from 'electron';
import { runShell } from './desktop/shell.ts';

// Awaiting readiness at the top level of an ES module hangs (electron/electron#40719).
if (app.requestSingleInstanceLock()) void app.whenReady().then(runShell);
else app.quit();
