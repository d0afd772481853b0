import { Anchor } from '@mantine/core';
import { useQuery } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import type { Alert } from '../../shared/unattended';
import { call, useCore } from '../client/core';
import { Banner } from '../shell/Banner';

const CHECK_EVERY_MS = 5000;

/** Lets the core do what the lead has turned on, and shows its alerts, through the system too if the window is not in front. */
export function Watcher({ onShowBugs }: { onShowBugs(ids: string[]): void }): ReactNode {
  const { data: unattended } = useCore('unattended', {});
  const [alerts, setAlerts] = useState<Alert[]>([]);
  useQuery({
    queryKey: ['watch'],
    enabled: Boolean(unattended?.sync || unattended?.folder),
    refetchInterval: CHECK_EVERY_MS,
    refetchIntervalInBackground: true,
    async queryFn() {
      const fresh = await call('checkUnattended', {});
      if (fresh.length > 0) setAlerts((shown) => [...shown, ...fresh]);
      if (!document.hasFocus() && Notification.permission === 'granted')
        for (const { title, text } of fresh) new Notification(title, { body: text });
      return null;
    },
  });
  const dismiss = (alert: Alert): void => setAlerts((shown) => shown.filter((each) => each !== alert));
  return alerts.slice(0, 1).map((alert) => (
    <Banner key={alert.ids.join()} title={alert.title} isFailure onClose={() => dismiss(alert)}>
      <span>{alert.text}</span>
      <Anchor
        component="button"
        inherit
        underline="always"
        onClick={() => {
          dismiss(alert);
          onShowBugs(alert.ids);
        }}
      >
        Show
      </Anchor>
    </Banner>
  ));
}
