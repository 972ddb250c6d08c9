"""The browser app's download, and its start against that of bare Pyodide."""

import statistics
import tempfile
from pathlib import Path

from tests.benchmarks.measure import report
from tests.support.browser import Tab, built_site, chromium, new_profile, serving
from ticktape_web.site import downloads
from ticktape_web.site.folder import write_site

VISITS = 7
BARE = """<script type="module">
import { loadPyodide } from "./pyodide.mjs";
const lockFileContents = { info: { abi_version: "ABI" }, packages: {} };
(await loadPyodide({ lockFileContents })).runPython("1 + 1");
window.startedAt = performance.now();
</script>""".replace("ABI", downloads.ABI)
NOTE_THE_START = """new MutationObserver(() => {
  const isStart = button => button.textContent.trim().startsWith("Start");
  if (document.body?.dataset.ready && [...document.querySelectorAll("button")].some(isStart)) {
    requestAnimationFrame(() => { window.startedAt ??= performance.now() });
  }
}).observe(document, { subtree: true, childList: true, attributes: true });"""


def seconds_to_start(profile, url):
    page = profile.new_page()
    page.goto(url)
    seconds = page.wait_for_function("() => window.startedAt", polling=200).json_value() / 1000
    page.close()
    return seconds


def main():
    with (
        tempfile.TemporaryDirectory() as root,
        serving(root) as host,
        chromium(optimising=True) as browser,
    ):
        write_site(built_site(), Path(root, "app"))
        for name, data in {**downloads.pyodide_files(print), "index.html": BARE.encode()}.items():
            Path(root, name).write_bytes(data)
        app = f"{host.url}app/#play=pacman&seed=1"
        profile = new_profile(browser, every_frame=True, service_workers="allow")
        profile.add_init_script(NOTE_THE_START)

        tab = Tab(profile, app)
        first_s = tab.page.wait_for_function("() => window.startedAt").json_value() / 1000
        tab.button("Start").click()
        tab.until(lambda shown: shown["tick"] > 0)
        megabytes = sum(size for _, size in host.sent) / 1e6
        report("MB from a host that compresses nothing, to Pac-Man", megabytes, at_most=12)
        tab.page.wait_for_timeout(8000)
        tab.page.close()

        bare_first_s = seconds_to_start(profile, host.url)
        report("First visit, over bare Pyodide", first_s / bare_first_s, detail=f"{first_s:.1f} s")
        visits = [
            [seconds_to_start(profile, url) for url in (app, host.url)] for _ in range(VISITS)
        ]
        ours, bare = map(statistics.median, zip(*visits, strict=True))
        detail = f"{ours:.2f} s and {bare:.2f} s"
        report("Later visit, over bare Pyodide", ours / bare, at_most=1.5, detail=detail)


if __name__ == "__main__":
    main()
