import { Button, Group, Modal, Text, Textarea } from '@mantine/core';
import { type ReactNode, useState } from 'react';
import type { Decision } from '../../../shared/decisions';

const KINDS = {
  comment: { title: 'Comment', advice: 'It goes to the tracker with your other decisions.' },
  note: { title: 'Private note', advice: 'It stays in this project, and is never sent or exported.' },
};

export type WritingKind = keyof typeof KINDS;

interface WritingDialogProps {
  kind: WritingKind;
  scope: string;
  onAnswer(decisions: Decision[]): void;
  onClose(): void;
}

export function WritingDialog({ kind, scope, onAnswer, onClose }: WritingDialogProps): ReactNode {
  const [text, setText] = useState('');
  const { title, advice } = KINDS[kind];

  function save(): void {
    if (!text.trim()) return;
    onClose();
    onAnswer([{ kind, text }]);
  }

  return (
    <Modal opened title={title + scope} size={580} onClose={onClose}>
      <Textarea
        autoFocus
        data-autofocus
        aria-label={title}
        rows={4}
        maxLength={20_000}
        value={text}
        onChange={(event) => setText(event.currentTarget.value)}
        onKeyDown={(event) => {
          if (event.key !== 'Enter' || event.shiftKey || event.nativeEvent.isComposing) return;
          event.preventDefault();
          save();
        }}
      />
      <Group justify="space-between" wrap="nowrap" mt="sm">
        <Text size="xs" c="dimmed">
          {advice} Shift Enter starts a new line.
        </Text>
        <Button flex="none" disabled={!text.trim()} onClick={save}>
          Save
        </Button>
      </Group>
    </Modal>
  );
}
