import { Group, Modal, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { COMMAND_GROUPS, COMMANDS, commandsIn } from '../../shared/commands';
import { Picker } from '../dialogs/Picker';
import { Keys } from './Keys';
import { isAvailable, runCommand } from './registry';

export function Palette({ onClose }: { onClose(): void }): ReactNode {
  const options = commandsIn(COMMANDS)
    .filter(([id]) => isAvailable(id) && id !== 'palette')
    .map(([id, { title, keys }]) => ({ label: title, value: id, aside: <Keys keys={keys} /> }));
  return <Picker title="Commands" options={options} onPick={runCommand} onClose={onClose} />;
}

export function ShortcutSheet({ onClose }: { onClose(): void }): ReactNode {
  return (
    <Modal opened title="Keyboard shortcuts" size={960} onClose={onClose}>
      <div style={{ columnWidth: '250px', columnGap: 32 }}>
        {Object.entries(COMMAND_GROUPS).map(([group, commands]) => (
          <section key={group} style={{ marginBottom: 12 }}>
            <Text size="xs" fw={600} c="dimmed" mb={4} style={{ breakAfter: 'avoid' }}>
              {group}
            </Text>
            {commandsIn(commands)
              .filter(([, { keys }]) => keys)
              .map(([id, { title, keys }]) => (
                <Group key={id} justify="space-between" wrap="nowrap" fz={13} mih={24}>
                  {title.replace('…', '')}
                  <Keys keys={keys} />
                </Group>
              ))}
          </section>
        ))}
      </div>
    </Modal>
  );
}
