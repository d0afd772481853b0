import { Button, Group, Modal, MultiSelect, NumberInput, Select, Stack, TextInput } from '@mantine/core';
import { type ReactNode, type SubmitEvent, useState } from 'react';
import { fieldErrors } from '../../shared/invalid-input';
import { ruleSchema } from '../../shared/team';
import { calendarDay, startOfDay } from '../../shared/time';
import { act, useCore } from '../client/core';
import { personItems, placeFrom, placeItems } from '../dialogs/choices';

export function RotaDialog({ onClose }: { onClose(): void }): ReactNode {
  const { data: choices } = useCore('choices', {});
  const [place, setPlace] = useState<string | null>(null);
  const [logins, setLogins] = useState<string[]>([]);
  const [firstDay, setFirstDay] = useState(calendarDay(Date.now()));
  const [days, setDays] = useState(7);
  const rule = {
    effect: 'always' as const,
    login: logins[0],
    place: place ? placeFrom(place) : undefined,
    rota: { others: logins.slice(1), startsAt: startOfDay(firstDay), days },
  };
  const errors = fieldErrors(ruleSchema, rule);

  async function add(event: SubmitEvent): Promise<void> {
    event.preventDefault();
    if (await act('addRule', rule)) onClose();
  }

  return (
    <Modal opened title="Add a rota" size={520} onClose={onClose}>
      <Stack component="form" gap="xs" onSubmit={add}>
        <Select
          label="Component"
          searchable
          limit={50}
          data={placeItems(choices)}
          value={place}
          onChange={setPlace}
          data-autofocus
        />
        <MultiSelect
          label="Two or more people, in the order of their turns"
          description="Whoever has the turn is suggested first. If they are away, the next stands in."
          searchable
          limit={50}
          data={personItems(choices)}
          value={logins}
          onChange={setLogins}
        />
        <Group grow align="start">
          <TextInput
            type="date"
            label="First turn starts"
            value={firstDay}
            onChange={(event) => setFirstDay(event.currentTarget.value)}
          />
          <NumberInput
            label="Days in a turn"
            allowDecimal={false}
            hideControls
            value={days || ''}
            error={errors.days}
            onChange={(value) => setDays(Number(value))}
          />
        </Group>
        <Group justify="end">
          <Button type="submit" disabled={Object.keys(errors).length > 0}>
            Add the rota
          </Button>
        </Group>
      </Stack>
    </Modal>
  );
}
