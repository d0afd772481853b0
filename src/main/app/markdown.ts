/** Bug text must come out as text: no emphasis, link, image or HTML. */
export function escapeMarkdown(text: string): string {
  return text.replace(/\s+/g, ' ').replace(/[\\`*_[\]<>|~#&!@$]|:(?=\/\/)|(?<=www)\./g, '\\$&');
}

export function markdownLink(text: string, url: string | null): string {
  return url ? `[${escapeMarkdown(text)}](<${url}>)` : escapeMarkdown(text);
}
