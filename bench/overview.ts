// The Overview on real trackers: how often a surge fires, whether its counts are right, and how soon it draws.
import { surgesAmong } from '../src/main/app/oversight/surges';
import { range } from '../src/shared/collections';
import { isoTime, WEEK } from '../src/shared/time';
import { launchDesktop } from '../test/support/desktop';
import { freshPath, projectOf, runParts, TRACKERS, table } from './support';
import { asOf, bugsOf, exportBetween, ReplayedProject, type RestBug } from './tracker-replay';

const WEEKS_REPLAYED = 104;
const byFiling = (bugs: RestBug[]): RestBug[] => bugs.sort((a, b) => a.creation_time.localeCompare(b.creation_time));

function surges(): void {
  const row = table('Tracker', 'Bugs a week', 'Weeks with a component’s surge', 'With a surge of words', 'With either');
  for (const tracker of [...TRACKERS, 'more/jdt', 'more/neovim']) {
    const bugs = byFiling(bugsOf(tracker)).map((bug) => {
      const { summary, product, component } = Object(asOf(bug, bug.creation_time));
      return {
        id: String(bug.id),
        summary,
        product,
        component,
        reporter: bug.creator,
        createdAt: Date.parse(bug.creation_time),
        isRestricted: 0,
      };
    });
    const last = bugs[Math.floor(0.9 * bugs.length)].createdAt;
    const weeks = range(WEEKS_REPLAYED)
      .map((n) => last - n * WEEK)
      .map((end) =>
        surgesAmong(
          bugs.filter(({ createdAt }) => createdAt <= end),
          end,
        ),
      );
    const having = (kind?: string): number =>
      weeks.filter((found) => found.some((surge) => surge.kind === (kind ?? surge.kind))).length;
    const filed = bugs.filter(({ createdAt }) => createdAt <= last && createdAt > last - WEEKS_REPLAYED * WEEK).length;
    row(
      tracker,
      Math.round(filed / WEEKS_REPLAYED),
      having('component'),
      having('words'),
      `${having()} of ${WEEKS_REPLAYED}`,
    );
  }
}

/** Counts from the export itself. Only the guesses about accounts are taken from Whofix. */
async function counts(): Promise<void> {
  const bugs = byFiling(bugsOf('more/jdt'));
  const cut = bugs[Math.floor(0.6 * bugs.length)].creation_time;
  const exported = exportBetween(bugs, '', cut);
  const project = new ReplayedProject('overview');
  await project.import(exported, true);
  const { app } = project;
  const placeholders = new Set(await app.call('nonPeople', {}));
  const row = table('Week up to', 'Filed', 'In the export', 'Closed', 'In the export', 'Untriaged', 'In the export');
  for (const { end, filed, closed, untriaged } of (await app.call('overview', {})).weeks) {
    const [from, to] = [String(isoTime(end - WEEK)), String(isoTime(end))];
    const within = (time = ''): boolean => time > from && time <= to;
    const then = exported.filter((bug) => bug.creation_time <= to).map((bug) => asOf(bug, to));
    const lastClosing = ({ history = [] }: RestBug): string | undefined =>
      history.findLast(({ changes }) =>
        changes.some(({ field_name, removed }) => field_name === 'resolution' && removed === ''),
      )?.when;
    row(
      to.slice(0, 10),
      filed.count,
      exported.filter((bug) => within(bug.creation_time)).length,
      closed.count,
      exported.filter((bug) => bug.resolution && within(lastClosing(bug))).length,
      untriaged?.count ?? '',
      then.filter((bug) => !bug.resolution && placeholders.has(bug.assigned_to)).length,
    );
  }
  await app.close();
}

/** From the key to the drawn charts, the first time, with nothing cached. Run it through scripts/with-electron.ts. */
async function drawing(): Promise<void> {
  const { app, page } = await launchDesktop(freshPath('home'), { args: [projectOf('eclipse')] });
  await page.getByRole('article').waitFor({ timeout: 120_000 });
  await page.getByRole('contentinfo').getByRole('progressbar').first().waitFor({ state: 'detached', timeout: 600_000 });
  await page.evaluate(`window.drawn = new Promise((resolve) => addEventListener('keydown', () => {
    const started = performance.now();
    const check = () => requestAnimationFrame(document.querySelector('figure') ? () => resolve(performance.now() - started) : check);
    check();
  }, { once: true, capture: true })); 0`);
  await page.keyboard.press('Control+5');
  table('Tracker', 'Drawn in, ms')('eclipse', Math.round(Number(await page.evaluate('window.drawn'))));
  await app.close();
}

await runParts({ surges, counts, drawing });
