import { JSONParser, TokenType } from '@streamparser/json';
import { messageOf } from '../../shared/errors';
import type { Unwrapper } from './json-entries';
import { BadExport, CUT_SHORT, LIMITS, type Reader, TOO_DEEP, TOO_LARGE, TOO_WIDE } from './reader';

/** One value a line. `JSON.parse` makes this many times faster than the reader for any JSON. */
function linesReader(entries: Unwrapper): Reader {
  let pending = '';
  let lineNumber = 0;

  function readLine(line: string, isLast: boolean): void {
    lineNumber++;
    if (line.trim() === '') return;
    // Only a line this long can have too many parts, and the other reader counts them.
    if (line.length > 2 * LIMITS.recordParts) {
      const reader = documentReader(entries);
      reader.write(line);
      reader.end();
      return;
    }
    let value: unknown;
    try {
      value = JSON.parse(line);
    } catch {
      throw new BadExport(isLast ? CUT_SHORT : `is not valid JSON on line ${lineNumber}`);
    }
    entries.take(value);
  }

  return {
    write(text) {
      const lines = text.split('\n');
      lines[0] = pending + lines[0];
      pending = lines.pop() ?? '';
      if (pending.length > LIMITS.recordCharacters) throw new BadExport(TOO_LARGE);
      for (const line of lines) readLine(line, false);
    },
    end: () => readLine(pending, true),
  };
}

/** Hands over each entry of a list as soon as it closes, and then forgets it. */
function documentReader(entries: Unwrapper): Reader {
  const parser = new JSONParser({ separator: '', paths: ['$', '$.*', ...entries.listKeys.map((key) => `$.${key}.*`)] });
  let depth = 0;
  let held = 0;
  let parts = 0;
  let failure: unknown;

  parser.onToken = ({ token }) => {
    if (token === TokenType.LEFT_BRACE || token === TokenType.LEFT_BRACKET) depth++;
    if (token === TokenType.RIGHT_BRACE || token === TokenType.RIGHT_BRACKET) depth--;
    if (depth > LIMITS.nesting) throw new BadExport(TOO_DEEP);
    if (token === TokenType.COMMA && ++parts > LIMITS.recordParts) throw new BadExport(TOO_WIDE);
  };
  parser.onValue = ({ value, key, parent, stack }) => {
    if (stack.length === 1 && !Array.isArray(parent)) return;
    try {
      if (Array.isArray(parent)) entries.take(parent.pop());
      else if (!parent) entries.take(value);
      else if (entries.reads(Object(value), String(key))) delete parent[String(key)];
      else return;
      held = 0;
      parts = 0;
    } catch (error) {
      failure = error;
      throw error;
    }
  };

  return {
    write(text) {
      held += text.length;
      if (held > LIMITS.recordCharacters) throw new BadExport(TOO_LARGE);
      try {
        parser.write(text);
      } catch (error) {
        throw error === failure || error instanceof BadExport
          ? error
          : new BadExport(`is not valid JSON (${messageOf(error)})`);
      }
    },
    end() {
      if (depth > 0) throw new BadExport(CUT_SHORT);
    },
  };
}

function startsWithWholeLine(head: string): boolean {
  try {
    return typeof JSON.parse(head.split('\n', 1)[0]) === 'object';
  } catch {
    return false;
  }
}

/** `head` is the start of the file, which tells JSON Lines from one large document. */
export function jsonReader(head: string, entries: Unwrapper): Reader {
  return startsWithWholeLine(head) ? linesReader(entries) : documentReader(entries);
}
