import {
  Button,
  Group,
  Modal,
  MultiSelect,
  NumberInput,
  Stack,
  TagsInput,
  Text,
  Textarea,
  TextInput,
} from '@mantine/core';
import { type ReactNode, useState } from 'react';
import { requests } from '../../shared/api';
import { messageOf } from '../../shared/errors';
import { fieldErrors } from '../../shared/invalid-input';
import type { Preferences } from '../../shared/queue';
import type { ProjectStatus } from '../../shared/views';
import { attempt, call, useCore } from '../client/core';
import { CommandButton } from '../commands/CommandButton';
import { personItems } from './choices';

export function SettingsDialog({ project, onClose }: { project: ProjectStatus; onClose(): void }): ReactNode {
  const { data: products } = useCore('products', {});
  const { data: choices } = useCore('choices', {});
  const [preferences, setPreferences] = useState(project.preferences);
  const [name, setName] = useState(project.leadName);
  const [url, setUrl] = useState(project.trackerUrl ?? '');
  const change = (changes: Partial<Preferences>): void => setPreferences({ ...preferences, ...changes });

  const savedReplies = preferences.savedReplies.filter((reply) => reply.trim());
  const settings = { preferences: { ...preferences, savedReplies }, leadName: name, trackerUrl: url };
  const errors = fieldErrors(requests.setSettings, settings);
  const [refusal, setRefusal] = useState<string>();

  async function save(): Promise<void> {
    await call('setSettings', settings).then(onClose, (error) => setRefusal(messageOf(error)));
  }

  return (
    <Modal opened title="Settings" size={640} onClose={onClose}>
      <Stack gap="xs">
        <Group grow align="start">
          <TextInput
            label="Your name, for the log"
            value={name}
            error={errors.leadName}
            onChange={(event) => setName(event.currentTarget.value)}
            data-autofocus
          />
          <TextInput
            label="The tracker's address, for links"
            placeholder="https://bugs.example.org/"
            value={url}
            error={errors.trackerUrl}
            onChange={(event) => setUrl(event.currentTarget.value)}
          />
        </Group>
        <Group grow align="start">
          {' '}
          <MultiSelect
            label="Your products"
            placeholder={preferences.products?.length ? '' : 'All'}
            searchable
            data={products}
            value={preferences.products ?? []}
            onChange={(products) => change({ products })}
          />
          <NumberInput
            label="Days to wait for an answer"
            allowDecimal={false}
            hideControls
            value={preferences.answerDays || ''}
            error={errors.answerDays}
            onChange={(days) => change({ answerDays: Number(days) })}
          />
        </Group>
        <TagsInput
          label="Statuses that are untriaged whoever holds the bug"
          data={choices?.values.status}
          value={preferences.untriagedStatuses}
          onChange={(untriagedStatuses) => change({ untriagedStatuses })}
        />
        <TagsInput
          label="Statuses in which a default assignee has accepted the bug"
          data={choices?.values.status}
          value={preferences.acceptedStatuses}
          onChange={(acceptedStatuses) => change({ acceptedStatuses })}
        />
        <MultiSelect
          label="People whose bugs are untriaged, like a placeholder's"
          searchable
          limit={50}
          data={personItems(choices)}
          value={preferences.untriagedAccounts}
          onChange={(untriagedAccounts) => change({ untriagedAccounts })}
        />
        <Textarea
          label="Saved replies, one a line"
          rows={4}
          value={preferences.savedReplies.join('\n')}
          onChange={(event) => change({ savedReplies: event.currentTarget.value.split('\n') })}
        />
        {refusal && (
          <Text size="sm" c="var(--mantine-color-error)" role="alert">
            {refusal} Nothing was saved.
          </Text>
        )}
        <Group justify="space-between" mt="xs">
          <CommandButton command="backends" />
          <Button disabled={Object.keys(errors).length > 0} onClick={() => attempt(save)}>
            Save
          </Button>
        </Group>
      </Stack>
    </Modal>
  );
}
