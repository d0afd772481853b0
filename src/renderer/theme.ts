import { type CSSVariablesResolver, createTheme } from '@mantine/core';

export const theme = createTheme({
  fontFamily: '"Inter Variable", system-ui, sans-serif',
  fontFamilyMonospace: '"JetBrains Mono Variable", ui-monospace, monospace',
  primaryColor: 'sea',
  primaryShade: 7,
  defaultRadius: 6,
  respectReducedMotion: true,
  colors: {
    sea: ['#e8f4fb', '#d0e7f5', '#a3d0ec', '#73b8e2', '#56b4e9', '#2b93cf', '#117fc0', '#0072b2', '#005f96', '#004c78'],
  },
  components: {
    Button: { defaultProps: { size: 'xs' } },
    Menu: {
      defaultProps: { shadow: 'md', transitionProps: { duration: 0 } },
      styles: { item: { fontSize: 13 }, dropdown: { maxHeight: 'calc(100vh - 56px)', overflowY: 'auto' } },
    },
    Modal: {
      defaultProps: {
        closeButtonProps: { 'aria-label': 'Close' },
        transitionProps: { duration: 0 },
        radius: 10,
        overlayProps: { backgroundOpacity: 0.35 },
      },
      styles: { content: { border: '1px solid var(--line)' }, title: { fontWeight: 600, overflowWrap: 'anywhere' } },
    },
    Tooltip: { defaultProps: { multiline: true, maw: 320, events: { hover: true, focus: true, touch: false } } },
  },
});

/** Mantine's own dimmed text falls short of 4.5:1 contrast. */
export const cssVariables: CSSVariablesResolver = () => ({
  variables: {},
  light: {
    '--mantine-color-text': '#1c2024',
    '--mantine-color-error': '#c22a2a',
    '--mantine-color-dimmed': '#5a626b',
    '--mantine-color-default-border': '#d5d9de',
    '--mantine-color-placeholder': '#697179',
    '--mantine-color-anchor': '#005f96',
    '--panel': '#f7f8fa',
    '--line': '#e1e4e8',
    '--hover': '#eceef1',
    '--selected': '#e8f2f9',
    '--warning': '#8a5a00',
    '--supports': '#2b93cf',
    '--opposes': '#e69f00',
    '--heat-limit': '0.62',
  },
  dark: {
    '--mantine-color-body': '#1a1b1e',
    '--mantine-color-text': '#e6e7e9',
    '--mantine-color-error': '#ff8f8f',
    '--mantine-color-dimmed': '#a3a7ad',
    '--mantine-color-placeholder': '#9a9ea5',
    '--panel': '#212226',
    '--line': '#34363b',
    '--hover': '#2c2e33',
    '--selected': '#1b2f3f',
    '--warning': '#f0b94d',
    '--supports': '#1a8ad0',
    '--opposes': '#b57d00',
    '--heat-limit': '0.66',
  },
});
