import { Alert } from '@mui/material';
import { createRoot } from 'react-dom/client';
import type { Sheet } from '../../../shared/panel/sheet.ts';
import { Appearance } from '../../components/Appearance.tsx';
import { openOutbox } from './outbox.ts';
import { ScoringSheet } from './ScoringSheet.tsx';

// The entry of a taster's phone. Its addresses are relative to the taster's link, and it knows nothing of the API.

const RETRY_MS = 3000;

const root = createRoot(document.getElementById('root') as HTMLElement);
const outbox = openOutbox(location.pathname, (entry, signal) =>
  fetch('entry', { method: 'POST', body: JSON.stringify(entry), signal }),
);

async function show(): Promise<void> {
  const response = await fetch('sheet');
  // The listener's own page says that the link has ended.
  if (response.status === 404) return location.reload();
  if (!response.ok) throw new Error(response.statusText);
  const sheet: Sheet = await response.json();
  root.render(
    <Appearance language={sheet.language}>
      <ScoringSheet sheet={sheet} outbox={outbox} />
    </Appearance>,
  );
}

function start(): void {
  show().catch(() => {
    root.render(<Alert severity="warning">Waiting for the workstation… 正在连接工作站……</Alert>);
    setTimeout(start, RETRY_MS);
  });
}

start();
