import { z } from 'zod';
import type { Sink } from '../reader';
import { optionalText as text } from '../validation';

/** A migration archive gives people and labels as the addresses of their pages. */
const lastSegment = (address: string): string => address.replace(/^https?:\/\/.*\//, '');

function labelAt(address: string): string {
  const [, encoded] = /^https?:\/\/.*?\/labels\/(.*)$/.exec(address) ?? [];
  return encoded ? (new URLSearchParams(`name=${encoded}`).get('name') ?? encoded) : address;
}

/** REST and `gh` give a list, and GraphQL its `nodes` or `edges`. A bare count says nothing of the entries. */
export function listOf<Item>(item: z.ZodType<Item>): z.ZodType<Item[] | undefined> {
  const unwrap = (value: unknown): unknown => {
    const { nodes, edges } = Object(value);
    const list = Array.isArray(value) ? value : (nodes ?? edges?.map?.((edge: unknown) => Object(edge).node));
    return Array.isArray(list) ? list.filter((each) => each !== null) : undefined;
  };
  return z.preprocess(unwrap, z.array(item).optional()).optional();
}

export const account = z
  .preprocess(
    (value) => (typeof value === 'string' ? { login: lastSegment(value) } : value),
    z
      .object({
        login: text,
        name: text,
        type: text,
        __typename: text,
        is_bot: z.boolean().nullish(),
        id: z.unknown().optional(),
        databaseId: z.number().nullish(),
      })
      .nullish(),
  )
  .optional();

export const label = z.union([
  z.string().transform(labelAt),
  z.object({ name: z.string() }).transform(({ name }) => name),
]);

export type GitHubAccount = z.infer<typeof account>;

export function isBot(who: GitHubAccount): boolean {
  return Boolean(who?.is_bot) || (who?.type ?? who?.__typename) === 'Bot' || /^app\/|\[bot\]$/.test(who?.login ?? '');
}

export function readAccount(who: GitHubAccount, sink: Sink): string | undefined {
  if (!who?.login) return undefined;
  const number = typeof who.id === 'number' ? who.id : who.databaseId;
  // REST calls a bot NAME[bot], gh app/NAME, and GraphQL NAME.
  if (isBot(who)) return sink.person(`${who.login.replace(/^app\/|\[bot\]$/g, '')}[bot]`, who.name, { kind: 'bot' });
  // Ghost stands for every deleted account, and a mannequin for someone who never claimed theirs after a migration.
  return sink.person(who.login, who.name, {
    kind: who.login === 'ghost' || who.type === 'Organization' ? 'placeholder' : 'person',
    isDeactivated: (who.type ?? who.__typename) === 'Mannequin' || undefined,
    stableId: number ? `#${number}` : undefined,
  });
}

/** The page that goes with an address in the REST interface. */
export function pageFor(url: string): string {
  return url.replace('//api.github.com/repos/', '//github.com/').replace('/api/v3/repos/', '/');
}

/** The repository's page, and the kind and number of an item in it, from the item's page or its address in the API. */
export function parseItemUrl(
  url: string | null | undefined,
): { repository: string; isPull: boolean; number: string } | null {
  const page = pageFor(url ?? '');
  const [, repository, kind, number] =
    /^(https?:\/\/[^/]+\/[^/]+\/[^/]+\/)(issues|pulls?)\/(\d+)(#.*)?$/.exec(page) ?? [];
  return repository ? { repository, isPull: kind !== 'issues', number } : null;
}

/** `not planned` for NOT_PLANNED. Issues closed before there were reasons count as completed. */
export function closeReason(reason: string | null | undefined): string {
  const words = (reason ?? '').toLowerCase().replaceAll('_', ' ');
  return words === '' || words === 'reopened' ? 'completed' : words;
}
