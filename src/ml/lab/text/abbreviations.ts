/** Abbreviations that are common in product and component names across software projects. */
const EXPANSIONS = new Map([
  ['a11y', 'accessibility'],
  ['api', 'application programming interface'],
  ['cli', 'command line interface'],
  ['config', 'configuration'],
  ['db', 'database'],
  ['doc', 'documentation'],
  ['docs', 'documentation'],
  ['dom', 'document object model'],
  ['gc', 'garbage collection'],
  ['gfx', 'graphics'],
  ['gui', 'graphical user interface'],
  ['i18n', 'internationalization'],
  ['ide', 'integrated development environment'],
  ['io', 'input output'],
  ['js', 'javascript'],
  ['l10n', 'localization'],
  ['os', 'operating system'],
  ['perf', 'performance'],
  ['qa', 'quality assurance'],
  ['releng', 'release engineering'],
  ['sdk', 'software development kit'],
  ['ui', 'user interface'],
  ['ux', 'user experience'],
  ['vm', 'virtual machine'],
]);

export function expandAbbreviations(name: string): string {
  return name.replace(/[\p{L}\p{N}]+/gu, (word) => EXPANSIONS.get(word.toLowerCase()) ?? word);
}
