import { text as readAll } from 'node:stream/consumers';
import { LabError } from '../../../shared/errors.ts';
import { findByName, unknownName } from '../../../shared/names.ts';
import { ROLE_NAMES, ROLES, type Role } from '../../../shared/session.ts';
import { text } from '../../../shared/text.ts';
import { peopleOperations } from '../../upkeep/people/operations.ts';
import { listPeople, type Operator } from '../../upkeep/people/people.ts';
import { type CliContext, commandGroup, type WorkspaceOptions, workspaceCommand } from '../context.ts';
import { t } from '../terminal.ts';

interface Options extends WorkspaceOptions {
  role?: Role;
  password?: boolean;
  rename?: string;
}

/** Never an argument, where every user of the computer could read it. */
async function readPassword(): Promise<string> {
  if (process.env.LEAFLAB_PASSWORD) return process.env.LEAFLAB_PASSWORD;
  if (!process.stdin.isTTY) return (await readAll(process.stdin)).replace(/\r?\n$/, '');
  const { default: prompt } = await import('@inquirer/password');
  const ask = (message: string): Promise<string> => prompt({ message, mask: true }, { output: process.stderr });
  const password = await ask(t('New password', '新密码'));
  if (password === (await ask(t('Again', '再输一次')))) return password;
  throw new LabError('The two passwords differ. Nothing was changed.', '两次输入的密码不一致，未做更改。');
}

function idOf({ workspace }: CliContext, name: string): number {
  const people = listPeople(workspace);
  const names = people.map((person) => person.name);
  const person = findByName(people, name);
  if (!person) throw unknownName(text('person', '人员'), name, names);
  return person.id;
}

const lineOf = ({ name, role, hasPassword }: Operator): string =>
  [name, t(ROLE_NAMES[role]), hasPassword ? t('has a password', '已设密码') : t('no password', '未设密码')].join('\t');

const personCommand = (name: string, description: string) =>
  workspaceCommand(name, description).argument('<name>', t('the person', '姓名'));

const ROLE = t('what they may do', '角色');
const HOW = t('typed, piped in, or from LEAFLAB_PASSWORD', '可键入、由管道传入或取自 LEAFLAB_PASSWORD');

export const peopleCommand = commandGroup('people', t('people, roles and passwords', '人员、角色和密码'), [
  workspaceCommand('list', t('list the people', '列出人员')).inWorkspace(({ workspace, print }) => {
    const people = listPeople(workspace);
    print(people, people.length > 0 ? people.map(lineOf) : [t('Nobody yet.', '还没有人员。')]);
  }),

  personCommand('add', t('add a person', '添加人员'))
    .choice('--role <role>', ROLE, ROLES)
    .option('--password', t(`with a password: ${HOW}`, `同时设置密码：${HOW}`))
    .inWorkspace<Options>(
      async ({ options, perform, print }, name: string) => {
        const password = options.password ? await readPassword() : undefined;
        const role = options.role ?? 'technician';
        const person = await perform(peopleOperations['people.add'], { name, role, password });
        print(person, [lineOf(person)]);
      },
      { create: true },
    ),

  personCommand(
    'change',
    t('change a name or role, or replace a forgotten password', '更改姓名或角色，或重设忘记的密码'),
  )
    .option('--rename <name>', t('their new name', '新姓名'))
    .choice('--role <role>', ROLE, ROLES)
    .option('--password', t(`a new password: ${HOW}`, `设置新密码：${HOW}`))
    .inWorkspace<Options>(async (cli, name: string) => {
      const id = idOf(cli, name);
      const password = cli.options.password ? await readPassword() : undefined;
      const { role, rename } = cli.options;
      const person = await cli.perform(peopleOperations['people.change'], { id, name: rename, role, password });
      cli.print(person, [lineOf(person)]);
    }),

  personCommand(
    'remove',
    t('remove a person; their name stays on their work', '移除人员，其工作记录仍保留姓名'),
  ).inWorkspace(async (cli, name: string) => {
    await cli.perform(peopleOperations['people.remove'], { id: idOf(cli, name) });
    cli.print({ removed: name }, [t(`Removed ${name}.`, `已移除 ${name}。`)]);
  }),

  workspaceCommand(
    'forget-passwords',
    t('stop asking for passwords, and delete them', '停用并删除所有密码'),
  ).inWorkspace(async ({ perform, print }) => {
    await perform(peopleOperations['people.forgetPasswords'], {});
    print({ passwords: false }, [t('Passwords are no longer asked for.', '已停用密码。')]);
  }),
]);
