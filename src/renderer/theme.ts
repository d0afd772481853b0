import { type CSSVariablesResolver, createTheme } from '@mantine/core';

export const theme = createTheme({
  fontFamily: '"Inter Variable", system-ui, sans-serif',
  primaryColor: 'sea',
  primaryShade: 7,
  defaultRadius: 'sm',
  respectReducedMotion: true,
  colors: {
    sea: ['#e8f4fb', '#d0e7f5', '#a3d0ec', '#73b8e2', '#56b4e9', '#2b93cf', '#117fc0', '#0072b2', '#005f96', '#004c78'],
  },
  components: {
    Button: { defaultProps: { size: 'xs' } },
    Modal: { defaultProps: { closeButtonProps: { 'aria-label': 'Close' }, transitionProps: { duration: 0 } } },
    Tooltip: { defaultProps: { multiline: true, maw: 320, events: { hover: true, focus: true, touch: false } } },
  },
});

/** Mantine's own dimmed text falls short of 4.5:1 contrast. */
export const cssVariables: CSSVariablesResolver = () => ({
  variables: {},
  light: {
    '--mantine-color-dimmed': '#5a626b',
    '--mantine-color-placeholder': '#697179',
    '--mantine-color-anchor': '#005f96',
    '--panel': '#f7f8fa',
    '--line': '#e1e4e8',
    '--selected': '#e2f0f9',
    '--supports': '#2b93cf',
    '--opposes': '#e69f00',
    '--heat-limit': '0.62',
  },
  dark: {
    '--mantine-color-body': '#1a1b1e',
    '--mantine-color-text': '#e6e7e9',
    '--mantine-color-dimmed': '#a3a7ad',
    '--mantine-color-placeholder': '#9a9ea5',
    '--panel': '#212226',
    '--line': '#34363b',
    '--selected': '#17344a',
    '--supports': '#1a8ad0',
    '--opposes': '#b57d00',
    '--heat-limit': '0.66',
  },
});
