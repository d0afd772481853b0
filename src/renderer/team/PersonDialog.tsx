import {
  Button,
  Checkbox,
  Group,
  Modal,
  MultiSelect,
  NumberInput,
  Select,
  Stack,
  Text,
  TextInput,
} from '@mantine/core';
import { type ReactNode, type SubmitEvent, useState } from 'react';
import type { Member, PersonFacts } from '../../shared/team';
import { calendarDay, startOfDay } from '../../shared/time';
import { act, useCore } from '../client/core';
import { personItems, placeFrom, placeItems, placeValue } from '../dialogs/choices';

/** Edits what is known of a member or, given none, adds a newcomer. */
export function PersonDialog({ member, onClose }: { member: Member | null; onClose(): void }): ReactNode {
  const { data: choices } = useCore('choices', {});
  const [login, setLogin] = useState(member?.login ?? '');
  const [changes, setChanges] = useState<PersonFacts>({});
  const facts = { ...member?.facts, ...changes };
  const change = (more: PersonFacts): void => setChanges({ ...changes, ...more });

  async function save(event: SubmitEvent): Promise<void> {
    event.preventDefault();
    if (await act('setPerson', { login, facts: member ? changes : { name: login, ...changes } })) onClose();
  }

  return (
    <Modal opened title={member?.name ?? 'Add a newcomer'} size={480} onClose={onClose}>
      <Stack component="form" gap="xs" onSubmit={save}>
        {!member && (
          <Group grow>
            <TextInput
              label="Login in the tracker"
              required
              data-autofocus
              value={login}
              onChange={(event) => setLogin(event.currentTarget.value)}
            />
            <TextInput label="Name" onChange={(event) => change({ name: event.currentTarget.value.trim() || login })} />
          </Group>
        )}
        <MultiSelect
          label="Areas"
          description="They are listed for these components even with no fixes there."
          searchable
          limit={50}
          data={placeItems(choices)}
          value={facts.areas?.map(placeValue) ?? []}
          onChange={(values) => change({ areas: values.length > 0 ? values.map(placeFrom) : null })}
        />
        <Group grow>
          <NumberInput
            label="Capacity, in open bugs"
            min={0}
            allowDecimal={false}
            hideControls
            placeholder={member ? String(member.capacity) : ''}
            value={facts.capacity ?? ''}
            onChange={(value) => change({ capacity: value === '' ? null : Number(value) })}
          />
          <TextInput
            type="date"
            label="Away until"
            defaultValue={facts.awayUntil ? calendarDay(facts.awayUntil) : ''}
            onChange={(event) => change({ awayUntil: startOfDay(event.currentTarget.value) || null })}
          />
        </Group>
        {member && (
          <>
            <Select
              label="Is the same person as"
              searchable
              limit={50}
              data={personItems(choices).filter(({ value }) => value !== login)}
              onChange={(aliasOf) => change({ aliasOf })}
            />
            {member.aliases.map((alias) => (
              <Group key={alias} justify="space-between">
                <Text size="sm">Also known as {alias}</Text>
                <Button
                  variant="default"
                  size="compact-xs"
                  onClick={() => act('setPerson', { login: alias, facts: { aliasOf: alias } }).then(onClose)}
                >
                  Separate
                </Button>
              </Group>
            ))}
            <Checkbox
              mt={4}
              label="Has left the team"
              checked={facts.hasLeft ?? false}
              onChange={(event) => change({ hasLeft: event.currentTarget.checked || null })}
            />
          </>
        )}
        <Group justify="end">
          <Button type="submit">Save</Button>
        </Group>
      </Stack>
    </Modal>
  );
}
