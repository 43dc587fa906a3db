"""Record the opening as docs/opening.gif, for the README: python -m tests.bench.opening_gif"""

import io

import numpy as np
from PIL import Image
from playwright.sync_api import sync_playwright

from tests.browser.driver import ROOT, LabPage, Server, launch
from webapp.opening.storyboard import key_frames

TARGET = ROOT / "docs/opening.gif"
SIZE = {"width": 880, "height": 440}
FRAME_MS = 70
SPEED = 1.7
COLOURS = 127
ONLY_THE_PICTURE = """
    .opening-controls, .opening-captions .row, .opening-handle { display: none }
    .opening-captions { padding-bottom: 14px; font-size: 19px }
    * { transition: none !important }"""
SHOW = """async ([step, time]) => {
    const bundle = await import(document.querySelector("script[data-start]").src);
    const { player } = await bundle.load("opening/page.js");
    Object.assign(player.clock, { step, time, frozen: true });
    player.draw();
}"""


def moments():
    """The step, the time and the milliseconds of each picture. The right angle comes first, since
    a reader who has turned animation off sees only that."""
    steps = key_frames()
    names, ends = [s["name"] for s in steps], [s["frames"][-1]["time"] for s in steps]
    cover = names.index("right-angle")
    yield cover, ends[cover], 1500
    for k, (start, end) in enumerate(zip([0.6, *ends], ends, strict=False)):
        if names[k] != "nearest":
            for time in np.arange(start, end, SPEED * FRAME_MS / 1000)[1:].tolist():
                yield k, time, FRAME_MS
            yield k, end, 1000 * (steps[k]["rest"] or 3) / 1.3


def main():
    pictures, durations = [], []
    with Server() as server, sync_playwright() as playwright:
        page = launch(playwright).new_page(viewport=SIZE)
        LabPage(page, server.url).open("/opening", step="end", embed=1, theme="light", lang="en")
        page.add_style_tag(content=ONLY_THE_PICTURE)
        for step, time, duration in moments():
            page.evaluate(SHOW, [step, time])
            pictures.append(Image.open(io.BytesIO(page.screenshot())).convert("RGB"))
            durations.append(duration)
    # With one palette and no dithering, a frame holds only the pixels that changed.
    stills = [p for p, duration in zip(pictures, durations, strict=True) if duration > FRAME_MS]
    pixels = np.vstack(stills).reshape(-1, 3)
    colours, counts = np.unique(pixels, axis=0, return_counts=True)
    tempered = np.repeat(colours, np.sqrt(counts).astype(int), axis=0)
    palette = Image.fromarray(tempered[None]).quantize(COLOURS, Image.Quantize.MAXCOVERAGE, 20)
    first, *rest = (p.quantize(palette=palette, dither=Image.Dither.NONE) for p in pictures)
    first.save(TARGET, save_all=True, append_images=rest, duration=durations, loop=0, optimize=True)
    print(f"{TARGET.name}: {TARGET.stat().st_size / 1e6:.2f} MB, {sum(durations) / 1000:.0f} s")


if __name__ == "__main__":
    main()
