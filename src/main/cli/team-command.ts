import { Option } from 'commander';
import { sum } from '../../shared/collections';
import { UserError } from '../../shared/errors';
import type { AccountKind } from '../../shared/records';
import { describeAbsence, type Member, type PersonFacts, type Place, type Team } from '../../shared/team';
import { placeName } from '../../shared/wording';
import { collect, day, wholeNumber } from './arguments';
import type { Commands, Session } from './session';

interface TeamFlags {
  left?: true;
  awayFrom?: number;
  awayUntil?: number;
  back?: true;
  capacity?: number;
  aliasOf?: string;
  kind?: AccountKind;
  name?: string;
  area?: string[];
  always?: true;
  never?: true;
  rotaWith?: string[];
  turnDays: number;
  component?: string;
  keyword?: string;
  removeRule?: string;
}

/** `Component`, or `Product::Component`. */
function placeIn(text: string): Place {
  const at = text.indexOf('::');
  return at < 0
    ? { product: '', component: text }
    : { product: text.slice(0, at).trim(), component: text.slice(at + 2).trim() };
}

function describeMember({ login, name, load, capacity, monthlyFixes, areas, facts }: Member): string {
  return [
    name === login ? login : `${name} (${login})`,
    `holds ${load} of ${capacity}`,
    `${sum(monthlyFixes)} fixed in a year`,
    areas.map(placeName).join(', '),
    describeAbsence(facts, Date.now()),
  ]
    .join('\t')
    .trimEnd();
}

function describeTeam({ members, rules, aliasProposals, soleOwners }: Team): string {
  return [
    ...members.map(describeMember),
    ...rules.map(({ id, text }) => `Rule ${id}: ${text}`),
    ...aliasProposals.map(({ login, aliasOf }) => `${login} may be an alias of ${aliasOf}.`),
    ...soleOwners.map((place) => `${placeName(place)} rests on ${place.name}.`),
  ].join('\n');
}

async function team({ app, print }: Session, login: string | undefined, flags: TeamFlags): Promise<void> {
  const { left, awayUntil, back, capacity, aliasOf, kind, name, area, always, never, component, keyword, removeRule } =
    flags;
  const facts: PersonFacts = {
    hasLeft: back ? null : left,
    awayFrom: flags.awayFrom,
    awayUntil: back ? null : awayUntil,
    capacity,
    aliasOf,
    kind,
    name,
    areas: area?.map(placeIn),
  };
  const hasFacts = Object.values(facts).some((value) => value !== undefined);
  if (!login && (hasFacts || always || never)) throw new UserError('Name the person, as in: team LOGIN --left.');
  if (flags.rotaWith && !always) throw new UserError('A rota is an "always" rule: add --always and its --component.');
  if (login && hasFacts) await app.call('setPerson', { login, facts });
  if (login && (always || never))
    await app.call('addRule', {
      effect: always ? 'always' : 'never',
      login,
      place: component ? placeIn(component) : undefined,
      keyword,
      rota: flags.rotaWith && { others: flags.rotaWith, startsAt: Date.now(), days: flags.turnDays },
    });
  if (removeRule) await app.call('removeRule', { id: removeRule });
  const view = await app.call('team', {});
  print(view, () => describeTeam(view));
}

export function addTeamCommand(commands: Commands): void {
  commands
    .add('team [login]', 'list the team, after changing what is known of one person', team)
    .option('--left', 'they have left')
    .option('--away-from <day>', 'with --away-until: the leave starts on YYYY-MM-DD, not today', day)
    .option('--away-until <day>', 'they are away until YYYY-MM-DD', day)
    .option('--back', 'they are neither gone nor away')
    .option('--capacity <n>', 'how many open bugs they can hold', wholeNumber)
    .option('--alias-of <login>', 'this account is that person; give its own login to part them')
    .addOption(new Option('--kind <kind>', 'correct the guess').choices(['person', 'placeholder', 'bot']))
    .option('--name <name>', 'their name; adds a newcomer')
    .option('--area <component>', "a newcomer's area, as Component or Product::Component; repeatable", collect)
    .addOption(new Option('--always', 'add a rule: always them, for --component or --keyword').conflicts('never'))
    .option('--never', 'add a rule: never them, for --component or --keyword')
    .option('--rota-with <login>', 'with --always: take turns with them, from today; repeatable', collect)
    .option('--turn-days <n>', 'how long a turn on the rota lasts', wholeNumber, 7)
    .option('--component <component>', "the rule's component")
    .option('--keyword <text>', "the rule's keyword")
    .option('--remove-rule <id>', 'remove a rule');
}
