import { Anchor, Text } from '@mantine/core';
import { type ReactNode, useState } from 'react';
import { componentKey } from '../../shared/history';
import type { Place } from '../../shared/team';
import type { ComponentView } from '../../shared/views';
import { percent, placeName } from '../../shared/wording';
import { act, useCore } from '../client/core';
import { personOptions } from '../dialogs/choices';
import { Picker } from '../dialogs/Picker';
import { DataTable } from '../shell/DataTable';
import { Notice } from '../shell/Notice';
import type { SectionProps } from './section';

export function Components({ matches }: SectionProps): ReactNode {
  const { data: choices } = useCore('choices', {});
  const soleOwners = new Map(useCore('team', {}).data?.soleOwners.map((owner) => [componentKey(owner), owner]));
  const [editing, setEditing] = useState<Place | null>(null);
  const risk = (place: Place): number => soleOwners.get(componentKey(place))?.fixes ?? 0;
  return (
    <>
      <Text size="sm" c="dimmed" mb="xs">
        Components that rest on one person come first. Exports do not name a default assignee, so that is inferred;
        their bugs are untriaged until accepted.
      </Text>
      <DataTable<ComponentView>
        rows={choices?.components
          .filter((place) => placeName(place) && matches(placeName(place)))
          .sort((a, b) => risk(b) - risk(a) || b.bugs - a.bugs)}
        keyOf={componentKey}
        empty={<Notice title="No component">Clear the search, or import an export that has components.</Notice>}
        columns={[
          { heading: 'Component', cell: placeName },
          { heading: 'Bugs', cell: ({ bugs }) => bugs.toLocaleString('en') },
          {
            heading: 'Rests on',
            cell: (place) => {
              const owner = soleOwners.get(componentKey(place));
              return owner && `${owner.name}: ${percent(owner.share)} of the year's ${owner.fixes} fixes`;
            },
          },
          {
            heading: 'Default assignee',
            cell: (place) => (
              <Anchor
                component="button"
                inherit
                aria-label={`Default assignee of ${placeName(place)}: ${place.defaultAssignee ?? 'none'}`}
                onClick={() => setEditing(place)}
              >
                {place.defaultAssignee ?? 'None'}
              </Anchor>
            ),
          },
        ]}
      />
      {editing && (
        <Picker<string | null>
          title={`Default assignee of ${placeName(editing)}`}
          options={[{ label: 'None', value: null }, ...(personOptions(choices) ?? [])]}
          onPick={(login) => act('setDefaultAssignee', { ...editing, login })}
          onClose={() => setEditing(null)}
        />
      )}
    </>
  );
}
