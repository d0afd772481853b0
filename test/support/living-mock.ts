import { LivingBugzilla, SAM } from './living-bugzilla';
import { ADA, BO, NOBODY } from './planted';
import { TRACKERS } from './trackers';

const NAMES = { [ADA]: 'ada', [BO]: 'bo', [SAM]: 'rita', [NOBODY]: null };
const loginNamed = (name) => Object.keys(NAMES).find((login) => NAMES[login] === name) ?? `${name}@example.org`;

/** Gives each string in a value its counterpart, if it has one. */
const translated = (value, words) =>
  value === undefined
    ? value
    : JSON.parse(JSON.stringify(value), (key, each) => (key !== 'kind' && words.get(each)) || each);

/** A mock Jira or GitHub with the controls of a `LivingBugzilla`, whose words its bugs are shown in. */
export class LivingMock {
  writes = [];
  onWrite = () => undefined;
  onRead = () => {};
  wait = LivingBugzilla.prototype.wait;

  constructor(driver) {
    this.driver = driver;
    this.access = driver.access;
    const pairs = [
      ...[1, 2, 3, 4].map((n) => [String(n), driver.id(n)]),
      ...[ADA, BO].map((login) => [login, driver.login(NAMES[login])]),
      ...Object.entries(driver.resolutions),
    ];
    this.theirWords = new Map(pairs);
    this.ourWords = new Map(pairs.map(([ours, theirs]) => [theirs, ours]));
    driver.mock.onEdit = (number) => this.onEdit?.(number);
  }

  static async start(name) {
    return new LivingMock(await TRACKERS.find((each) => each.name === name).start(4, { listen: null }));
  }

  bugs = {
    get: (id) => {
      const { native, resolution, original, priority, watchers, comments } = this.driver.stateOf(id);
      return {
        id,
        native,
        assigned_to: loginNamed(this.driver.holder(id)),
        resolution: this.ourWords.get(resolution) ?? '',
        dupe_of: this.driver.isOpen(id) ? null : this.ourWords.get(original),
        priority,
        creator: SAM,
        cc: watchers.map(loginNamed),
        comments: comments.map(({ author, text }) => ({ creator: loginNamed(author), text })),
      };
    },
  };

  edit(id, who, { assigned_to, resolution, priority, comment } = {}) {
    const { driver } = this;
    this.wait();
    if (assigned_to) driver.assign(id, NAMES[assigned_to]);
    else if (resolution === '') driver.reopen(id);
    else if (resolution) driver.close(id, driver.resolutions[resolution]);
    else if (priority) driver.prioritise(id, priority);
    else driver.comment(id, NAMES[who], comment);
  }

  close = (id, who, resolution = 'FIXED') => this.edit(id, who, { resolution });
  reopen = (id) => this.edit(id, SAM, { resolution: '' });
  exportOf = (form, bugs) =>
    this.driver.exportText(
      form,
      bugs.map(({ native }) => native),
    );
  export = () => this.driver.exportText();

  fetch = async (address, init) => {
    const { driver } = this;
    const request = driver.mock.requestOf(address, init);
    const id = driver.numberIn(request);
    if (!driver.mock.isWrite(request)) {
      if (id && driver.isRead(request)) this.onRead(id);
      return driver.mock.respond(request);
    }
    this.wait();
    const fault = await this.onWrite(this.bugs.get(id), driver.isPreparation(request));
    if (fault === 'lose before') throw new TypeError('fetch failed');
    if (fault !== 'ignore') this.writes.push(request);
    driver.mock.ignoresWrites = fault === 'ignore';
    const response = await driver.mock.respond(request);
    if (fault === 'lose after') throw new TypeError('fetch failed');
    return response;
  };

  /** A lead's project, spoken to and heard in Bugzilla's words. */
  interpret(project) {
    const call = async (method, input) =>
      translated(await project.call(method, translated(input, this.theirWords)), this.ourWords);
    const held = (state) => ({ ...state, assignee: state.assignee === '' ? NOBODY : state.assignee });
    return {
      ...project,
      call,
      view: async (view) => (await call('queue', { view })).ids,
      decide: (id, decision) => call('decide', { decisions: [{ id: String(id), decision }] }),
      async bug(id) {
        const bug = await call('bug', { id: String(id) });
        return { ...held(bug), decisions: bug.decisions.map((each) => ({ ...each, basis: held(each.basis) })) };
      },
    };
  }
}
