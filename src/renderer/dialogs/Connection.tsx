import { PasswordInput, TextInput } from '@mantine/core';
import { keepPreviousData } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import type { FoundTracker } from '../../shared/sync';
import { useCore } from '../client/core';
import { transport } from '../client/transport';

export interface ConnectionValues {
  url: string;
  apiKey: string;
  email?: string;
}

interface ConnectionProps {
  values: ConnectionValues;
  onChange(values: ConnectionValues): void;
  /** What the server has said of itself, if it was asked. */
  found?: FoundTracker | null;
}

/** The tracker as far as its address tells, which asks nothing of the network. */
export function useGuessedTracker(url: string): FoundTracker | null {
  return useCore('guessTracker', { url }, { placeholderData: keepPreviousData }).data ?? null;
}

export function Connection({ values, onChange, found }: ConnectionProps): ReactNode {
  const guessed = useGuessedTracker(values.url);
  const keeping = transport.isDesktop
    ? "Once it has worked, kept in the system's key store; leave empty to use that."
    : 'Used this once, and not kept.';
  return (
    <>
      <TextInput
        label="Tracker address"
        placeholder="Any page of it, even a bug's"
        required
        data-autofocus
        value={values.url}
        onChange={(event) => onChange({ ...values, url: event.currentTarget.value })}
      />
      {(found ?? guessed)?.guide.asksEmail && (
        <TextInput
          label="E-mail"
          description="Of the token's account; Jira Cloud only."
          value={values.email ?? ''}
          onChange={(event) => onChange({ ...values, email: event.currentTarget.value })}
        />
      )}
      <PasswordInput
        label="API key or token"
        description={keeping}
        autoComplete="off"
        value={values.apiKey}
        onChange={(event) => onChange({ ...values, apiKey: event.currentTarget.value })}
      />
    </>
  );
}
