import { Menu } from '@mantine/core';
import { IconCheck } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { COMMAND_GROUPS } from '../../shared/commands';
import { DAILY_MODELS, titleOf } from '../../shared/models';
import type { ProjectStatus } from '../../shared/views';
import { act } from '../client/core';
import { CommandItems, HeaderMenu } from './HeaderMenu';

export function ModelMenu({ project: { defaultModel, readyModels } }: { project: ProjectStatus }): ReactNode {
  const offered = [...new Set([...DAILY_MODELS.filter((name) => readyModels.includes(name)), ...readyModels])];
  return (
    <HeaderMenu title="Models" label={`Models: ${titleOf(defaultModel)} in use`}>
      <Menu.Label>Suggest with</Menu.Label>
      {offered.map((model) => (
        <Menu.Item
          key={model}
          aria-current={model === defaultModel}
          rightSection={model === defaultModel && <IconCheck size={14} />}
          onClick={() => act('chooseModel', { model })}
        >
          {titleOf(model)}
        </Menu.Item>
      ))}
      <Menu.Divider />
      <CommandItems ids={Object.keys(COMMAND_GROUPS.Models)} />
    </HeaderMenu>
  );
}
