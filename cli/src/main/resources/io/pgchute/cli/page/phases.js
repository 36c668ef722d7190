// A load's time per phase: as a stacked bar, as text, and the legend of both.

import { byId, element, KeyedList } from './dom.js';
import { duration, joined } from './format.js';

const legend = new KeyedList(byId('legend'), {
  key: (phase) => phase,
  create(phase) {
    const entry = element('li', '', phase);
    entry.dataset.phase = phase;
    return entry;
  },
});

const label = ([phase, seconds]) => `${phase} ${duration(seconds)}`;

const timed = (phases) => Object.entries(phases).filter(([, seconds]) => seconds > 0);

export const phasesAsText = (phases) => joined(...timed(phases).map(label));

export function drawPhases(bar, phases) {
  const total = timed(phases).reduce((sum, [, seconds]) => sum + seconds, 0);
  bar.hidden = total === 0;
  bar.setAttribute('aria-label', phasesAsText(phases));
  bar.replaceChildren(...timed(phases).map(([phase, seconds]) => {
    const segment = element('span');
    segment.dataset.phase = phase;
    segment.title = label([phase, seconds]);
    segment.style.width = `${(100 * seconds) / total}%`;
    return segment;
  }));
}

export function showLegend(loads, order) {
  const used = new Set(loads.flatMap((load) => timed(load.phases).map(([phase]) => phase)));
  legend.show(order.filter((phase) => used.has(phase)));
}
