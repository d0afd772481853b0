import { JSONParser, TokenType } from '@streamparser/json';
import { messageOf } from '../../shared/errors';
import { BadExport, CUT_SHORT, LIMITS, type Reader, TOO_DEEP, TOO_LARGE } from './reader';

/** Takes a list's entry, or a whole top-level value. `key` is the entry's, in a list that is an object. */
export type JsonConsumer = (value: unknown, key?: string) => void;

/** The keys under which a reply holds its list. */
const LIST_KEYS = ['bugs', 'issues'];

function consumeWhole(value: unknown, consume: JsonConsumer): void {
  const list = Array.isArray(value)
    ? value
    : LIST_KEYS.map((key) => Object(value)[key]).find((found) => found && typeof found === 'object');
  if (Array.isArray(list)) for (const entry of list) consume(entry);
  else if (list) for (const [key, entry] of Object.entries(list)) consume(entry, key);
  else consume(value);
}

/** One value a line. `JSON.parse` makes this many times faster than the reader for any JSON. */
function linesReader(consume: JsonConsumer): Reader {
  let pending = '';
  let lineNumber = 0;

  function readLine(line: string, isLast: boolean): void {
    lineNumber++;
    if (line.trim() === '') return;
    let value: unknown;
    try {
      value = JSON.parse(line);
    } catch {
      throw new BadExport(isLast ? CUT_SHORT : `is not valid JSON on line ${lineNumber}`);
    }
    consumeWhole(value, consume);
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
function documentReader(consume: JsonConsumer): Reader {
  const parser = new JSONParser({ separator: '', paths: ['$', '$.*', ...LIST_KEYS.map((key) => `$.${key}.*`)] });
  let depth = 0;
  let held = 0;
  let failure: unknown;

  parser.onToken = ({ token }) => {
    if (token === TokenType.LEFT_BRACE || token === TokenType.LEFT_BRACKET) depth++;
    if (token === TokenType.RIGHT_BRACE || token === TokenType.RIGHT_BRACKET) depth--;
    if (depth > LIMITS.nesting) throw new BadExport(TOO_DEEP);
  };
  parser.onValue = ({ value, key, parent, stack }) => {
    if (stack.length === 1 && !Array.isArray(parent)) return;
    held = 0;
    try {
      if (Array.isArray(parent)) consumeWhole(parent.pop(), consume);
      else if (!parent) consumeWhole(value, consume);
      else {
        consume(value, String(key));
        delete parent[String(key)];
      }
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
export function jsonReader(head: string, consume: JsonConsumer): Reader {
  return startsWithWholeLine(head) ? linesReader(consume) : documentReader(consume);
}
