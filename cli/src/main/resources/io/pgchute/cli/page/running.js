// The loads and exports that are under way, each with a bar.

import { byId, fromTemplate, KeyedList, printable, setText } from './dom.js';
import * as format from './format.js';
import { keyOf } from './recent.js';

const list = new KeyedList(byId('running'), {
  key: keyOf,
  create: () => fromTemplate('running-load'),
  update,
});

export function showRunning(loads) {
  list.show(loads);
  byId('running').hidden = loads.length === 0;
  byId('none-running').hidden = loads.length > 0;
}

function update(node, load) {
  const part = (name) => node.querySelector(`.${name}`);
  const percent = load.percent === null ? null : Math.floor(load.percent);
  const share = percent === null ? '' : `${percent}%`;
  node.dataset.phase = load.phase;
  setText(part('file'), format.files(load.files));
  setText(part('table'), `${load.kind === 'export' ? 'export of' : 'to'} ${load.table}${load.connector ? ` by ${load.connector}` : ''}`);
  setText(part('phase'), load.phase);
  setText(part('percent'), share);
  setText(part('detail'), load.phase === 'waiting' && load.detail ? `waits for ${load.detail}` : load.detail);
  setText(part('figures'), figures(load));

  const meter = part('meter');
  meter.setAttribute('aria-label', printable(format.files(load.files)));
  meter.setAttribute('aria-valuetext', `${load.phase} ${share}`.trim());
  if (percent === null) meter.removeAttribute('aria-valuenow');
  else meter.setAttribute('aria-valuenow', percent);
  part('fill').style.width = percent === null ? '' : `${load.percent}%`;
}

function figures(load) {
  const total = load.totalBytes ? ` of ${format.bytes(load.totalBytes)}` : '';
  return format.joined(
    load.rows && format.count(load.rows, 'row'),
    load.bytes && format.bytes(load.bytes) + total,
    load.rowsPerSecond && `${format.number(load.rowsPerSecond)} rows/s`,
    load.bytesPerSecond && `${format.bytes(load.bytesPerSecond)}/s`,
    `${format.span(load.elapsedSeconds)} so far`,
    load.etaSeconds && `ETA ${format.span(Math.ceil(load.etaSeconds))}`,
  );
}
