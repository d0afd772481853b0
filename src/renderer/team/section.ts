export interface SectionProps {
  /** Whether any of the texts has what the lead is looking for. */
  matches(...texts: (string | null)[]): boolean;
}
