import type { RankingStatus } from '../../../shared/suggestions';
import type { Project } from '../project';
import { defaultModel, readyModels } from './models';

export function rankingStatus(project: Project): RankingStatus {
  return {
    defaultModel: defaultModel(project),
    readyModels: readyModels(project),
  };
}
