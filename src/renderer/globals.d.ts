/// <reference types="vite/client" />

interface Window {
  desktop?: import('../shared/desktop.ts').Desktop;
}
