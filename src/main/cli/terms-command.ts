import { Option } from 'commander';
import { UserError } from '../../shared/errors';
import { describeSource, READINGS, type Reading, type TermKind } from '../../shared/meaning';
import type { Commands, Session } from './session';

type TermOptions = Partial<Record<TermKind | 'as' | 'components', string>>;

const KINDS = Object.keys(READINGS) as TermKind[];
/** Takes a correction back. */
const GUESS = 'guess';

async function terms({ app, print }: Session, options: TermOptions): Promise<void> {
  const named = KINDS.flatMap((kind) => (options[kind] === undefined ? [] : { kind, name: options[kind] }));
  if (named.length > 0 !== Boolean(options.as))
    throw new UserError(`--as goes with one of ${KINDS.map((kind) => `--${kind}`).join(', ')}.`);
  for (const term of named)
    await app.call('setTerm', { ...term, reading: options.as === GUESS ? null : (options.as as Reading) });
  if (options.components)
    await app.call('setComponentSource', { source: options.components === GUESS ? null : options.components });
  const meaning = await app.call('meaning', {});
  print(meaning, () =>
    [
      ...meaning.terms.map(
        ({ kind, name, bugs, reading, isCorrected }) =>
          `${kind.padEnd(11)}${name.padEnd(28)} ${String(bugs).padStart(7)}  ${reading ?? 'by its resolution'}${isCorrected ? ' (corrected)' : ''}`,
      ),
      ...(meaning.components ? [`Components come from ${describeSource(meaning.components.source)}`] : []),
    ].join('\n'),
  );
}

export function addTermsCommand(commands: Commands): void {
  const command = commands.add('terms', "list how the tracker's words are read, after any correction", terms);
  for (const kind of KINDS) command.option(`--${kind} <name>`, `correct this ${kind}: ${READINGS[kind].join(', ')}`);
  command
    .addOption(
      new Option('--as <reading>', 'what it means').choices([...new Set(Object.values(READINGS).flat()), GUESS]),
    )
    .option('--components <source>', `on GitHub: a family of labels such as area/, title, none or ${GUESS}`);
}
