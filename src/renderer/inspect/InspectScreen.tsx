import { Chip } from '@mui/material';
import { type ReactNode, useEffect } from 'react';
import { Route, Switch, useLocation } from 'wouter';
import { methodName } from '../../shared/modelRoles.ts';
import { useQueryOf } from '../api/queries.ts';
import { useSampleForm } from '../capture/sample.ts';
import { useProject } from '../components/project.ts';
import { TabBar } from '../components/TabBar.tsx';
import { useText } from '../i18n/language.ts';
import { InspectionPage } from './lot/InspectionPage.tsx';
import { MethodPage } from './method/MethodPage.tsx';
import { NoMethod } from './method/NoMethod.tsx';
import { ReportsPage } from './reports/ReportsPage.tsx';
import { TrendsPage } from './reports/TrendsPage.tsx';
import { SpecificationsPage } from './specifications/SpecificationsPage.tsx';

export default function InspectScreen(): ReactNode {
  const t = useText();
  const [location] = useLocation();
  const methods = useQueryOf('methods.list', { projectId: useProject().id }).data;
  if (!methods) return null;

  const method = methods.at(0);
  const tabs: [path: string, title: string][] = [
    ['/inspect', t('Inspect a lot', '批次检验')],
    ['/inspect/reports', t('Reports', '检验报告')],
    ['/inspect/trends', t('Trends', '质量趋势')],
    ['/inspect/specifications', t('Specifications', '质量标准')],
    ['/inspect/method', t('Method', '检验方法')],
  ];
  return (
    <>
      <TabBar tabs={tabs} current={tabs.findLast(([path]) => location.startsWith(path))?.[0] ?? '/inspect'}>
        {method && <Chip variant="outlined" label={t(methodName(method))} />}
      </TabBar>
      <Switch>
        <Route path="/inspect/lot/:id">{({ id }) => <OpenLot lotId={Number(id) || null} />}</Route>
        <Route path="/inspect/reports" component={ReportsPage} />
        <Route path="/inspect/trends" component={TrendsPage} />
        <Route path="/inspect/specifications">
          <SpecificationsPage method={method} />
        </Route>
        <Route path="/inspect/method">
          <MethodPage methods={methods} />
        </Route>
        <Route>{method ? <InspectionPage method={method} /> : <NoMethod />}</Route>
      </Switch>
    </>
  );
}

/** A link to a lot puts it in hand and is then forgotten, so that a reload cannot bring it back after the next scan. */
function OpenLot({ lotId }: { lotId: number | null }): ReactNode {
  const [, navigate] = useLocation();
  const { change } = useSampleForm();
  useEffect(() => {
    change({ lot: null, lotId });
    navigate('/inspect', { replace: true });
  }, [lotId]);
  return null;
}
