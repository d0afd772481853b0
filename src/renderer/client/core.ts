import { notifications } from '@mantine/notifications';
import { QueryClient, queryOptions, type UseQueryOptions, type UseQueryResult, useQuery } from '@tanstack/react-query';
import type { Input, Method, Result } from '../../shared/api';
import { messageOf } from '../../shared/errors';
import type { AppStatus } from '../../shared/views';
import { transport, unwrap } from './transport';

const POLL_MS = { busy: 200, idle: 2000 };

// The core is on this computer: being offline stops nothing, and a failure will not pass by itself.
export const queryClient = new QueryClient({
  defaultOptions: {
    queries: { networkMode: 'always', retry: false, staleTime: Number.POSITIVE_INFINITY, gcTime: 60_000 },
  },
});

export async function call<Name extends Method>(method: Name, input: Input<Name>): Promise<Result<Name>> {
  return unwrap(await transport.call(method, input)) as Result<Name>;
}

export function coreQuery<Name extends Method>(method: Name, input: Input<Name>): UseQueryOptions<Result<Name>> {
  return { queryKey: ['core', method, input], queryFn: () => call(method, input) };
}

/** An answer from the core, asked for again whenever the project changes. */
export function useCore<Name extends Method>(
  method: Name,
  input: Input<Name>,
  options: Partial<UseQueryOptions<Result<Name>>> = {},
): UseQueryResult<Result<Name>> {
  return useQuery({ ...coreQuery(method, input), ...options });
}

/** Shows a job's end at once, and not at the next poll. */
function watchJob(id: number): void {
  void queryClient.prefetchQuery({
    queryKey: ['job', id],
    queryFn: () =>
      call('awaitJob', { id })
        .then(() => queryClient.refetchQueries({ queryKey: ['status'] }))
        .then(() => id),
    gcTime: 0,
  });
}

/** The last that the core has told of. The cached status may be older, as a reply that was overtaken is dropped. */
let lastProject: AppStatus['project'] = null;

const statusQuery = queryOptions({
  queryKey: ['status'],
  async queryFn(): Promise<AppStatus> {
    const status = await call('status', {});
    const before = lastProject;
    lastProject = status.project;
    if (before?.path !== status.project?.path) queryClient.removeQueries({ queryKey: ['core'] });
    else if (before?.revision !== status.project?.revision) void queryClient.invalidateQueries({ queryKey: ['core'] });
    for (const { id, outcome } of status.jobs) if (!outcome) watchJob(id);
    return status;
  },
  refetchInterval: ({ state }) => (state.data?.jobs.some(({ outcome }) => !outcome) ? POLL_MS.busy : POLL_MS.idle),
  refetchIntervalInBackground: true,
});

export function useStatus(): UseQueryResult<AppStatus> {
  return useQuery(statusQuery);
}

/** Does something that the lead asked for, and shows its error if it fails. Says whether it worked. */
export async function attempt(action: () => Promise<unknown>): Promise<boolean> {
  try {
    await action();
    return true;
  } catch (error) {
    notifications.show({ color: 'red', message: messageOf(error), autoClose: 10_000 });
    return false;
  } finally {
    await queryClient.refetchQueries({ queryKey: ['status'] });
  }
}

export function act<Name extends Method>(method: Name, input: Input<Name>): Promise<boolean> {
  return attempt(() => call(method, input));
}
