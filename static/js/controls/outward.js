// What leaves the lab: a download, or the code of an iframe.

export function download(blob, name) {
  const link = Object.assign(document.createElement("a"), {
    href: URL.createObjectURL(blob),
    download: name,
  });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

export function iframeCode(src, height) {
  const frame = Object.assign(document.createElement("iframe"), {
    title: "OLS Lab",
    loading: "lazy",
    width: "100%",
    height,
    src,
  });
  frame.setAttribute("style", "border:0");
  return frame.outerHTML;
}
