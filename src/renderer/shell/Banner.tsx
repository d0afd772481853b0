import { CloseButton } from '@mantine/core';
import { IconAlertTriangle, IconInfoCircle } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import classes from './shell.module.css';

interface BannerProps {
  title: string;
  isFailure?: boolean;
  onClose(): void;
  children?: ReactNode;
}

/** A line across the window, which stays until it is dismissed. */
export function Banner({ title, isFailure, onClose, children }: BannerProps): ReactNode {
  const Icon = isFailure ? IconAlertTriangle : IconInfoCircle;
  return (
    <div className={classes.banner} role={isFailure ? 'alert' : 'status'}>
      <Icon size={16} />
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard must be able to scroll it */}
      <div tabIndex={0}>
        <b>{title}</b>
        {children}
      </div>
      <CloseButton size="sm" aria-label="Dismiss" onClick={onClose} />
    </div>
  );
}
