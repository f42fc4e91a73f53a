import { type Text, text } from '../../../shared/text.ts';
import type { Workspace } from '../../workspace/workspace.ts';
import { TransferLog } from '../transferLog.ts';
import { heirOf } from './fitting.ts';
import { History, LINES, type Stamps, stampsIn, stateOf, type TravelRecord } from './history.ts';
import { mergeOutlines } from './outlines.ts';
import { type CarriedRow, type ColumnValue, carriedColumns, type RowFacet, replaceAt } from './rule.ts';
import { isShared, keyOf, PackageScope } from './scope.ts';
import type { Staged } from './staged.ts';
import { CARRIED } from './tables.ts';

const IN_BIN = text('Left in the bin, where they were put here', '已在本工作区回收站中、未还原的');
const FOR_ENGINEER = text(
  'Releases, corrections of our reports, changed specifications and ejection thresholds left out until an engineer imports the package',
  '须由工程师导入此项目包才会生效的发布、本方报告的更正、质量标准改动和剔除阈值',
);
const keptWords = ({ en, zh }: Text): Text =>
  text(`${en} that differ, and stay as they are here`, `两边不一致、保留本工作区内容的${zh}`);

const pick = (row: CarriedRow, columns: string[]): CarriedRow =>
  Object.fromEntries(columns.map((name) => [name, row[name]]));

/** Merges a package's rows, "theirs", into a workspace's, "ours", as tables.ts lays down. */
export class Merge {
  readonly workspace: Workspace;
  readonly staged: Staged;
  readonly scope: PackageScope;
  readonly history: History;
  readonly log = new TransferLog();
  /** Rows by table. */
  readonly added: Record<string, number> = {};
  readonly updated: Record<string, number> = {};
  /** Labels newly sent to Review. */
  conflicts = 0;
  /** 0 until the project is found or added. */
  projectId = 0;
  /** While set, what stays as it is here is not reported, since it will be tried again. */
  isQuiet = false;
  /** The package's file name, the project that it was told to go into, and whether whoever told it has every right. */
  readonly order: { source: string; project?: string; byEngineer: boolean };
  #writes = 0;

  constructor(workspace: Workspace, staged: Staged, order: Merge['order']) {
    this.workspace = workspace;
    this.staged = staged;
    this.order = order;
    this.scope = new PackageScope(staged.database, Number(staged.project.id));
    this.history = new History(workspace);
  }

  /** Merges a row with all that belongs to it. A shared one is added only when something new refers to it. */
  row(table: string, theirs: CarriedRow): void {
    const ours = this.find(table, theirs);
    if (ours) this.update(table, ours, theirs);
    else if (!isShared(table) && !this.wasDeleted(table, theirs)) this.add(table, theirs);
  }

  find(table: string, theirs: CarriedRow): CarriedRow | undefined {
    const { find, key } = CARRIED[table];
    if (find) return find(this, theirs);
    const known = key && this.known(table, theirs);
    return known || this.alike(table, theirs).find((ours) => !key || !this.isClaimed(table, ours));
  }

  /** Our row that has one of their row's uids. */
  known(table: string, theirs: CarriedRow): CarriedRow | undefined {
    for (const id of this.#idsByUid(table, theirs)) {
      const ours = this.ours(table, id);
      if (ours) return ours;
    }
    return undefined;
  }

  /** It was here once, and has been deleted for good. */
  wasDeleted(table: string, theirs: CarriedRow): boolean {
    const { owner, key } = CARRIED[table];
    return Boolean(owner && key) && this.#idsByUid(table, theirs).length > 0 && !this.known(table, theirs);
  }

  alike(table: string, theirs: CarriedRow, columns = CARRIED[table].alike): CarriedRow[] {
    const values = columns.map((column) => {
      const target = this.scope.tableOf(table, column);
      const isNumbered = target && CARRIED[target].key && theirs[column] !== null;
      return isNumbered ? (this.mapped(target, theirs[column]) ?? 0) : theirs[column];
    });
    return this.#having(table, columns, values);
  }

  /** Whether our row is known to be one of the package's, which a namesake then cannot be. */
  isClaimed(table: string, ours: CarriedRow): boolean {
    const sent = this.staged.sql('SELECT 1 FROM travelled WHERE target = ? AND uid = ?');
    return this.workspace.all<TravelRecord>(LINES, table, ours[keyOf(table)]).some(({ uid }) => sent.get(table, uid));
  }

  ours(table: string, id: ColumnValue): CarriedRow | undefined {
    return this.workspace.get<CarriedRow>(`SELECT * FROM ${table} WHERE ${keyOf(table)} = ?`, id);
  }

  /** Our id for one of theirs, if that row has been merged. */
  mapped(table: string, id: ColumnValue): ColumnValue | undefined {
    return this.staged.sql('SELECT ours FROM ids WHERE target = ? AND theirs = ?').get(table, id)?.ours;
  }

  theirStamps(table: string, theirs: CarriedRow): Stamps {
    return stampsIn(this.#theirLines(table, theirs), CARRIED[table]);
  }

  add(table: string, theirs: CarriedRow): void {
    const rule = CARRIED[table];
    if (this.awaitsEngineer(rule)) return;
    const needed = this.scope.tableOf(table, rule.needs);
    if (needed && this.mapped(needed, theirs[rule.needs ?? '']) === undefined) return;
    const row = this.#translated(table, theirs);
    if (!row) return;
    if (rule.key && rule.key !== rule.owner) delete row[rule.key];
    if (rule.name) {
      const [{ column }, wanted] = [rule.name, row[rule.name.column]];
      for (let number = 2; this.#isNameTaken(table, row); number++) row[column] = `${wanted} (${number})`;
    }
    const inserted = this.workspace.insert(table, row);
    const id = row[keyOf(table)] ?? inserted;
    this.#count(this.added, table, row);
    this.#map(table, theirs, id);
    this.#children(table, theirs, true);
    rule.after?.(this, id);
    const stamps = this.theirStamps(table, theirs);
    this.#stampHeir(stamps, theirs, row);
    this.#remember(table, id, stamps, theirs);
  }

  /** @param facets Fewer than the table's, for a row of theirs that only stands for ours and gives it no uid. */
  update(table: string, ours: CarriedRow, theirs: CarriedRow, facets?: RowFacet[]): void {
    const [rule, id, writes] = [CARRIED[table], ours[keyOf(table)], this.#writes];
    this.#map(table, theirs, id);
    const stamps = rule.key ? this.history.of(table, rule, ours) : {};
    const sent = this.theirStamps(table, theirs);
    if (rule.hasBin && ours.deleted_at !== null && !stamps.deleted_at?.isSubsetOf(sent.deleted_at))
      this.log.note(IN_BIN);
    else {
      const change: CarriedRow = {};
      for (const facet of facets ?? rule.facets ?? []) {
        const [name] = facet.columns;
        if (sent[name].isSubsetOf(stamps[name])) continue;
        Object.assign(change, this.#reconcile(table, facet, { ours, theirs, stamps, sent: sent[name] }));
      }
      if (Object.keys(change).length > 0) {
        const sql = `UPDATE ${table} SET ${Object.keys(change).map((name) => `${name} = ?`)} WHERE ${keyOf(table)} = ?`;
        this.workspace.run(sql, ...Object.values(change), id);
        this.#count(this.updated, table);
      }
      this.#children(table, theirs, false);
      if (this.#writes > writes) rule.after?.(this, id);
    }
    this.#remember(table, id, stamps, facets ? undefined : theirs);
  }

  keepOurs(table: string): void {
    if (!this.isQuiet) this.log.note(keptWords(CARRIED[table].title ?? text('Details', '其他信息')));
  }

  /** For a facet with a stamp that we have not seen. Adds to `stamps` what is settled. @returns The values to take. */
  #reconcile(
    table: string,
    facet: RowFacet,
    { ours, theirs, stamps, sent }: { ours: CarriedRow; theirs: CarriedRow; stamps: Stamps; sent: Set<string> },
  ): CarriedRow {
    const [rule, [name]] = [CARRIED[table], facet.columns];
    const row = this.#translated(table, theirs, ours) ?? ours;
    const offered = pick(row, [...facet.columns, ...(facet.details ?? [])]);
    const settle = (change: CarriedRow): CarriedRow => {
      stamps[name] = stamps[name].union(sent);
      if (name === 'class_id') this.#stampHeir(stamps, theirs, row);
      if (facet.kind === 'label')
        this.workspace.run('DELETE FROM label_conflicts WHERE target = ? AND row_id = ?', table, ours.id);
      return change;
    };
    if (stateOf(facet, row) === stateOf(facet, ours)) return settle({});
    if (this.awaitsEngineer(facet)) return {};

    const lacksClass = name === 'class_id' && theirs[name] !== null && row[name] === null;
    const isBarred =
      lacksClass ||
      rule.refuses?.(this, ours, theirs) ||
      (rule.name &&
        [rule.name.column, 'deleted_at'].includes(name) &&
        this.#isNameTaken(table, { ...ours, ...offered }));
    if (!isBarred && stamps[name].isSubsetOf(sent)) return settle(offered);

    if (facet.kind === 'keys') {
      const [own, given] = [ours, row].map((side) => JSON.parse(String(side[name])));
      const joined = JSON.stringify({ ...own, ...given, ...own });
      const change = joined === ours[name] ? {} : { [name]: joined };
      if (Object.keys(given).every((key) => !Object.hasOwn(own, key) || own[key] === given[key])) return settle(change);
      this.keepOurs(table);
      return change;
    }
    if (facet.kind === 'label' && !isBarred) this.#sendToReview(table, ours, offered, sent);
    else if (facet.kind !== 'minor') this.keepOurs(table);
    return {};
  }

  /** Notes what it holds back. */
  awaitsEngineer({ needsEngineer = false }): boolean {
    const waits = needsEngineer && !this.order.byEngineer;
    if (waits) this.log.note(FOR_ENGINEER);
    return waits;
  }

  /** A label that followed its class into another, merged here, is news to the other side. */
  #stampHeir(stamps: Stamps, theirs: CarriedRow, row: CarriedRow): void {
    if (row.class_id && row.class_id !== this.mapped('classes', theirs.class_id))
      stamps.class_id?.add(this.history.stamp);
  }

  /** Its stamps wait with it: were they ours already, our label would pass for the newer on its way back. */
  #sendToReview(table: string, ours: CarriedRow, offered: CarriedRow, sent: Set<string>): void {
    const sql = 'SELECT stamps FROM label_conflicts WHERE target = ? AND row_id = ?';
    const waiting = this.workspace.get<{ stamps: string }>(sql, table, ours.id);
    if (waiting && sent.isSubsetOf(new Set(JSON.parse(waiting.stamps)))) return;
    this.workspace.run('INSERT OR REPLACE INTO label_conflicts VALUES (NULL, ?, ?, ?, ?, ?, ?, ?)', [
      ...[this.projectId, ours.object_id ?? ours.id, table, ours.id],
      ...[JSON.stringify(offered), JSON.stringify([...sent]), this.order.source],
    ]);
    this.conflicts++;
  }

  #children(parent: string, theirs: CarriedRow, isNew: boolean): void {
    // A project's rows are too many for one transaction, and a run's never change.
    if (parent === 'projects' || (parent === 'runs' && !isNew)) return;
    for (const table of this.scope.childrenOf(parent)) {
      const { owner, isOutlined } = CARRIED[table];
      const rows = this.staged.sql(`SELECT * FROM ${table} WHERE ${owner} = ?`).iterate(theirs[keyOf(parent)]);
      if (isNew) for (const row of rows) this.add(table, row);
      else if (isOutlined) mergeOutlines(this, table, [...rows], theirs);
      else for (const row of rows) this.row(table, row);
    }
  }

  /** Their row in our ids. Undefined if it cannot be without something that is not here. */
  #translated(table: string, theirs: CarriedRow, ours?: CarriedRow): CarriedRow | undefined {
    const rule = CARRIED[table];
    const row = { ...pick(theirs, carriedColumns(rule)), ...rule.stays };
    for (const { column, path, table: target, isRequired, isEnforced } of this.scope.references[table]) {
      if (row[column] === null) continue;
      if (path.length > 0) {
        const replaced = replaceAt(JSON.parse(String(row[column])), path, (id) => this.#idOf(target, id) ?? 0);
        row[column] = JSON.stringify(replaced);
        continue;
      }
      const id = this.#idOf(target, row[column]);
      if (id === undefined && isRequired) return undefined;
      if (id === undefined) row[column] = isEnforced ? null : CARRIED[target].key ? 0 : row[column];
      else row[column] = target === 'classes' && column !== rule.owner ? heirOf(this.workspace, id) : id;
    }
    return rule.adapt ? rule.adapt(this, row, ours) : row;
  }

  #idOf(table: string, id: ColumnValue): ColumnValue | undefined {
    const known = this.mapped(table, id);
    if (known !== undefined || !isShared(table)) return known;
    const theirs = this.staged.sql(`SELECT * FROM ${table} WHERE ${keyOf(table)} = ?`).get(id);
    if (!theirs) return undefined;
    const ours = this.find(table, theirs);
    if (ours) this.update(table, ours, theirs);
    else this.add(table, theirs);
    return this.mapped(table, id);
  }

  #map(table: string, theirs: CarriedRow, id: ColumnValue): void {
    if (!CARRIED[table].key && !isShared(table)) return;
    this.staged.sql('INSERT OR REPLACE INTO ids VALUES (?, ?, ?)').run(table, theirs[keyOf(table)], id);
    if (table === 'projects') this.projectId = Number(id);
  }

  #remember(table: string, id: ColumnValue, stamps: Stamps, theirs?: CarriedRow): void {
    const rule = CARRIED[table];
    if (!rule.key) return;
    const uids = theirs ? this.#theirLines(table, theirs).map(({ uid }) => uid) : [];
    // As triggers have left it.
    this.history.keep(table, rule, this.ours(table, id) as CarriedRow, stamps, this.projectId, uids);
  }

  #theirLines(table: string, theirs: CarriedRow): TravelRecord[] {
    const { key } = CARRIED[table];
    return key ? (this.staged.sql(LINES).all(table, theirs[key]) as (CarriedRow & TravelRecord)[]) : [];
  }

  #idsByUid(table: string, theirs: CarriedRow): number[] {
    const sql =
      'SELECT row_id AS id FROM travelled INDEXED BY travelled_by_uid WHERE target = ? AND uid = ? AND project_id IS ?';
    const projectId = CARRIED[table].owner ? this.projectId : null;
    return this.#theirLines(table, theirs).flatMap(({ uid }) =>
      this.workspace.all<{ id: number }>(sql, table, uid, projectId).map(({ id }) => id),
    );
  }

  #having(table: string, columns: string[], values: ColumnValue[]): CarriedRow[] {
    const { name } = CARRIED[table];
    const tests = columns.map((column) => `${column} IS ?${column === name?.column ? ' COLLATE NOCASE' : ''}`);
    return this.workspace.all<CarriedRow>(`SELECT * FROM ${table} WHERE ${tests.join(' AND ')}`, values);
  }

  #isNameTaken(table: string, row: CarriedRow): boolean {
    const { column = '', among = [] } = CARRIED[table].name ?? {};
    const columns = [column, ...among];
    return this.#having(table, columns, Object.values(pick(row, columns))).some(({ id }) => id !== row.id);
  }

  #count(counts: Record<string, number>, table: string, added: CarriedRow = {}): void {
    this.#writes++;
    const isHidden = added.deleted_at || added.deleted_name || added.origin === 'frame' || Number(added.version) < 0;
    if (!isHidden) counts[table] = (counts[table] ?? 0) + 1;
  }
}
