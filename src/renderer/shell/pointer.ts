import { useWindowEvent } from '@mantine/hooks';

/** Two rules for every button that the mouse presses. */
export function usePointerRules(): void {
  useWindowEvent(
    'click',
    (event) => {
      const button = (event.target as Element).closest('button');
      // A key press has a count of 0.
      if (!button || event.detail === 0) return;
      // By the second click of a double click, the button is already about the next bug.
      if (event.detail > 1) {
        event.stopPropagation();
        event.preventDefault();
      }
      // Otherwise Enter would press it again, in place of taking the next step.
      if (!button.closest('[role="dialog"], [aria-haspopup]')) button.blur();
    },
    { capture: true },
  );
}
