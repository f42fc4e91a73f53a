import { app } from 'electron';
import { runShell, workspaceArgument } from './desktop/shell.ts';

// Chromium reorders a second instance's arguments, so it hands over its workspace by itself.
const isFirst = app.requestSingleInstanceLock({ workspace: workspaceArgument() });
// Awaiting readiness at the top level of an ES module hangs (electron/electron#40719).
if (isFirst) void app.whenReady().then(runShell);
else app.quit();
