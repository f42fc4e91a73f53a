// A service's side of the talk with Windows's service control manager. Names and numbers are those of winsvc.h.
import { promisify } from 'node:util';
import koffi from 'koffi';
import { LabError } from '../../../shared/errors.ts';

const OWN_PROCESS = 0x10;
const STATE = { stopped: 1, stopPending: 3, running: 4 };
const CONTROL = { stop: 1, shutdown: 5 };
const ACCEPT_STOP_AND_SHUTDOWN = 0x1 | 0x4;
const ERROR_PROCESS_ABORTED = 1067;

/**
 * Runs `work` as the service that Windows started this process for.
 * @param work Its signal is aborted when the service is stopped or the computer shuts down.
 * @param stopMs How long it may then take.
 */
export async function runAsService(work: (stop: AbortSignal) => Promise<void>, stopMs: number): Promise<void> {
  const advapi = koffi.load('advapi32.dll');
  const Main = koffi.pointer(koffi.proto('void ServiceMain(uint32 count, void *words)'));
  const Handler = koffi.pointer(koffi.proto('void ServiceHandler(uint32 control)'));
  koffi.struct('ServiceEntry', { name: 'str16', main: Main });
  const dispatch = advapi.func('int StartServiceCtrlDispatcherW(const ServiceEntry *table)');
  const register = advapi.func('void *RegisterServiceCtrlHandlerW(str16 name, ServiceHandler *handler)');
  const setStatus = advapi.func('int SetServiceStatus(void *service, const uint32 *status)');

  const stopping = new AbortController();
  let service: unknown;
  let worked: Promise<void> | undefined;

  function report(state: number, exitCode = 0): void {
    const accepted = state === STATE.running ? ACCEPT_STOP_AND_SHUTDOWN : 0;
    const [checkPoint, waitHint] = state === STATE.stopPending ? [1, stopMs] : [0, 0];
    setStatus(service, Uint32Array.of(OWN_PROCESS, state, accepted, exitCode, 0, checkPoint, waitHint));
  }

  function onControl(control: number): void {
    if (control !== CONTROL.stop && control !== CONTROL.shutdown) return;
    report(STATE.stopPending);
    stopping.abort();
  }

  function onStart(): void {
    // Windows ignores the name of a service that has a process to itself.
    service = register('', koffi.register(onControl, Handler));
    report(STATE.running);
    worked = work(stopping.signal);
    worked.then(
      () => report(STATE.stopped),
      () => report(STATE.stopped, ERROR_PROCESS_ABORTED),
    );
  }

  // The dispatcher blocks until the service has stopped, so it gets a thread, whose calls koffi hands to this one.
  const table = [
    { name: '', main: koffi.register(onStart, Main) },
    { name: null, main: null },
  ];
  if (await promisify(dispatch.async)(table)) return worked;
  throw new LabError('Only Windows can start the service.', '该服务只能由 Windows 启动。');
}
