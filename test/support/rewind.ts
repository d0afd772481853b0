/** A Bugzilla REST bug, with history, as an export made at that time would have had it; null before it was filed. */
export function asOf(bug, time) {
  const isPast = (when) => Date.parse(when) <= time;
  if (!isPast(bug.creation_time)) return null;
  const [comments, history] = [
    bug.comments.filter(({ creation_time }) => isPast(creation_time)),
    bug.history.filter(({ when }) => isPast(when)),
  ];
  const then = { ...bug, comments, history };
  for (const { changes } of bug.history.filter(({ when }) => !isPast(when)).reverse())
    for (const { field_name, removed } of changes) if (typeof then[field_name] === 'string') then[field_name] = removed;
  const resolving = history.findLast(({ changes }) => changes.some(({ field_name }) => field_name === 'resolution'));
  const times = [
    bug.creation_time,
    ...comments.map(({ creation_time }) => creation_time),
    ...history.map(({ when }) => when),
  ];
  return {
    ...then,
    dupe_of: then.resolution === 'DUPLICATE' ? bug.dupe_of : null,
    cf_last_resolved: (then.resolution && resolving?.when) || null,
    last_change_time: times.sort().at(-1),
  };
}
