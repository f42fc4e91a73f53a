import type { Command, Option } from 'commander';
import { explain, FieldError, withSubject } from '../../shared/errors.ts';
import { text } from '../../shared/text.ts';
import { t } from './terminal.ts';

/** The options of the command that is running, once there is one. */
let options: readonly Option[] = [];

/** Lets `describeRefusal` know which option a refused value came from. */
export function nameOptionsInRefusals(command: Command): void {
  command.hook('preSubcommand', (_, chosen) => {
    options = chosen.options;
    nameOptionsInRefusals(chosen);
  });
  for (const option of command.options) {
    const parse = option.parseArg;
    if (!parse) continue;
    option.argParser((value, previous) => {
      try {
        return parse(value, previous);
      } catch (error) {
        throw error instanceof FieldError
          ? new FieldError(option.attributeName(), error.text.en, error.text.zh, error)
          : error;
      }
    });
  }
}

/** A failure in the user's language, with the option that mends it and the values that answer a question. */
export function describeRefusal(error: unknown): string {
  const words = t(explain(error));
  if (!(error instanceof FieldError)) return words;
  const keys = error.field.split('.');
  const flag = options.find((option) => keys.includes(option.attributeName()))?.long;
  if (!flag) return words;
  if (error.rule) return t(withSubject(text(flag, `${flag} `), error.rule));
  const answers = error.choices?.map(({ value, label }) => `  ${flag} ${quoted(value)}   ${t(label)}`);
  return answers ? [words, ...answers].join('\n') : `${words} (${flag})`;
}

const quoted = (value: string): string => (/^[\p{L}\p{N}._-]+$/u.test(value) ? value : JSON.stringify(value));
