import { PasswordInput, TextInput } from '@mantine/core';
import type { ReactNode } from 'react';
import { transport } from '../client/transport';

export interface ConnectionValues {
  url: string;
  apiKey: string;
}

interface ConnectionProps {
  values: ConnectionValues;
  onChange(values: ConnectionValues): void;
}

export function Connection({ values, onChange }: ConnectionProps): ReactNode {
  const keeping = transport.isDesktop
    ? "Kept for this address in the system's key store, if it has one; leave empty to use that."
    : 'Used this once, and not kept.';
  return (
    <>
      <TextInput
        label="Bugzilla address"
        placeholder="https://bugs.example.org/"
        required
        data-autofocus
        value={values.url}
        onChange={(event) => onChange({ ...values, url: event.currentTarget.value })}
      />
      <PasswordInput
        label="API key"
        description={keeping}
        autoComplete="off"
        value={values.apiKey}
        onChange={(event) => onChange({ ...values, apiKey: event.currentTarget.value })}
      />
    </>
  );
}
