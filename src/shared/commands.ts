export interface CommandInfo {
  title: string;
  /** As Mantine's `useHotkeys` spells it. */
  keys?: string;
}

/** Every action, by menu. The keys, the palette, the shortcut sheet and the native menus all read this. */
export const COMMAND_GROUPS = {
  Project: {
    import: { title: 'Import exports…', keys: 'mod+i' },
    takeBackImport: { title: 'Take back the last import…' },
    sync: { title: 'Sync with the tracker…' },
    repository: { title: 'Git repository…' },
    openProject: { title: 'Open a project…', keys: 'mod+o' },
    export: { title: 'Export decisions…', keys: 'mod+e' },
    send: { title: 'Send decisions to the tracker…' },
    finishMeeting: { title: 'Finish this meeting…', keys: 'shift+f' },
    cleanUp: { title: 'Clean up the backlog…' },
    keepWatch: { title: 'Keep watch…' },
    backUp: { title: 'Back up the project' },
    settings: { title: 'Settings…', keys: 'mod+,' },
    closeProject: { title: 'Close the project' },
  },
  Decide: {
    takeStep: { title: 'Take the next step', keys: 'enter' },
    reviewSure: { title: 'Review the sure steps…', keys: 'shift+s' },
    assign1: { title: 'Assign to rank 1', keys: '1' },
    assign2: { title: 'Assign to rank 2', keys: '2' },
    assign3: { title: 'Assign to rank 3', keys: '3' },
    assign4: { title: 'Assign to rank 4', keys: '4' },
    assign5: { title: 'Assign to rank 5', keys: '5' },
    assignReporter: { title: 'Assign to the reporter', keys: 'r' },
    assign: { title: 'Assign to anyone…', keys: 'a' },
    keep: { title: 'Keep the owner', keys: 'o' },
    accept: { title: 'Accept for the default assignee', keys: 'y' },
    unassigned: { title: 'Park it, with nobody', keys: 'u' },
    ask: { title: 'Ask a person…', keys: 'q' },
    cc: { title: 'CC a person…', keys: 'c' },
    needinfo: { title: 'Ask the reporter for information…', keys: 'i' },
    duplicate: { title: 'Duplicate of…', keys: 'd' },
    close: { title: 'Close with a reason…', keys: 'w' },
    move: { title: 'Move to another component…', keys: 'm' },
    priority: { title: 'Set priority…', keys: 'p' },
    milestone: { title: 'Set milestone…', keys: 't' },
    severity: { title: 'Set severity…', keys: 's' },
    labels: { title: 'Add or remove a label…', keys: 'l' },
    comment: { title: 'Comment…', keys: 'shift+c' },
    note: { title: 'Private note…', keys: 'shift+n' },
    snooze: { title: 'Snooze…', keys: 'h' },
    plan: { title: 'Plan a batch…', keys: 'b' },
    undo: { title: 'Undo', keys: 'z' },
    redo: { title: 'Redo', keys: 'shift+z' },
    reverse: { title: 'Reverse what was already sent', keys: 'shift+r' },
  },
  Go: {
    next: { title: 'Next bug', keys: 'j' },
    previous: { title: 'Previous bug', keys: 'k' },
    readOn: { title: 'Scroll the report down', keys: 'space' },
    readBack: { title: 'Scroll the report up', keys: 'shift+space' },
    select: { title: 'Select this bug', keys: 'x' },
    selectAll: { title: 'Select all or none', keys: 'shift+x' },
    nextAnswer: { title: 'Explain the next suggestion', keys: 'e' },
    previousAnswer: { title: 'Explain the one before', keys: 'shift+e' },
    numbers: { title: 'Show the numbers behind it', keys: '.' },
    search: { title: 'Search', keys: '/' },
    filter: { title: 'Filter and sort', keys: 'f' },
    group: { title: 'Group by next step', keys: 'shift+g' },
    chooseView: { title: 'Go to a view…', keys: 'g' },
    paste: { title: 'Paste a report…', keys: 'n' },
    showTriage: { title: 'Triage', keys: 'mod+1' },
    showTeam: { title: 'Team', keys: 'mod+2' },
    showAccuracy: { title: 'Accuracy', keys: 'mod+3' },
    showLog: { title: 'Log', keys: 'mod+4' },
    showOverview: { title: 'Overview', keys: 'mod+5' },
  },
  Models: {
    switchModel: { title: "Atten-CRNN's heatmap, and back", keys: 'v' },
    trainNetwork: { title: 'Train Atten-CRNN' },
    showLab: { title: 'Lab', keys: 'mod+6' },
    backends: { title: 'Check the GPU and CPU…' },
  },
  Help: {
    palette: { title: 'Command palette', keys: 'mod+k' },
    shortcuts: { title: 'Keyboard shortcuts', keys: '?' },
    exportGuide: { title: 'How to make the next export' },
    openLog: { title: 'Open the log file' },
  },
} satisfies Record<string, Record<string, CommandInfo>>;

const { Project, Decide, Go, Models, Help } = COMMAND_GROUPS;
export const COMMANDS = { ...Project, ...Decide, ...Go, ...Models, ...Help };

export type CommandId = keyof typeof COMMANDS;

export function commandsIn(group: Record<string, CommandInfo>): [CommandId, CommandInfo][] {
  return Object.entries(group) as [CommandId, CommandInfo][];
}
