import { range } from '../../shared/collections';

/** The first to use a name keeps it. */
const LANGUAGES = 'en en-GB de fr es pt it nl sv da nb pl ru uk tr hu ro ja zh'.split(' ');
const ENGLISH = 'Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec'.split(' ');

let names: Map<string, string> | undefined;

function monthNames(): Map<string, string> {
  const formats = LANGUAGES.flatMap((language) =>
    (['short', 'long'] as const).flatMap((month) =>
      // Some languages inflect the month beside a day.
      [{ month }, { month, day: 'numeric' as const }].map((options) => new Intl.DateTimeFormat(language, options)),
    ),
  );
  const entries = formats.flatMap((format) =>
    range(12).map((month): [string, string] => {
      const name = format.formatToParts(new Date(2001, month, 15)).find(({ type }) => type === 'month')?.value ?? '';
      return [
        name
          .replace(/^(\d+)$/, '$1月')
          .replace('.', '')
          .toLowerCase(),
        ENGLISH[month],
      ];
    }),
  );
  return new Map(entries.reverse());
}

/** "Sep" for "Sept", "September" or "septiembre". Any other word is left as it is. */
export function englishMonth(word: string): string {
  if (ENGLISH.includes(word)) return word;
  names ??= monthNames();
  return names.get(word.toLowerCase()) ?? word;
}
