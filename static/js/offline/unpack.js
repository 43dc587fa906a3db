// Opens what webapp/exports/one_file.py has deflated into the file.

import { strFromU8, unzlibSync } from "fflate";

export function unpack({ textContent }) {
  const binary = atob(textContent);
  const bytes = new Uint8Array(binary.length);
  for (let i = 0; i < bytes.length; i++) bytes[i] = binary.charCodeAt(i);
  return strFromU8(unzlibSync(bytes));
}

/** Run Plotly and KaTeX, if the file holds them. vendor.js then sees that it need not fetch them. */
export function startLibraries() {
  for (const packed of document.querySelectorAll("script[data-vendor]")) {
    const tag = packed.dataset.vendor.endsWith(".css") ? "style" : "script";
    document.head.append(
      Object.assign(document.createElement(tag), { textContent: unpack(packed) }),
    );
  }
}
