import { messageOf } from '../../shared/errors';

const NO_ROOM = 'The disk is full or failing, so nothing was changed; free some space and try again.';
const READ_ONLY = 'The project or its folder is read-only; copy the project to a folder that you can write to.';

const SENTENCES: [code: RegExp, sentence: string][] = [
  [/^(SQLITE_(FULL|IOERR)|ENOSPC|EFBIG|EDQUOT)/, NO_ROOM],
  [/^(SQLITE_(READONLY|CANTOPEN)|EROFS)/, READ_ONLY],
  [/^SQLITE_CORRUPT/, 'The project file is damaged; go back to a backup, or import into a new project.'],
  [/^SQLITE_BUSY/, 'Another program is writing to the project; try again when it has finished.'],
];

/** The error's message, in the lead's terms if it is the disk's or SQLite's. */
export function explainFailure(error: unknown): string {
  return SENTENCES.find(([code]) => code.test(Object(error).code))?.[1] ?? messageOf(error);
}
