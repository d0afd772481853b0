import type { QueueList, StepGroup } from '../../../shared/views';

/** The list's ids, cut into its groups. */
export function runsOf({ ids, groups = [] }: QueueList): { group: StepGroup; ids: string[] }[] {
  let end = 0;
  return groups.map((group) => {
    end += group.count;
    return { group, ids: ids.slice(end - group.count, end) };
  });
}

export function keepingOnly(list: QueueList, isKept: (id: string) => boolean): QueueList {
  const ids = list.ids.filter(isKept);
  const groups = runsOf(list).map((run) => ({ ...run.group, count: run.ids.filter(isKept).length }));
  return { ids, total: list.total - (list.ids.length - ids.length), groups: groups.filter(({ count }) => count > 0) };
}
