import { Group, NativeSelect, Paper, SimpleGrid, Text, TextInput } from '@mantine/core';
import { useDebouncedValue } from '@mantine/hooks';
import { type ReactNode, useState } from 'react';
import { MODEL_INFO, type ModelName, titleOf } from '../../shared/models';
import type { NamedCandidate } from '../../shared/suggestions';
import type { BugDetail, ProjectStatus } from '../../shared/views';
import { useCore } from '../client/core';
import { formatChance } from '../format';
import { Notice } from '../shell/Notice';
import { HeatLegend } from '../triage/report/HeatText';
import { heatScale } from '../triage/report/heat-marks';
import { ReportView } from '../triage/report/ReportView';

const CANDIDATES = 10;

interface SideProps {
  bug: BugDetail;
  models: ModelName[];
  firstModel: ModelName;
  /** The developer that both sides explain; until one is picked, each explains its own first. */
  login: string | undefined;
  onLogin(login: string): void;
}

function Side({ bug, models, firstModel, login, onLogin }: SideProps): ReactNode {
  const [model, setModel] = useState(firstModel);
  const { data, error } = useCore('suggest', { ids: [bug.id], model, top: CANDIDATES, explain: true });
  const candidates: NamedCandidate[] = data?.[0].candidates ?? [];
  const candidate = candidates.find((each) => each.login === login) ?? candidates.at(0);
  const scale = heatScale(candidates.flatMap(({ explanation }) => explanation ?? []));
  const heat = candidate?.explanation?.tokens.length ? { explanation: candidate.explanation, scale } : null;
  return (
    <Paper component="section" aria-label={titleOf(model)} withBorder style={{ overflow: 'hidden' }}>
      <Group grow p="sm" pb={0}>
        <NativeSelect
          size="xs"
          label="Model"
          data={models.map((value) => ({ value, label: titleOf(value) }))}
          value={model}
          onChange={(event) => setModel(event.currentTarget.value as ModelName)}
        />
        <NativeSelect
          size="xs"
          label="Developer"
          data={candidates.map(({ login: value, name, probability }, n) => ({
            value,
            label: `${n + 1}. ${name} (${formatChance(probability)})`,
          }))}
          value={candidate?.login ?? ''}
          onChange={(event) => onLogin(event.currentTarget.value)}
        />
      </Group>
      {(error || !MODEL_INFO[model].hasHeatmap) && (
        <Text size="sm" fw={600} px="sm" pt="sm">
          {error?.message ?? `${titleOf(model)} has no word-level explanation.`}
        </Text>
      )}
      <ReportView bug={{ ...bug, comments: [] }} heat={heat} />
      {heat && candidate && <HeatLegend name={candidate.name} scale={scale} />}
    </Paper>
  );
}

export function HeatmapPair({ project, firstId }: { project: ProjectStatus; firstId: string | undefined }): ReactNode {
  const [typed, setTyped] = useState(firstId ?? '');
  const [id] = useDebouncedValue(typed.trim(), 200);
  const [login, setLogin] = useState<string>();
  const { data: bug, error } = useCore('bug', { id }, { enabled: id !== '' });
  const { readyModels: models, defaultModel } = project;
  const others = models.filter((name) => name !== defaultModel);
  const rival = others.find((name) => MODEL_INFO[name].hasHeatmap) ?? others.at(0) ?? defaultModel;
  return (
    <>
      <TextInput
        size="xs"
        w={160}
        mb="sm"
        label="Bug"
        value={typed}
        onChange={(event) => setTyped(event.currentTarget.value)}
      />
      {!bug && (error || id === '') && <Notice title="Type a bug's id">{error?.message}</Notice>}
      {bug && (
        <SimpleGrid cols={2} spacing="sm" style={{ alignItems: 'start' }}>
          {(['left', 'right'] as const).map((side) => (
            <Side
              key={side}
              bug={bug}
              models={models}
              firstModel={side === 'left' ? defaultModel : rival}
              login={login}
              onLogin={setLogin}
            />
          ))}
        </SimpleGrid>
      )}
    </>
  );
}
