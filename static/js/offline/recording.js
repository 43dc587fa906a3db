// The server's replies over a grid of β, as webapp/exports/recording.py keeps them. This finds the
// recorded position nearest to what was asked for. It works out no number that is shown.

const MOVES = /(<data id="moves" hidden>)(.*)(<\/data>)/s;

const nearest = (count, distanceTo) => {
  let [found, least] = [0, Infinity];
  for (let i = 0; i < count; i++) {
    const distance = distanceTo(i);
    if (distance < least) [found, least] = [i, distance];
  }
  return found;
};

export class Recording {
  constructor(recorded) {
    Object.assign(this, recorded);
    this.counts = this.axes.map((axis) => axis.length);
    // Summing along each axis of the grid undoes the differences.
    for (const { differences: values, base } of this.series) {
      let stride = base.length;
      for (const count of [...this.counts].reverse()) {
        for (let i = 0; i < values.length; i++)
          if (Math.floor(i / stride) % count) values[i] += values[i - stride];
        stride *= count;
      }
    }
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
    const tipIn = (reply) =>
      JSON.parse(reply.match(MOVES)[2]).marks.scene.find(({ name }) => name === "trial").p[0];
    this.tips ??= this.replies.map(tipIn);
    // A slice has no fixed second axis, so a place behind ŷ stands for its mirror image.
    const across = this.tips.some((tip) => tip[1] < 0) ? point[1] : Math.abs(point[1]);
    const distanceTo = ([x, y, z]) => Math.hypot(x - point[0], y - across, z - point[2]);
    return nearest(this.tips.length, (i) => distanceTo(this.tips[i]));
  }

  /** The β of a position, as the reply spells it. */
  betaAt(index) {
    return this.replies[index].match(/data-beta="(.*?)"/)[1];
  }

  replyAt(index) {
    return this.replies[index].replace(MOVES, (_, open, json, close) => {
      const moves = JSON.parse(json);
      for (const { figure, mark, field, shape, base, step, differences: whole } of this.series) {
        const flat = base.map((value, i) => value + step[i] * whole[index * base.length + i]);
        const [rows, width] = shape;
        moves.marks[figure][mark][field] = width
          ? Array.from({ length: rows }, (_, row) => flat.slice(row * width, (row + 1) * width))
          : flat;
      }
      return open + asText(moves) + close;
    });
  }
}

/** JSON that is safe as the text of an HTML element. */
export const asText = (value) =>
  JSON.stringify(value).replaceAll("<", "\\u003c").replaceAll("&", "\\u0026");
