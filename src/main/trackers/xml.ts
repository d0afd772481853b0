import { Parser } from 'htmlparser2';
import { BadExport, CUT_SHORT, FOREIGN, LIMITS, type Reader, TOO_DEEP, TOO_LARGE, TOO_WIDE } from './reader';

export interface XmlElement {
  name: string;
  attributes: Record<string, string>;
  children: XmlElement[];
  text: string;
}

/** One kind of XML export. */
export interface XmlDialect {
  /** The name of the elements that are handed over whole. */
  recordName: string;
  /** Elements inside a record that are passed over unread. */
  ignoredNames: string[];
  /** Elements that hold HTML, whose tags come unescaped in a copy made from a browser's window. */
  htmlNames?: string[];
  /** An element outside any record, as it opens. */
  outer(name: string, attributes: Record<string, string>): void;
  record(element: XmlElement): void;
  end?(): void;
}

// biome-ignore lint/suspicious/noControlCharactersInRegex: some servers emit these, though XML forbids them
const CONTROL_CHARACTERS = /[\x00-\x08\x0b\x0c\x0e-\x1f]/g;

export function child(element: XmlElement, name: string): XmlElement | undefined {
  return element.children.find((candidate) => candidate.name === name);
}

export function childrenOf(element: XmlElement | undefined, name: string): XmlElement[] {
  return element?.children.filter((candidate) => candidate.name === name) ?? [];
}

export function textOf(element: XmlElement, name: string): string | undefined {
  return child(element, name)?.text.trim();
}

/** Streams records out of XML. The parser knows no DTD and no entities but XML's own five. */
export function xmlReader(dialectFor: (rootName: string) => XmlDialect | undefined): Reader {
  let dialect: XmlDialect | undefined;
  const open: XmlElement[] = [];
  let depth = 0;
  let ignoredDepth = 0;
  let htmlDepth = 0;
  let held = 0;
  let parts = 0;
  let hasEnded = false;

  function countPart(): void {
    if (++parts > LIMITS.recordParts) throw new BadExport(TOO_WIDE);
  }

  const parser = new Parser(
    {
      onattribute: countPart,
      onopentag(name, attributes) {
        countPart();
        if (++depth > LIMITS.nesting) throw new BadExport(TOO_DEEP);
        if (!dialect && name.toLowerCase() === 'html')
          throw new BadExport('is a web page, not an export; the tracker may have asked for a login');
        dialect ??= dialectFor(name);
        if (!dialect) throw new BadExport(FOREIGN);
        const parent = open.at(-1);
        if (ignoredDepth > 0 || (parent && dialect.ignoredNames.includes(name))) ignoredDepth++;
        else if (!parent && name !== dialect.recordName) dialect.outer(name, attributes);
        else if (parent && dialect.htmlNames?.includes(parent.name)) {
          htmlDepth++;
          parent.text += `<${name}>`;
        } else {
          const element = { name, attributes, children: [], text: '' };
          parent?.children.push(element);
          open.push(element);
        }
      },
      ontext(text) {
        if (ignoredDepth === 0 && open.length > 0) open[open.length - 1].text += text;
      },
      onclosetag(name, isImplied) {
        if (hasEnded) throw new BadExport(CUT_SHORT);
        if (isImplied && name === dialect?.recordName && open[0]?.children.length) throw new BadExport(CUT_SHORT);
        depth--;
        if (ignoredDepth > 0) {
          ignoredDepth--;
          return;
        }
        if (htmlDepth > 0) {
          htmlDepth--;
          if (!isImplied) open[open.length - 1].text += `</${name}>`;
          return;
        }
        const element = open.pop();
        if (element) element.text = element.text.replace(/\r\n?/g, '\n');
        if (element && open.length === 0) {
          held = 0;
          parts = 0;
          dialect?.record(element);
        }
      },
    },
    { xmlMode: true },
  );

  return {
    write(text) {
      if (ignoredDepth === 0) held += text.length;
      if (held > LIMITS.recordCharacters) throw new BadExport(TOO_LARGE);
      parser.write(text.replace(CONTROL_CHARACTERS, ''));
    },
    end() {
      hasEnded = true;
      parser.end();
      if (!dialect) throw new BadExport(FOREIGN);
      dialect.end?.();
    },
  };
}
