import { Button, Table, Text } from '@mantine/core';
import { type ReactNode, useState } from 'react';

const PAGE = 100;

interface DataTableProps<Row> {
  /** Undefined while they load. */
  rows: Row[] | undefined;
  keyOf(row: Row): string | number;
  columns: { heading: string; cell(row: Row): ReactNode }[];
  empty: ReactNode;
}

export function DataTable<Row>({ rows, keyOf, columns, empty }: DataTableProps<Row>): ReactNode {
  const [shown, setShown] = useState(PAGE);
  if (!rows)
    return (
      <Text size="sm" c="dimmed" role="status">
        Loading…
      </Text>
    );
  if (rows.length === 0) return empty;
  return (
    <>
      <Table fz={13} verticalSpacing={5} borderColor="var(--line)">
        <Table.Thead>
          <Table.Tr>
            {columns.map(({ heading }) => (
              <Table.Th key={heading} fw={600}>
                {heading}
              </Table.Th>
            ))}
          </Table.Tr>
        </Table.Thead>
        <Table.Tbody>
          {rows.slice(0, shown).map((row) => (
            <Table.Tr key={keyOf(row)}>
              {columns.map(({ heading, cell }) => (
                <Table.Td key={heading}>{cell(row)}</Table.Td>
              ))}
            </Table.Tr>
          ))}
        </Table.Tbody>
      </Table>
      {rows.length > shown && (
        <Button variant="default" mt="xs" onClick={() => setShown(shown + PAGE)}>
          Show more
        </Button>
      )}
    </>
  );
}
