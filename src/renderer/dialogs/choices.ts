import type { Place } from '../../shared/team';
import type { Choices } from '../../shared/views';
import { placeName } from '../../shared/wording';
import type { PickerOption } from './Picker';

export function personOptions(choices: Choices | undefined): PickerOption<string>[] | undefined {
  return choices?.people.map(({ login, name }) => ({ label: name, detail: name === login ? '' : login, value: login }));
}

/** For Mantine's selects. */
export function personItems(choices: Choices | undefined): { value: string; label: string }[] {
  return (
    choices?.people.map(({ login, name }) => ({
      value: login,
      label: name === login ? login : `${name} (${login})`,
    })) ?? []
  );
}

export function placeValue({ product, component }: Place): string {
  return JSON.stringify({ product, component });
}

export function placeFrom(value: string): Place {
  return JSON.parse(value);
}

export function placeItems(choices: Choices | undefined): { value: string; label: string }[] {
  return (
    choices?.components.filter(placeName).map((place) => ({ value: placeValue(place), label: placeName(place) })) ?? []
  );
}
