/** Numbers as read-outs and verdicts word them. */

/** Writes a true minus sign, and none before a number that rounds to zero. */
export function formatter(options: Intl.NumberFormatOptions): (value: number) => string {
  const { format } = new Intl.NumberFormat("en", { signDisplay: "negative", ...options });
  return (value) => format(value).replace("-", "−");
}

/** 1,200 or 0.05. */
export const plain = formatter({ maximumFractionDigits: 6 });

/** 93.2% or 100%. */
export const percent = formatter({ style: "percent", maximumFractionDigits: 1 });

/** Always this many decimals, so that a changing number keeps its width. */
export const decimals = (digits: number) =>
  formatter({ minimumFractionDigits: digits, maximumFractionDigits: digits });

/** "1 leaf" or "4 leaves". */
export const counted = (count: number, one: string, many = `${one}s`): string =>
  `${plain(count)} ${count === 1 ? one : many}`;
