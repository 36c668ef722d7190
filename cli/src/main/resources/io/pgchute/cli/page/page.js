// Polls the server while the page is visible, and says how far what is shown can be trusted.

import { byId, setText } from './dom.js';
import * as format from './format.js';
import { hasFailed, showRecent } from './recent.js';
import { showRunning } from './running.js';
import { showSummary } from './summary.js';

const PACE = 1000;
const PATIENCE = 8000;
const STATUSES = {
  starting: ['Starting', 'plain'],
  serving: ['Serving', 'good'],
  'standing-by': ['Standing by', 'plain'],
  outage: ['Outage', 'bad'],
  stopping: ['Stopping', 'warn'],
};

let recent = null;
let recentTag = '';
let heardAt = null;
let surveyed = false;

async function poll() {
  const started = performance.now();
  try {
    if (!document.hidden || !heardAt) {
      const report = await ask();
      if (report) show(report);
      else showLoss();
    }
  } finally {
    setTimeout(poll, Math.max(100, PACE - (performance.now() - started)));
  }
}

async function ask() {
  try {
    const reply = await fetch(`status.json?known=${recentTag}`, { signal: AbortSignal.timeout(PATIENCE) });
    return reply.ok ? await reply.json() : null;
  } catch {
    return null;
  }
}

function show(report) {
  heardAt = report.now;
  setText(byId('inbox'), report.inbox);
  // A bridge that starts or stops reports no loads, and the last ones stay.
  const live = 'running' in report;
  let failures = '';
  if (live) {
    if (report.recent) {
      // The first list, and the first that has the history, bring nothing new.
      if (recent && (surveyed || !report.surveyedAt)) announce(report);
      ({ recent, recentTag } = report);
      showRecent(report);
    }
    surveyed = Boolean(report.surveyedAt);
    showRunning(report.running);
    failures = showSummary(report, recent);
  }
  const [word, tone] = STATUSES[report.status];
  showStatus(word, tone, trouble(report), !live || isPartial(report));
  const alarm = report.status === 'outage' ? word : failures && `${failures} failed`;
  document.title = format.joined(alarm, 'pgchute');
}

/** Whether the database has yet to answer, or has failed to. */
const isPartial = ({ surveyProblem, surveyedAt }) => Boolean(surveyProblem) || surveyedAt === null;

function trouble(report) {
  const { status, reason, surveyProblem, surveyedAt } = report;
  const standby = status === 'standing-by' && 'Another bridge serves this inbox, and knows what waits in it.';
  const since = surveyedAt
    ? `Other processes' loads are as of ${format.moment(surveyedAt)}.`
    : "Only this bridge's own loads are shown.";
  return [reason ?? surveyProblem, isPartial(report) && since, standby].filter(Boolean).join(' ');
}

function showLoss() {
  const since = heardAt ? ` This is how things stood at ${format.moment(heardAt)}.` : '';
  showStatus('No contact', 'bad', `pgchute does not answer.${since} The page keeps trying.`, true);
  document.title = format.joined('No contact', 'pgchute');
}

function showStatus(word, tone, why, stale) {
  byId('status').dataset.tone = tone;
  setText(byId('status'), word);
  byId('trouble').dataset.tone = tone === 'good' ? 'warn' : tone;
  setText(byId('trouble'), why);
  byId('trouble').hidden = !why;
  document.body.classList.toggle('stale', stale);
}

/** A screen reader hears of new failures, and of nothing that changes every second. */
function announce(report) {
  const known = new Set(recent.filter(hasFailed).map((load) => load.loadId));
  const files = report.recent.filter((load) => hasFailed(load) && !known.has(load.loadId)).map((load) => load.files);
  // With the time, a file that fails again is news again.
  if (files.length) setText(byId('news'), `Failed: ${format.files(files.flat())}, ${format.moment(report.now)}`);
}

setText(byId('zone'), `Time zone: ${format.zone()}`);
poll();
