import { Command } from 'commander';
import { version } from '../installation.ts';
import { backboneCommand } from './commands/backbone.ts';
import { classesCommand } from './commands/classes.ts';
import { ejectionCommand } from './commands/ejection.ts';
import { exchangeCommands } from './commands/exchange.ts';
import { fieldsCommand } from './commands/fields.ts';
import { inspectionCommands } from './commands/inspection.ts';
import { pushCommand, rollbackCommand } from './commands/line/push.ts';
import { serviceCommand } from './commands/line/service.ts';
import { sorterCommand } from './commands/line/sorter.ts';
import { sortersCommand } from './commands/line/sorters.ts';
import { panelCommands } from './commands/panel.ts';
import { peopleCommand } from './commands/people.ts';
import { piecesCommand } from './commands/pieces.ts';
import { packageCommands } from './commands/project.ts';
import { recordCommands } from './commands/records.ts';
import { reportCommands } from './commands/reports.ts';
import { serveCommand } from './commands/serve.ts';
import { stationCommands } from './commands/station.ts';
import { trainingCommands } from './commands/training.ts';
import { upkeepCommands } from './commands/upkeep.ts';
import { nameOptionsInRefusals } from './refusals.ts';
import { t } from './terminal.ts';
import { translateUsage } from './usage.ts';

export const program = new Command('leaflab')
  .description(t('From photographs of tea and tobacco to a model on the line.', '从茶叶、烟叶照片到产线上的模型。'))
  .version(version());

for (const command of [
  serveCommand,
  peopleCommand,
  ...exchangeCommands,
  ...packageCommands,
  classesCommand,
  fieldsCommand,
  ...stationCommands,
  piecesCommand,
  ...trainingCommands,
  backboneCommand,
  ...inspectionCommands,
  ejectionCommand,
  pushCommand,
  rollbackCommand,
  sortersCommand,
  sorterCommand,
  serviceCommand,
  ...panelCommands,
  ...reportCommands,
  ...recordCommands,
  ...upkeepCommands,
]) {
  program.addCommand(command);
}
translateUsage(program);
nameOptionsInRefusals(program);
