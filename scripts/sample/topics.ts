/** Lanternfish is an invented note-taking app. None of these people or faults exists. */

export interface Topic {
  component: string;
  /** Who fixes it, in each third of the project's life. */
  owners: [string, string, string];
  subjects: string[];
  faults: string[];
  details: string[];
  frames?: string[];
}

export const NAMES: Record<string, string> = {
  amara: 'Amara Oyelaran',
  bruno: 'Bruno Castellane',
  chiyo: 'Chiyo Hanabusa',
  dagny: 'Dagny Solvik',
  emeka: 'Emeka Thornbury',
  farah: 'Farah Quennell',
  gil: 'Gil Marchetti',
  hana: 'Hana Voskuijl',
  ivo: 'Ivo Pendergast',
  sam: 'Sam Ashgrove (Support)',
  tess: 'Tess Ilunga (QA)',
  nobody: 'Nobody; free to take',
  'build-bot': 'Build Bot',
};

export const TOPICS: Topic[] = [
  {
    component: 'Sync',
    owners: ['amara', 'amara', 'amara'],
    subjects: ['Conflict merge', 'Offline queue', 'Revision history', 'Conflicted copy', 'Delta upload'],
    faults: [
      'loses the newer edit',
      'duplicates a notebook',
      'never finishes after reconnecting',
      'restores deleted notes',
    ],
    details: [
      'I edited the same note on two devices while one was offline.',
      'After reconnecting, the merge kept the older revision and dropped my paragraph.',
      'The queue shows three pending uploads that never drain.',
      'A conflicted copy appears every time the laptop wakes.',
    ],
    frames: ['sync.MergeEngine.resolveConflict', 'sync.RevisionLog.replay', 'sync.UploadQueue.drain'],
  },
  {
    component: 'Sync',
    owners: ['gil', 'gil', 'ivo'],
    subjects: ['Sign-in', 'Token refresh', 'Single sign-on', 'Proxy authentication', 'Password reset'],
    faults: [
      'loops back to the login page',
      'fails with a certificate error',
      'expires after an hour',
      'rejects valid credentials',
    ],
    details: [
      'Our office proxy inspects TLS, and the certificate is in the system keychain.',
      'The server answers 401 although the session token is fresh.',
      'Logging out and in again helps until the token expires.',
      'It began when our company switched identity provider.',
    ],
    frames: ['auth.TokenStore.refresh', 'auth.Handshake.verifyCertificate', 'auth.Session.open'],
  },
  {
    component: 'Editor',
    owners: ['bruno', 'bruno', 'bruno'],
    subjects: ['Table cell', 'Nested checklist', 'Pasted table', 'Numbered list', 'Column resizing'],
    faults: [
      'loses its indentation',
      'collapses after undo',
      'shifts rows to the left',
      'breaks the formatting below it',
    ],
    details: [
      'I pasted a table from a spreadsheet and the merged cells were split.',
      'Pressing Tab in the last column should add a row.',
      'The bullets restart their numbering after a heading.',
      'Undo brings back the rows but not the column widths.',
    ],
  },
  {
    component: 'Editor',
    owners: ['chiyo', 'chiyo', 'chiyo'],
    subjects: ['Caret', 'IME composition', 'Right-to-left text', 'Emoji selection', 'Dead-key input'],
    faults: [
      'jumps to the start of the line',
      'drops characters',
      'is drawn in the wrong place',
      'doubles the last letter',
    ],
    details: [
      'I type Japanese with the system keyboard, and the candidate window covers the caret.',
      'In a paragraph that mixes Arabic and English the arrow keys move the wrong way.',
      'Backspace removes half of a combined character.',
      'The accent is committed before the composition ends.',
    ],
  },
  {
    component: 'Search',
    owners: ['dagny', 'dagny', 'dagny'],
    subjects: ['Search index', 'Phrase query', 'Tag filter', 'Result ranking', 'Snippet highlighting'],
    faults: [
      'misses recently changed notes',
      'returns stale results',
      'is rebuilt at every start',
      'ignores quoted words',
    ],
    details: [
      'The query finds the word in titles but not in the body.',
      'Reindexing takes twenty minutes with nine thousand notes.',
      'Exact matches are ranked below fuzzy ones.',
      'Filtering by two tags returns notes that have neither.',
    ],
    frames: ['search.IndexWriter.commit', 'search.QueryParser.phrase', 'search.Segment.open'],
  },
  {
    component: 'Import and export',
    owners: ['emeka', 'emeka', 'hana'],
    subjects: ['PDF export', 'Print preview', 'Page header', 'Embedded font', 'Landscape printing'],
    faults: ['cuts off the right margin', 'leaves blank pages', 'renders images blurred', 'ignores the paper size'],
    details: [
      'The exported PDF breaks a picture across two pages.',
      'On A4 the footer is printed over the last line.',
      'The font is replaced by a serif one in the printed copy.',
      'The preview looks right, but the printer gets other margins.',
    ],
    frames: ['export.PdfWriter.layoutPage', 'export.FontCache.embed'],
  },
  {
    component: 'Import and export',
    owners: ['emeka', 'emeka', 'emeka'],
    subjects: ['Markdown import', 'Backup archive', 'Front matter', 'Attachment link', 'Folder import'],
    faults: [
      'skips files with long names',
      'mangles relative links',
      'stops at the first bad file',
      'forgets creation dates',
    ],
    details: [
      'I imported a folder of Markdown files from another app.',
      'The zip archive restores, but its attachments are missing.',
      'Links between the imported files point to the old folder.',
      'The importer treats the front matter as body text.',
    ],
  },
  {
    component: 'Interface',
    owners: ['farah', 'farah', 'farah'],
    subjects: ['Screen reader', 'Keyboard focus', 'Dark theme', 'High-contrast mode', 'Sidebar'],
    faults: [
      'skips the toolbar buttons',
      'hides the selected notebook',
      'makes labels unreadable',
      'gets stuck in the dialog',
    ],
    details: [
      'The buttons have no accessible label, so each is announced as "button".',
      'Grey text on the dark sidebar has too little contrast.',
      'The focus ring disappears after closing the dialog.',
      'At 200% zoom the icons overlap their labels.',
    ],
  },
  {
    component: 'Interface',
    owners: ['gil', 'hana', 'hana'],
    subjects: ['Auto-update', 'Installer', 'Tray icon', 'Start-up', 'Uninstaller'],
    faults: [
      'asks for administrator rights',
      'leaves the old version running',
      'is blocked as unsigned',
      'hangs on the splash screen',
    ],
    details: [
      'The update downloads, restarts, and then offers the same version again.',
      'Installing for all users fails with a permission error.',
      'The antivirus quarantines the launcher after each update.',
      'Two tray icons remain until I reboot.',
    ],
  },
];
