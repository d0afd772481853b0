import { Container, Group, Tabs, TextInput } from '@mantine/core';
import { IconSearch } from '@tabler/icons-react';
import { type ReactNode, useState } from 'react';
import type { QueueQuery } from '../../shared/queue';
import { Accounts } from './Accounts';
import { Components } from './Components';
import { People } from './People';
import { Rules } from './Rules';
import { Terms } from './Terms';

interface TeamProps {
  section: string | null;
  onSection(section: string | null): void;
  onShowQueue(query: Partial<QueueQuery>): void;
}

export function TeamScreen({ section, onSection, onShowQueue }: TeamProps): ReactNode {
  const [search, setSearch] = useState('');
  const matches = (...texts: (string | null)[]): boolean =>
    texts.join(' ').toLowerCase().includes(search.trim().toLowerCase());
  const sections = {
    people: { title: 'People', content: <People matches={matches} onShowQueue={onShowQueue} /> },
    rules: { title: 'Rules', content: <Rules matches={matches} /> },
    accounts: { title: 'Accounts', content: <Accounts matches={matches} /> },
    terms: { title: 'Tracker words', content: <Terms matches={matches} /> },
    components: { title: 'Components', content: <Components matches={matches} /> },
  };
  return (
    <Container size="xl" py="sm">
      <Tabs value={section} onChange={onSection} keepMounted={false}>
        <Group mb="sm">
          <Tabs.List flex={1}>
            {Object.entries(sections).map(([value, { title }]) => (
              <Tabs.Tab key={value} value={value}>
                {title}
              </Tabs.Tab>
            ))}
          </Tabs.List>
          <TextInput
            size="xs"
            aria-label="Find"
            placeholder="Find"
            leftSection={<IconSearch size={14} />}
            value={search}
            onChange={(event) => setSearch(event.currentTarget.value)}
          />
        </Group>
        {Object.entries(sections).map(([value, { content }]) => (
          <Tabs.Panel key={value} value={value}>
            {content}
          </Tabs.Panel>
        ))}
      </Tabs>
    </Container>
  );
}
