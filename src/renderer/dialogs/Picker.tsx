import { Combobox, Group, Modal, Stack, Text, TextInput, useCombobox } from '@mantine/core';
import { type KeyboardEvent, type ReactNode, useEffect, useRef, useState } from 'react';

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
  /**
   * An option made from what was typed, for values that are on no list. It comes last, unless it says that it
   * is exactly what was meant. A string says why the text cannot be taken.
   */
  fromText?(text: string): (PickerOption<Value> & { isExact?: boolean }) | string | null;
  /** Options that the caller found for the text, which it hears through `onType`. They are not narrowed again. */
  found?: PickerOption<Value>[];
  onType?(text: string): void;
  /** Offers a second field, for a comment to go with the pick. */
  takesComment?: boolean;
  onPick(value: Value, how: { withShift: boolean; comment: string }): void;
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
export function Picker<Value>(props: PickerProps<Value>): ReactNode {
  const { title, placeholder, hint, options, fromText, found = [], onType, takesComment, onPick, onClose } = props;
  const [typed, setTyped] = useState('');
  const [comment, setComment] = useState('');
  // The dialog sets the focus a moment after it opens, by when a quick Tab may have moved on.
  const [isCommenting, setIsCommenting] = useState(false);
  const withShift = useRef(false);
  const combobox = useCombobox({ opened: true });
  const text = typed.trim();
  const made = text ? fromText?.(text) : null;
  const own = made && typeof made !== 'string' ? made : null;
  const listed = [...matching(options ?? [], text), ...found];
  const offered = own?.isExact ? [own, ...listed] : [...listed, ...(own ? [own] : [])];
  const shown = offered.filter(
    (option, n) => offered.findIndex(({ value }) => JSON.stringify(value) === JSON.stringify(option.value)) === n,
  );

  const listKey = shown.map(({ label }) => label).join();
  const [list, setList] = useState<HTMLElement | null>(null);
  // biome-ignore lint/correctness/useExhaustiveDependencies: the store is a new object at every render
  useEffect(() => void combobox.selectFirstOption(), [listKey, list]);

  function submit(position: string): void {
    onClose();
    onPick(shown[Number(position)].value, { withShift: withShift.current, comment: comment.trim() });
  }

  function noteKey(event: KeyboardEvent): void {
    withShift.current = event.shiftKey;
    if (event.key === 'Escape') onClose();
    // An option that has only just arrived is drawn before the effect selects it.
    if (event.key === 'Enter' && combobox.getSelectedOptionIndex() === -1) combobox.selectFirstOption();
  }

  return (
    <Modal opened title={title} size={580} onClose={onClose}>
      <Stack gap={0}>
        <Combobox store={combobox} onOptionSubmit={submit}>
          <Combobox.EventsTarget withExpandedAttribute>
            <TextInput
              autoFocus
              data-autofocus={!isCommenting || undefined}
              aria-label={title}
              placeholder={placeholder ?? 'Type to narrow the list'}
              value={typed}
              error={typeof made === 'string' && shown.length === 0 && made}
              onChange={({ currentTarget: { value } }) => {
                setTyped(value);
                onType?.(value.trim());
              }}
              onKeyDownCapture={noteKey}
            />
          </Combobox.EventsTarget>
          {/* Drawn under the list, but the next stop for Tab. */}
          {takesComment && (
            <Combobox.EventsTarget withExpandedAttribute>
              <TextInput
                size="xs"
                mt="xs"
                style={{ order: 1 }}
                aria-label="Comment"
                placeholder="Tab to add a comment, which the tracker will show"
                data-autofocus={isCommenting || undefined}
                onFocus={() => setIsCommenting(true)}
                value={comment}
                onChange={(event) => setComment(event.currentTarget.value)}
                onKeyDownCapture={noteKey}
              />
            </Combobox.EventsTarget>
          )}
          <Combobox.Options
            ref={setList}
            tabIndex={0}
            mt="xs"
            mah={320}
            style={{ overflowY: 'auto' }}
            aria-label={title}
          >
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
      </Stack>
      <Text size="xs" c="dimmed" mt="xs">
        {options && shown.length === 0 && !made ? 'Nothing matches; type something else.' : hint}
      </Text>
    </Modal>
  );
}
