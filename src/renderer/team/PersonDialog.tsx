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
import { fieldErrors } from '../../shared/invalid-input';
import { leaveProblem, type Member, type PersonFacts, personSchema } from '../../shared/team';
import { calendarDay, startOfDay } from '../../shared/time';
import { act, useCore } from '../client/core';
import { personItems, placeFrom, placeItems, placeValue } from '../dialogs/choices';

interface PersonDialogProps {
  /** Null adds a newcomer. */
  login: string | null;
  onClose(): void;
}

interface PersonFormProps {
  member: Member | undefined;
  onEdit(login: string): void;
  onClose(): void;
}

/** Edits what is known of a person, or adds a newcomer. */
export function PersonDialog({ login: first, onClose }: PersonDialogProps): ReactNode {
  const [login, setLogin] = useState(first);
  const member = useCore('people', { logins: [login ?? ''] }, { enabled: login !== null }).data?.[0];
  if (login !== null && !member) return null;
  return (
    <Modal opened title={member?.name ?? 'Add a newcomer'} size={520} onClose={onClose}>
      <PersonForm key={login} member={member} onEdit={setLogin} onClose={onClose} />
    </Modal>
  );
}

function PersonForm({ member, onEdit, onClose }: PersonFormProps): ReactNode {
  const { data: choices } = useCore('choices', {});
  const [login, setLogin] = useState(member?.login ?? '');
  const [changes, setChanges] = useState<PersonFacts>({});
  const isLeaveOver = (member?.facts.awayUntil ?? 0) <= Date.now();
  const facts = { ...member?.facts, ...(isLeaveOver && { awayFrom: null, awayUntil: null }), ...changes };
  const change = (more: PersonFacts): void => setChanges({ ...changes, ...more });
  const { data: namesake } = useCore('findPerson', { login }, { enabled: !member });
  const errors = fieldErrors(personSchema, changes);
  const leaveError = leaveProblem(facts, Date.now());

  async function save(event: SubmitEvent): Promise<void> {
    event.preventDefault();
    if (await act('setPerson', { login, facts: member ? changes : { ...changes, name: changes.name ?? login } }))
      onClose();
  }

  const leaveDay = (label: string, field: 'awayFrom' | 'awayUntil', error?: string | null): ReactNode => (
    <TextInput
      type="date"
      label={label}
      error={error}
      defaultValue={facts[field] ? calendarDay(facts[field]) : ''}
      onChange={({ currentTarget: { value } }) =>
        change({ awayFrom: facts.awayFrom, awayUntil: facts.awayUntil, [field]: startOfDay(value) || null })
      }
    />
  );

  return (
    <Stack component="form" gap="xs" onSubmit={save}>
      {!member && (
        <Group grow align="start">
          <TextInput
            label="Login in the tracker"
            required
            data-autofocus
            value={login}
            error={namesake && `${namesake.name} is already here.`}
            onChange={(event) => setLogin(event.currentTarget.value)}
          />
          <TextInput
            label="Name"
            error={errors.name}
            onChange={(event) => change({ name: event.currentTarget.value.trim() || undefined })}
          />
        </Group>
      )}
      {namesake && (
        <Button variant="default" onClick={() => onEdit(namesake.login)}>
          Edit {namesake.name} instead
        </Button>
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
      <NumberInput
        label="Capacity, in open bugs"
        allowNegative={false}
        allowDecimal={false}
        hideControls
        placeholder={member ? String(member.capacity) : ''}
        value={facts.capacity ?? ''}
        error={errors.capacity}
        onChange={(value) => change({ capacity: value === '' ? null : Number(value) })}
      />
      <Group grow align="start">
        {leaveDay('Away from, if not today', 'awayFrom')}
        {leaveDay('Back on', 'awayUntil', leaveError)}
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
        <Button type="submit" disabled={Boolean(namesake || leaveError) || Object.keys(errors).length > 0}>
          Save
        </Button>
      </Group>
    </Stack>
  );
}
