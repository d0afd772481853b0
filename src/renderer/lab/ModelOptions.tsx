import { Checkbox, Group, NumberInput, TextInput } from '@mantine/core';
import type { ReactNode } from 'react';
import { fieldErrors } from '../../shared/invalid-input';
import { type TrainingOptions, trainingOptionsSchema } from '../../shared/models';

export type Options = Partial<TrainingOptions>;

const SIZES = { width: 'Width', epochs: 'Epochs', layers: 'Graph layers', sampling: 'Sampling', clusters: 'Clusters' };
const PLACES = {
  wordVectors: { label: 'word2vec file', placeholder: 'Learn from the reports' },
  encoder: { label: "BERT's hub name or folder", placeholder: 'Xenova/all-MiniLM-L6-v2' },
};

interface SizeProps {
  label: string;
  placeholder: string;
  error?: string;
  value: number | undefined;
  onChange(value: number | undefined): void;
}

export function SizeInput({ value, onChange, ...words }: SizeProps): ReactNode {
  return (
    <NumberInput
      {...words}
      size="xs"
      w={92}
      min={1}
      hideControls
      allowDecimal={false}
      value={value ?? ''}
      onChange={(next) => onChange(Number(next) || undefined)}
    />
  );
}

export function ModelOptions({ options, onChange }: { options: Options; onChange(change: Options): void }): ReactNode {
  const errors = fieldErrors(trainingOptionsSchema, options);
  return (
    <Group gap="xs" align="start">
      {(Object.keys(SIZES) as (keyof typeof SIZES)[]).map((name) => (
        <SizeInput
          key={name}
          label={SIZES[name]}
          placeholder="Usual"
          error={errors[name]}
          value={options[name]}
          onChange={(value) => onChange({ [name]: value })}
        />
      ))}
      {(['wordVectors', 'encoder'] as const).map((name) => (
        <TextInput
          key={name}
          {...PLACES[name]}
          size="xs"
          flex={1}
          value={options[name] ?? ''}
          onChange={(event) => onChange({ [name]: event.currentTarget.value || undefined })}
        />
      ))}
      <Checkbox
        size="xs"
        mt={31}
        label="Download it if need be"
        checked={options.download ?? false}
        onChange={(event) => onChange({ download: event.currentTarget.checked })}
      />
    </Group>
  );
}
