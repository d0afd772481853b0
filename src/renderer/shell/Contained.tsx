import { Button } from '@mantine/core';
import { notifications } from '@mantine/notifications';
import type { ReactNode } from 'react';
import { ErrorBoundary, type FallbackProps } from 'react-error-boundary';
import { logFailure } from '../client/log-file';
import { Notice } from './Notice';

const ADVICE = 'Your decisions are safe. The log file, in the Help menu, has the details.';

interface ContainedProps {
  /** What the part is called, as the subject of a sentence. */
  name: string;
  /** The part is tried again when this changes. */
  resetKey?: unknown;
  /** For a dialog, which has no place to show a notice in: closes it. */
  onFailure?(): void;
  children: ReactNode;
}

/** Keeps a failure in one part of the window from blanking the rest. */
export function Contained({ name, resetKey, onFailure, children }: ContainedProps): ReactNode {
  const title = `${name} could not be shown`;
  const fallback = ({ resetErrorBoundary }: FallbackProps): ReactNode => (
    <Notice
      title={title}
      action={
        <Button variant="default" onClick={resetErrorBoundary}>
          Try again
        </Button>
      }
    >
      {ADVICE}
    </Notice>
  );
  function report(error: unknown): void {
    logFailure(error);
    if (onFailure) notifications.show({ color: 'red', title, message: ADVICE });
    onFailure?.();
  }

  return (
    <ErrorBoundary fallbackRender={fallback} onError={report} resetKeys={[resetKey]}>
      {children}
    </ErrorBoundary>
  );
}
