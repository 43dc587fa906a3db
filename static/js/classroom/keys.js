// The presenter's keys. They stay in this browser, and travel only in the Authorization header.

import { keep, kept } from "./kept.js";

const DAY_MS = 24 * 3600 * 1000;

/** The rooms opened here within a day, each {code, key, opened}, the latest first. */
export const ownRooms = () =>
  (kept("rooms") ?? []).filter(({ opened }) => Date.now() - opened < DAY_MS);

export const keepRoom = ({ code, key }) =>
  keep("rooms", [{ code, key, opened: Date.now() }, ...ownRooms()]);

export const forgetRoom = (code) =>
  keep(
    "rooms",
    ownRooms().filter((room) => room.code !== code),
  );

export function authorise(request, { key }) {
  request.headers.Authorization = `Bearer ${key}`;
}
