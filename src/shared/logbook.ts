import { type ModelRole, runName } from './modelRoles.ts';
import { ROLE_NAMES, type Role } from './session.ts';
import { type Text, text } from './text.ts';

export const LOG_KINDS = {
  push: text('Push', '下发'),
  rollback: text('Rollback', '回退'),
  release: text('Release', '发布'),
  report: text('Report issued', '签发报告'),
  restore: text('Backup restored', '从备份恢复'),
  package: text('Package imported', '导入项目包'),
  bundle: text('Bundle imported', '导入模型包'),
  personAdded: text('Person added', '添加人员'),
  personRemoved: text('Person removed', '移除人员'),
  personRenamed: text('Person renamed', '人员改名'),
  role: text('Role changed', '更改角色'),
  password: text('Password set', '设置密码'),
  passwordsOff: text('Passwords deleted', '停用密码'),
  sharingOn: text('Sharing on', '开启共享'),
  sharingOff: text('Sharing off', '关闭共享'),
};
export type LogKind = keyof typeof LOG_KINDS;

const STATES = {
  delivered: text('delivered', '已送达'),
  unchanged: text('already there', '已是该模型'),
  refused: text('refused', '未通过检查'),
  failed: text('failed', '失败'),
  skipped: text('skipped', '已跳过'),
  cancelled: text('cancelled', '已取消'),
  unknown: text('not confirmed', '结果未确认'),
  planned: text('only tried', '仅预检'),
};

/** Each kind has those that apply to it. */
export interface LogFacts {
  project?: string;
  /** Of the sorter, report, file, person or address. */
  name?: string;
  formerName?: string;
  run?: number;
  model?: ModelRole | null;
  sha256?: string;
  /** A release's number, or a report's revision. */
  version?: number;
  lot?: string;
  reason?: string;
  role?: Role;
  state?: keyof typeof STATES;
  /** Shared by the entry of a delivery's start and that of its end. */
  delivery?: string;
}

export interface LogEntry {
  at: string;
  /** Empty where an earlier format did not record it. */
  by: string;
  kind: LogKind;
  facts: LogFacts;
}

function detailsOf({ kind, facts }: LogEntry): Text {
  const { name, formerName, run, model, version, lot, reason, role, state } = facts;
  const numbered =
    kind === 'report'
      ? text(`revision ${version}`, `版次 ${version}`)
      : text(`release ${version}`, `第 ${version} 次发布`);
  const named = formerName ? `${formerName} → ${name}` : name;
  const parts = [
    named && text(named, named),
    run && runName(run, model),
    version && numbered,
    lot && text(`lot ${lot}`, `批次 ${lot}`),
    reason && text(reason, reason),
    role && ROLE_NAMES[role],
    state && STATES[state],
  ].flatMap((part) => part || []);
  return text(parts.map(({ en }) => en).join(' · '), parts.map(({ zh }) => zh).join(' · '));
}

export const LOG_COLUMNS = [
  text('When', '时间'),
  text('Who', '操作人'),
  text('What', '操作'),
  text('Project', '项目'),
  text('Details', '详情'),
];

/** In step with `LOG_COLUMNS`. Swedish writes local time as 2027-01-31 14:05:09. */
export function logCells(entry: LogEntry, say: (words: Text) => string): string[] {
  const { at, by, kind, facts } = entry;
  return [new Date(at).toLocaleString('sv'), by, say(LOG_KINDS[kind]), facts.project ?? '', say(detailsOf(entry))];
}
