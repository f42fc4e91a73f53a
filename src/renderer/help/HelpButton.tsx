import { CircleHelp } from 'lucide-react';
import { lazy, type ReactNode, Suspense, useEffect, useState } from 'react';
import { ErrorBoundary } from 'react-error-boundary';
import { IconAction } from '../components/IconAction.tsx';
import { notifyFailure } from '../components/notices.ts';
import { useText } from '../i18n/language.ts';
import { TOPICS, type Topic } from './topics.ts';

const Manual = lazy(() => import('./Manual.tsx'));

/** Opens the manual at `topic`, as F1 does for as long as this is rendered. */
export function HelpButton({ topic }: { topic: Topic }): ReactNode {
  const t = useText();
  const [isOpen, setOpen] = useState(false);
  const close = (): void => setOpen(false);
  useEffect(() => {
    const onKey = (event: KeyboardEvent): void => {
      // A foot switch may send F1.
      if (event.key !== 'F1' || event.defaultPrevented) return;
      event.preventDefault();
      setOpen(true);
    };
    addEventListener('keydown', onKey);
    return () => removeEventListener('keydown', onKey);
  }, []);

  function onError(error: unknown): void {
    notifyFailure(error);
    close();
  }

  return (
    <>
      <IconAction
        icon={CircleHelp}
        label={t('Help (F1)', '帮助（F1）')}
        // After Help, keys go on where they left off.
        onMouseDown={(event) => event.preventDefault()}
        onClick={() => setOpen(true)}
      />
      {isOpen && (
        <ErrorBoundary fallback={null} onError={onError}>
          <Suspense>
            <Manual start={t(TOPICS[topic])} onClose={close} />
          </Suspense>
        </ErrorBoundary>
      )}
    </>
  );
}
