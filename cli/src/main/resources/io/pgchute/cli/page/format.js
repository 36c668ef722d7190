// Figures for people. Times are in the browser's zone.

const SIZES = ['B', 'KiB', 'MiB', 'GiB', 'TiB'];
const WHOLE = new Intl.NumberFormat('en-US', { maximumFractionDigits: 0 });
const MOMENT = new Intl.DateTimeFormat('en-GB', {
  day: 'numeric', month: 'short', hour: '2-digit', minute: '2-digit', second: '2-digit',
});

export const number = (amount) => WHOLE.format(amount);

export const count = (amount, noun) => `${number(amount)} ${noun}${amount === 1 ? '' : 's'}`;

export const moment = (iso) => MOMENT.format(new Date(iso));

export const zone = () => MOMENT.resolvedOptions().timeZone;

/** The parts that are not empty, on one line. */
export const joined = (...parts) => parts.filter(Boolean).join(' · ');

export function bytes(amount) {
  const unit = Math.min(SIZES.length - 1, Math.floor(Math.log2(Math.max(1, amount)) / 10));
  return `${(amount / 1024 ** unit).toFixed(unit ? 1 : 0)} ${SIZES[unit]}`;
}

/** To the second, or coarser. */
export function span(seconds) {
  const whole = Math.round(seconds);
  const [minutes, hours, days] = [60, 3600, 86400].map((unit) => Math.floor(whole / unit));
  if (days) return `${days} d ${hours % 24} h`;
  if (hours) return `${hours} h ${minutes % 60} min`;
  return minutes ? `${minutes} min ${whole % 60} s` : `${whole} s`;
}

export function duration(seconds) {
  if (seconds < 1) return `${Math.round(seconds * 1000)} ms`;
  return seconds < 59.95 ? `${seconds.toFixed(1)} s` : span(seconds);
}

export function files(names) {
  if (names.length < 2) return names[0] ?? '(no file)';
  return `${names[0]} and ${number(names.length - 1)} more`;
}

/** As the command prints it: the place, the column, the cause. */
export function problem({ file, line, column, message }) {
  const place = file ? `${file}${line ? `:${line}` : ''}: ` : '';
  return `${place}${column ? `column "${column}": ` : ''}${message}`;
}
