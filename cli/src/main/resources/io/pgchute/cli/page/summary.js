// The figures at the top, the holds, and what the folder has had to say.

import { byId, element, KeyedList, setText } from './dom.js';
import * as format from './format.js';
import { hasFailed } from './recent.js';

const DAY = 86_400_000;

const holds = new KeyedList(byId('holds'), {
  key: (line) => line,
  create: (line) => element('li', 'name', line),
});

const notices = new KeyedList(byId('notices'), {
  key: ({ at, text }) => at + text,
  create({ at, text }) {
    const line = element('li');
    line.append(element('time', 'quiet', format.moment(at)), ' ', element('span', 'name', text));
    return line;
  },
});

/** Returns how many loads have failed, as text, or nothing. */
export function showSummary(report, recent) {
  const today = recent.filter((load) => Date.parse(report.now) - Date.parse(load.finishedAt) < DAY);
  const loaded = today.filter((load) => load.state === 'committed');
  const failed = today.filter(hasFailed);
  const duplicates = today.filter((load) => load.state === 'duplicate').length;
  const sum = (field) => loaded.reduce((total, load) => total + load[field], 0);
  const stalled = report.running.filter((load) => load.phase === 'waiting').length;
  // With the list full, the day may have had more loads than it holds.
  const orMore = today.length >= report.recentLimit ? '+' : '';
  const atLeast = (amount, noun) => format.count(amount, noun).replace(' ', `${orMore} `);

  tile('loaded', format.number(loaded.length) + orMore, format.joined(
    atLeast(sum('rowsLoaded'), 'row'),
    duplicates && atLeast(duplicates, 'duplicate'),
  ));
  tile('failed', format.number(failed.length) + orMore, format.joined(
    sum('rowsRejected') && `also ${atLeast(sum('rowsRejected'), 'rejected row')}`,
  ), failed.length && 'bad');
  tile('running', format.number(report.running.length), format.joined(stalled && `${stalled} waiting`));
  tile('waiting', format.number(report.waitingFiles), format.joined(
    report.waitingFiles && `the oldest for ${format.span(report.oldestWaitSeconds)}`,
  ));
  tile('held', format.number(report.holds.length), '', report.holds.length && 'warn');

  holds.show(report.holds);
  byId('held').hidden = report.holds.length === 0;
  notices.show(report.notices);
  byId('noticed').hidden = report.notices.length === 0;
  return failed.length ? failed.length + orMore : '';
}

function tile(name, figure, remark, tone) {
  const node = byId(`tile-${name}`);
  node.dataset.tone = tone || '';
  setText(node.querySelector('.figure'), figure);
  setText(node.querySelector('.remark'), remark);
}
