// The server's replies over a grid of β, as webapp/exports/recording.py keeps them. This finds the
// recorded position nearest to what was asked for. It works out no number that is shown.

const nearest = (count, distanceTo) => {
  let [found, least] = [0, Infinity];
  for (let i = 0; i < count; i++) {
    const distance = distanceTo(i);
    if (distance < least) [found, least] = [i, distance];
  }
  return found;
};

/** JSON that is safe as the text of an HTML element. */
export const asText = (value) =>
  JSON.stringify(value).replaceAll("<", "\\u003c").replaceAll("&", "\\u0026");

export class Recording {
  /** The recording refers to `columns` by number, since several recordings share them. */
  constructor(recorded, columns) {
    Object.assign(this, recorded, { columns });
    this.counts = this.axes.map((axis) => axis.length);
    this.size = this.counts.reduce((product, count) => product * count);
  }

  /** Along each axis, the index of the position nearest to `beta`. */
  placeOf(beta) {
    const height = beta.reduce((sum, value, j) => sum + this.means[j] * value, beta[0]);
    return this.axes.map((axis, k) => {
      const value = this.moving[k] ? beta[this.moving[k]] : height;
      return nearest(axis.length, (i) => Math.abs(axis[i] - value));
    });
  }

  indexOf(place) {
    const within = (i, count) => Math.max(0, Math.min(count - 1, i));
    return this.counts.reduce((index, count, k) => index * count + within(place[k], count), 0);
  }

  /** The index of the position at which Xβ is drawn nearest to a point of the scene. */
  indexNear(point) {
    const tipAt = (_, index) => this.marksAt(index).scene.find(({ name }) => name === "trial").p[0];
    this.tips ??= Array.from({ length: this.size }, tipAt);
    // A slice has no fixed second axis, so a place behind ŷ stands for its mirror image.
    const across = this.tips.some((tip) => tip[1] * point[1] > 0) ? point[1] : -point[1];
    const distanceTo = ([x, y, z]) => Math.hypot(x - point[0], y - across, z - point[2]);
    return nearest(this.size, (i) => distanceTo(this.tips[i]));
  }

  /** The β of a position, as the server spelled it. */
  betaAt(index) {
    return this.columns[this.rss.beta][index];
  }

  replyAt(index) {
    const at = (named) =>
      Object.fromEntries(
        Object.entries(named)
          .map(([key, column]) => [key, this.columns[column][index]])
          .filter(([, value]) => value !== null),
      );
    const [text, bars, tex] = [this.text, this.bars, this.tex].map(at);
    const parts = {
      ...at(this.rss),
      moves: asText({ marks: this.marksAt(index), text, bars, tex }),
    };
    return this.html.replace(/\{(\w+)\}/g, (_, name) => parts[name]);
  }

  marksAt(index) {
    const outline = this.columns[this.outlines][this.columns[this.outline][index]];
    return JSON.parse(outline, (_, value) =>
      value?.array === undefined ? value : this.arrayAt(this.arrays[value.array], index),
    );
  }

  arrayAt(column, index) {
    const array = this.columns[column];
    array.steps ??= this.summed(array.differences);
    const flat = array.first.map(
      (value, i) => value + array.step[i] * array.steps[i * this.size + index],
    );
    const [rows, width] = array.shape;
    const row = (_, k) => flat.slice(k * width, (k + 1) * width);
    return width ? Array.from({ length: rows }, row) : flat;
  }

  /** Summing along each axis of the grid undoes the differences. */
  summed(values) {
    let stride = 1;
    for (const count of [...this.counts].reverse()) {
      for (let i = 0; i < values.length; i++)
        if (Math.floor(i / stride) % count) values[i] += values[i - stride];
      stride *= count;
    }
    return values;
  }
}
