// Arithmetic on points and directions, in two or three dimensions.

export const plus = (a, b, times = 1) => a.map((value, k) => value + times * b[k]);
export const minus = (a, b) => plus(a, b, -1);
export const scaled = (a, by) => a.map((value) => value * by);
export const dot = (a, b) => a.reduce((sum, value, k) => sum + value * b[k], 0);
export const distance = (a, b) => Math.hypot(...minus(a, b));
export const unit = (a) => scaled(a, 1 / (Math.hypot(...a) || 1));
export const cross = ([a, b, c], [d, e, f]) => [b * f - c * e, c * d - a * f, a * e - b * d];
export const clamp = (value, [low, high]) => Math.max(low, Math.min(high, value));
