import { Combobox, Group, Modal, Text, TextInput, useCombobox } from '@mantine/core';
import { type ReactNode, useEffect, useRef, useState } from 'react';

const MOST_SHOWN = 50;

export interface PickerOption<Value> {
  label: string;
  /** Searched, and shown beside the label. */
  detail?: string;
  aside?: ReactNode;
  value: Value;
}

export interface PickerProps<Value> {
  title: string;
  placeholder?: string;
  hint?: string;
  /** Undefined while they load. */
  options: PickerOption<Value>[] | undefined;
  /** An option made from what was typed, for values that are on no list. */
  fromText?(text: string): PickerOption<Value> | null;
  onPick(value: Value, how: { withShift: boolean }): void;
  onClose(): void;
}

function matching<Value>(options: PickerOption<Value>[], typed: string): PickerOption<Value>[] {
  const text = typed.toLowerCase();
  const words = text.split(/\s+/);
  const found = options.filter(({ label, detail }) =>
    words.every((word) => `${label} ${detail ?? ''}`.toLowerCase().includes(word)),
  );
  const closeness = ({ label }: PickerOption<Value>): number =>
    Number(label.toLowerCase().startsWith(text)) + Number(label.toLowerCase() === text);
  return found.sort((a, b) => closeness(b) - closeness(a)).slice(0, MOST_SHOWN);
}

/** Type to narrow a list, and Enter to take the first. */
export function Picker<Value>({
  title,
  placeholder,
  hint,
  options,
  fromText,
  onPick,
  onClose,
}: PickerProps<Value>): ReactNode {
  const [typed, setTyped] = useState('');
  const withShift = useRef(false);
  const combobox = useCombobox({ opened: true });
  const text = typed.trim();
  const listed = matching(options ?? [], text);
  const isListed = listed.some(({ label }) => label.toLowerCase() === text.toLowerCase());
  const shown = [...listed, ...[text && !isListed ? fromText?.(text) : null].flatMap((option) => option ?? [])];

  const listKey = shown.map(({ label }) => label).join();
  const [list, setList] = useState<HTMLElement | null>(null);
  // biome-ignore lint/correctness/useExhaustiveDependencies: the store is a new object at every render
  useEffect(() => void combobox.selectFirstOption(), [listKey, list]);

  function submit(position: string): void {
    onClose();
    onPick(shown[Number(position)].value, { withShift: withShift.current });
  }

  return (
    <Modal opened title={title} size={560} onClose={onClose}>
      <Combobox store={combobox} onOptionSubmit={submit}>
        <Combobox.EventsTarget withExpandedAttribute>
          <TextInput
            autoFocus
            data-autofocus
            aria-label={title}
            placeholder={placeholder ?? 'Type to narrow the list'}
            value={typed}
            onChange={(event) => setTyped(event.currentTarget.value)}
            onKeyDownCapture={(event) => {
              withShift.current = event.shiftKey;
              if (event.key === 'Escape') onClose();
            }}
          />
        </Combobox.EventsTarget>
        <Combobox.Options ref={setList} tabIndex={0} mt="xs" mah={320} style={{ overflowY: 'auto' }} aria-label={title}>
          {[...shown.entries()].map(([position, { label, detail, aside }]) => (
            <Combobox.Option key={position} value={String(position)}>
              <Group gap="xs" wrap="nowrap">
                <span>{label}</span>
                <Text size="xs" truncate flex={1} opacity={0.9}>
                  {detail}
                </Text>
                {aside}
              </Group>
            </Combobox.Option>
          ))}
        </Combobox.Options>
      </Combobox>
      <Text size="xs" c="dimmed" mt="xs">
        {options && shown.length === 0 ? 'Nothing matches; type something else.' : hint}
      </Text>
    </Modal>
  );
}
