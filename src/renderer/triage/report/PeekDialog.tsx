import { Modal } from '@mantine/core';
import type { ReactNode } from 'react';
import { useCore } from '../../client/core';
import { ReportView } from './ReportView';

/** Another bug, without losing one's place in the queue. */
export function PeekDialog({ id, onClose }: { id: string; onClose(): void }): ReactNode {
  const { data: bug, error } = useCore('bug', { id });
  return (
    <Modal opened title={`Bug ${id}`} size={820} onClose={onClose} styles={{ body: { padding: 0 } }}>
      {bug ? <ReportView bug={bug} heat={null} /> : error?.message}
    </Modal>
  );
}
