// The loads that have ended, and the filters over them.

import { byId, element, fromTemplate, KeyedList, printable, setText } from './dom.js';
import * as format from './format.js';
import { drawPhases, phasesAsText, showLegend } from './phases.js';

export const keyOf = (load) => `${load.loadId}/${load.connector}`;

/** A committed load has an error when its file changed afterwards, and that file is in _failed. */
export const hasFailed = (load) => load.state !== 'cancelled' && load.error !== null;

const drawn = new WeakMap();
let loads = [];
let limit = Infinity;

// A load of this process is known before the history names its connector, and keeps its row then.
const rowKeys = new Map();
const list = new KeyedList(byId('recent'), { key: (load) => rowKeys.get(load), create, update });

byId('filter').addEventListener('input', applyFilters);
byId('failed-only').addEventListener('change', applyFilters);

export function showRecent(report) {
  loads = report.recent;
  limit = report.recentLimit;
  rowKeys.clear();
  const seen = new Set();
  for (const load of [...loads].reverse()) {
    rowKeys.set(load, seen.has(load.loadId) ? keyOf(load) : load.loadId);
    seen.add(load.loadId);
  }
  list.show(loads);
  showLegend(loads, report.phases);
  applyFilters();
}

function applyFilters() {
  const words = byId('filter').value.toLowerCase().split(/\s+/);
  const failedOnly = byId('failed-only').checked;
  let shown = 0;
  for (const load of loads) {
    const text = searchable(load);
    const fits = (!failedOnly || hasFailed(load)) && words.every((word) => text.includes(word));
    list.nodeOf(load).hidden = !fits;
    shown += fits;
  }
  const all = loads.length < limit ? format.number(loads.length) : `the latest ${limit}`;
  setText(byId('count'), shown === loads.length ? all : `${format.number(shown)} of ${all}`);
  setText(byId('none-recent'), loads.length ? 'No load fits the filter.' : 'No load has ended yet.');
  byId('none-recent').hidden = shown > 0;
  byId('recent').hidden = shown === 0;
  byId('legend').hidden = shown === 0;
}

function searchable(load) {
  const parts = [load.table, outcome(load).text, message(load), ...load.files, ...load.notes];
  return printable(format.joined(...parts, load.loadId, load.state, load.mode)).toLowerCase();
}

function create() {
  const node = fromTemplate('recent-load');
  const button = node.querySelector('button');
  const more = node.querySelector('.more');
  node.querySelector('.main').addEventListener('click', (event) => {
    // The end of a drag over a name is a click too.
    if (event.target !== button && !getSelection().isCollapsed) return;
    more.hidden = !more.hidden;
    button.setAttribute('aria-expanded', !more.hidden);
  });
  const facts = new KeyedList(node.querySelector('.facts'), {
    key: (fact) => fact.join('\n'),
    create([term, ...values]) {
      const group = element('div');
      group.append(element('dt', '', term), ...values.map((value) => element('dd', 'name', value)));
      return group;
    },
  });
  drawn.set(node, { facts });
  return node;
}

function update(node, load) {
  const state = drawn.get(node);
  const json = JSON.stringify(load);
  if (state.json === json) return;
  state.json = json;

  const part = (selector) => node.querySelector(selector);
  const { text, tone } = outcome(load);
  node.dataset.tone = tone;
  part('button').setAttribute('aria-label', printable(`Details of ${format.files(load.files)}`));
  setText(part('.file .name'), format.files(load.files));
  setText(part('.table'), load.table);
  setText(part('.badge'), text);
  setText(part('.rows'), load.state === 'committed' ? format.number(load.rowsLoaded) : '');
  part('time').dateTime = load.finishedAt;
  setText(part('time'), format.moment(load.finishedAt));
  setText(part('.took'), format.duration(load.seconds));
  drawPhases(part('.phases'), load.phases);
  setText(part('.message'), message(load));
  part('.why').hidden = load.error === null;
  state.facts.show(facts(load).filter(([, ...values]) => values.some(Boolean)));
}

const message = (load) => (load.error ? format.problem(load.error) : '');

function outcome(load) {
  if (hasFailed(load)) {
    return { text: load.state === 'failed' ? 'failed' : 'file changed', tone: 'bad' };
  }
  if (load.state !== 'committed') return { text: load.state, tone: 'plain' };
  return load.rowsRejected
    ? { text: `${format.number(load.rowsRejected)} rejected`, tone: 'warn' }
    : { text: 'committed', tone: 'good' };
}

function facts(load) {
  const rows = ['Read', 'Loaded', 'Rejected', 'Skipped'].map(
    (kind) => `${format.number(load[`rows${kind}`])} ${kind.toLowerCase()}`,
  );
  return [
    ['Duplicate', load.state === 'duplicate' && 'The table had this content, so nothing was loaded.'],
    ['Rows', load.rowsRead && format.joined(...rows)],
    ['Rejects', load.rowsRejected && `pgchute status ${load.loadId} --rejects FILE writes them.`],
    ['Input', load.bytes && format.bytes(load.bytes)],
    ['Files', ...(load.files.length > 1 ? load.files : [])],
    ['Started', format.moment(load.startedAt)],
    ['Phases', phasesAsText(load.phases)],
    ['Notes', ...load.notes],
    ['Mode', load.mode],
    ['Connector', load.connector],
    ['Moved to', load.movedTo],
    ['Replays', load.replays],
    ['Load id', load.loadId],
  ];
}
