import { Button, Group, NativeSelect, Select, TextInput } from '@mantine/core';
import { type ReactNode, type SubmitEvent, useState } from 'react';
import type { Rule } from '../../shared/team';
import { act, useCore } from '../client/core';
import { personItems, placeFrom, placeItems } from '../dialogs/choices';
import { DataTable } from '../shell/DataTable';
import { Notice } from '../shell/Notice';
import { RotaDialog } from './RotaDialog';
import type { SectionProps } from './section';

export function Rules({ matches }: SectionProps): ReactNode {
  const { data: team } = useCore('team', {});
  const { data: choices } = useCore('choices', {});
  const [effect, setEffect] = useState<Rule['effect']>('always');
  const [login, setLogin] = useState<string | null>(null);
  const [place, setPlace] = useState<string | null>(null);
  const [keyword, setKeyword] = useState('');
  const [isAddingRota, setIsAddingRota] = useState(false);

  async function add(event: SubmitEvent): Promise<void> {
    event.preventDefault();
    if (
      login &&
      (await act('addRule', {
        effect,
        login,
        place: place ? placeFrom(place) : undefined,
        keyword: keyword.trim() || undefined,
      }))
    ) {
      setPlace(null);
      setKeyword('');
    }
  }

  return (
    <>
      <Group component="form" gap="xs" align="end" mb="md" onSubmit={add}>
        <NativeSelect
          size="xs"
          label="Suggest"
          data={['always', 'never']}
          value={effect}
          onChange={(event) => setEffect(event.currentTarget.value as Rule['effect'])}
        />
        <Select
          size="xs"
          flex={1}
          label="this person"
          searchable
          limit={50}
          data={personItems(choices)}
          value={login}
          onChange={setLogin}
        />
        <Select
          size="xs"
          flex={1}
          label="in this component"
          placeholder="Any"
          searchable
          limit={50}
          data={placeItems(choices)}
          value={place}
          onChange={setPlace}
        />
        <TextInput
          size="xs"
          flex={1}
          label="when the text has"
          placeholder="Anything"
          value={keyword}
          onChange={(event) => setKeyword(event.currentTarget.value)}
        />
        <Button type="submit" disabled={!login || !(place || keyword.trim())}>
          Add the rule
        </Button>
        <Button variant="default" onClick={() => setIsAddingRota(true)}>
          Add a rota…
        </Button>
      </Group>
      {isAddingRota && <RotaDialog onClose={() => setIsAddingRota(false)} />}
      <DataTable
        rows={team?.rules.filter(({ text }) => matches(text))}
        keyOf={({ id }) => id}
        empty={
          <Notice title="No rules">
            Add one above. A rule overrides the model, and a suggestion that it changed says so.
          </Notice>
        }
        columns={[
          { heading: 'Rule', cell: ({ text, onDuty }) => (onDuty ? `${text}. It is ${onDuty}'s turn.` : text) },
          {
            heading: 'Action',
            cell: ({ id }) => (
              <Button variant="default" size="compact-xs" onClick={() => act('removeRule', { id })}>
                Remove
              </Button>
            ),
          },
        ]}
      />
    </>
  );
}
