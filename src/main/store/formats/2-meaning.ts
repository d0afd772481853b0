/** Format 2: what each tracker's words mean. */
export const MEANING_CHANGES = '';
