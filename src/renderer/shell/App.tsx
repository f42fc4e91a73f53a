import { useStore } from '@nanostores/react';
import { lazy, type ReactNode, Suspense, useState } from 'react';
import { isSignedOut } from '../../shared/access.ts';
import type { Language } from '../../shared/text.ts';
import { useQueryOf } from '../api/queries.ts';
import { visitor } from '../api/visitor.ts';
import { Appearance } from '../components/Appearance.tsx';
import { ScoringLock } from '../panel/ScoringLock.tsx';
import { Recovery } from '../settings/Recovery.tsx';
import { UpkeepDialog } from '../settings/UpkeepDialog.tsx';
import { useUpkeepState } from '../settings/upkeep.ts';
import { EngineLost } from './EngineLost.tsx';
import { SignIn } from './SignIn.tsx';
import { Workstation } from './Workstation.tsx';

const OwnSeats = lazy(() => import('../panel/scoring/OwnSeats.tsx'));

export function App(): ReactNode {
  const who = useStore(visitor);
  const told = useUpkeepState();
  const isOut = who && isSignedOut(who);
  const upkeep = who && !isOut ? told : undefined;
  const isOpen = upkeep && !upkeep.fault;
  // The last answer keeps the language when the workspace fails while open.
  const { data: preferences } = useQueryOf('preferences.get', isOpen ? {} : null, { keepPrevious: true });
  const [signInLanguage, setSignInLanguage] = useState<Language>();
  const language = isOut ? (signInLanguage ?? preferences?.language) : (preferences?.language ?? signInLanguage);

  return (
    <Appearance language={language} theme={preferences?.theme}>
      <EngineLost />
      {isOut && <SignIn onLanguage={setSignInLanguage} />}
      {upkeep?.fault && <Recovery {...upkeep.fault} />}
      {isOpen && preferences && (
        <ScoringLock>
          {who?.person?.role === 'taster' ? (
            <Suspense>
              <OwnSeats {...who.person} />
            </Suspense>
          ) : (
            <Workstation preferences={preferences} />
          )}
        </ScoringLock>
      )}
      {upkeep && <UpkeepDialog {...upkeep} />}
    </Appearance>
  );
}
