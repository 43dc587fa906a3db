// Triangle meshes for Plotly to light: tubes, arrows, balls and the floor's slab.
// A mesh is {points, faces}, and a face is three indices into the points.

import { cross, distance, minus, plus, scaled, unit } from "./vectors.js";

/** The surface swept by turning a profile of [distance along, radius] about a line. */
function lathe(start, direction, profile, sides) {
  const u = unit(cross(direction, Math.abs(direction[2]) < 0.9 ? [0, 0, 1] : [1, 0, 0]));
  const v = cross(direction, u);
  const mesh = { points: [], faces: [] };
  for (const [ring, [along, radius]] of profile.entries()) {
    for (let side = 0; side < sides; side++) {
      const angle = (2 * Math.PI * side) / sides;
      const outward = plus(scaled(u, Math.cos(angle)), v, Math.sin(angle));
      mesh.points.push(plus(plus(start, direction, along), outward, radius));
      const [a, b] = [side, (side + 1) % sides].map((k) => ring * sides + k);
      if (ring) mesh.faces.push([a - sides, b - sides, b], [a - sides, b, a]);
    }
  }
  return mesh;
}

export function joined(meshes) {
  const whole = { points: [], faces: [] };
  for (const { points, faces } of meshes) {
    for (const face of faces) whole.faces.push(face.map((k) => k + whole.points.length));
    whole.points.push(...points);
  }
  return whole;
}

/** A tube from tail to tip, whose last `head` of length is a cone. Each part is a mesh of its own,
 * so that the light does not smooth the edges between them. */
export function tube(tail, tip, radius, head = 0) {
  const direction = unit(minus(tip, tail));
  const length = distance(tail, tip);
  const neck = length - head;
  const outline = [
    [0, 0],
    [0, radius],
    [neck, radius],
    ...(head ? [[neck, 0.38 * head]] : []),
    [length, 0],
  ];
  return joined(outline.slice(1).map((end, k) => lathe(tail, direction, [outline[k], end], 14)));
}

export function ball(centre, radius, rings) {
  const profile = Array.from({ length: rings + 1 }, (_, k) => [
    -radius * Math.cos((Math.PI * k) / rings),
    radius * Math.sin((Math.PI * k) / rings),
  ]);
  return lathe(centre, [0, 0, 1], profile, 2 * rings);
}

/** A convex polygon. */
export const polygon = (points) => ({
  points,
  faces: points.slice(2).map((_, k) => [0, k + 1, k + 2]),
});
