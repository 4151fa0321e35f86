/** The lengths that windows are usually configured with. */
export const COMMON_PERIODS = [1, 5, 10, 15, 30, 60, 300, 600, 900, 3600].map((seconds) => seconds * 1000);

/** A wait is rounded up to whole seconds, and a timestamp is measured against a `Date` that is rounded down. */
export const HEADER_ROUNDING = 2000;
