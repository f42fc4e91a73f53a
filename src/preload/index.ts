import { contextBridge, ipcRenderer, webUtils } from 'electron';
import { CHOOSE_PATH_CHANNEL, type Desktop } from '../shared/desktop.ts';

const desktop: Desktop = {
  choosePath: (kind, startAt) => ipcRenderer.invoke(CHOOSE_PATH_CHANNEL, kind, startAt),
  pathOf: (file) => webUtils.getPathForFile(file),
};

contextBridge.exposeInMainWorld('desktop', desktop);
