"""What the extension costs X's page while a profile scrolls. Chromium only: Firefox reports no long tasks."""

from tests.browser.harness.backend import run_backend
from tests.browser.harness.browser import open_browser
from tests.browser.harness.sites import serve_sites
from tests.browser.stand_ins.timeline.shapes import Tweet, User
from tests.browser.stand_ins.timeline.world import PAGE_SIZE, World

RESPONSE_BYTES = 500_000  # More than any saved real response.
TEXTS = (
    "What a lovely sunset over the river tonight",
    "Off to Lisbon on Friday, house empty till the 20th. Ring me on +44 7911 123456",
)
# Scrolls a little on every frame, as a wheel does, until the list has stopped growing.
SCROLL = """
    const [rows] = arguments;
    const tasks = [];
    const frames = [];
    new PerformanceObserver((list) => tasks.push(...list.getEntries())).observe({type: "longtask"});
    const list = document.getElementById("list");
    return new Promise((resolve) => {
      requestAnimationFrame(function step(time) {
        frames.push(time);
        scrollBy(0, 40);
        const isLoaded = list.offsetHeight >= rows * document.querySelector("article").offsetHeight;
        if (isLoaded && list.getBoundingClientRect().bottom <= innerHeight + 1) {
          resolve([tasks.map((task) => task.duration), frames.length]);
        } else requestAnimationFrame(step);
      });
    });
"""


def run(quick: bool) -> dict[str, float]:
    """Every other post is risky and so is drawn over."""
    user = User("42", "sample")
    count = PAGE_SIZE * (3 if quick else 20)
    tweets = [Tweet(user, f"{TEXTS[number % 2]} ({number})") for number in range(count)]
    with serve_sites() as sites, run_backend() as backend, open_browser("chromium", sites) as browser:
        sites.app.config["TIMELINE"] = World(user, tweets, response_bytes=RESPONSE_BYTES)
        browser.pair(backend)
        browser.open(f"https://x.com/{user.handle}")
        browser.wait(lambda: browser.overlay(".mark"))
        browser.driver.set_script_timeout(110)

        def script_seconds() -> float:
            metrics = browser.driver.execute_cdp_cmd("Performance.getMetrics", {})["metrics"]
            return float(next(metric["value"] for metric in metrics if metric["name"] == "ScriptDuration"))

        browser.driver.execute_cdp_cmd("Performance.enable", {"timeDomain": "threadTicks"})
        before = script_seconds()
        long_tasks, frames = browser.js(SCROLL, count)
        return {
            "scrolled_posts": count,
            "long_tasks_count": len(long_tasks),
            "longest_long_task_ms": max(long_tasks, default=0),
            "page_and_extension_script_ms_per_frame": (script_seconds() - before) * 1000 / frames,
        }
