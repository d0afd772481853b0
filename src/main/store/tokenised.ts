const UNSPACED =
  /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}ー]/gu;

/**
 * Where words are not set apart, each character is a token and a word is found as a phrase.
 * The index can only forget a text as it was given, so a change here needs a migration that rebuilds it.
 */
export function tokenised(text: string): string {
  return text.replace(UNSPACED, ' $& ');
}
