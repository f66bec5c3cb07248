"""What the tests in Chromium and Firefox both ask of a page."""

import pytest

from support.hands import ROOT

PHONE, LAPTOP = {"width": 360, "height": 640}, {"width": 1366, "height": 650}
AXE = ROOT / "tests/browser/node_modules/axe-core/axe.min.js"
VIOLATIONS = """axe.run({runOnly: ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa"]}).then((result) =>
  result.violations.map((one) => `${one.id}: ${one.nodes[0].html} ${one.nodes[0].failureSummary}`))"""
SMALL_TARGETS = """[...document.querySelectorAll("a, button, select, summary, input, textarea")].filter((one) => {
  const box = one.getBoundingClientRect();
  return box.width && one.checkVisibility() && Math.min(box.width, box.height) < 43.9;
}).map((one) => one.outerHTML)"""
OFF_THE_SCREEN = """[...document.querySelectorAll(".seat, .controls button")].filter((one) => {
  const box = one.getBoundingClientRect();
  return box.bottom > innerHeight || box.right > innerWidth || box.top < 0;
}).map((one) => one.outerHTML)"""
TOO_WIDE = "document.documentElement.scrollWidth > innerWidth"


def axe_source():
    if not AXE.exists():
        pytest.skip("axe-core is not installed: `make test-browsers` does that")
    return AXE.read_text(encoding="utf-8")


def faults(page):
    """Of access, size and width, on a page of Playwright's."""
    page.evaluate(axe_source())
    return (
        page.evaluate(VIOLATIONS)
        + page.evaluate(SMALL_TARGETS)
        + ["too wide"] * page.evaluate(TOO_WIDE)
    )


# What no screen may have, in any browser. It needs no library.
FLAWS = r"""() => {
  const seen = (one) => one.getClientRects().length && !one.closest("details:not([open]) > :not(summary)");
  const name = (one) => one.getAttribute("aria-label") || one.labels?.[0]?.textContent.trim() || one.textContent.trim();
  const controls = [...document.querySelectorAll("a, button, input, select, textarea, summary")].filter(seen);
  const words = [document.body, ...document.querySelectorAll("dialog[open]")].map((one) => one.innerText).join("\n");
  const wide = [document.documentElement, ...document.querySelectorAll("#view, dialog[open] > div")];
  return [
    ...(words.match(/\[object|\bundefined\b|\bnull\b|\bNaN\b|`|\bprimero (?:amend|audit|verify)| --[a-z]|\b[a-z-]+=\w|has -\d/g) ?? []),
    ...controls.filter((one) => !name(one)).map((one) => `no name: ${one.outerHTML}`),
    ...wide.filter((one) => one.scrollWidth > one.clientWidth + 1).map((one) => `scrolls sideways: ${one.id || one.tagName}`),
    ...(window.consoleErrors ?? []),
  ];
}"""
NOTE_ERRORS = """() => {
  if (window.consoleErrors) return true;
  window.consoleErrors = [];
  console.error = (...said) => consoleErrors.push(said.join(" "));
  addEventListener("error", (event) => consoleErrors.push(event.message));
  addEventListener("unhandledrejection", (event) => consoleErrors.push(`${event.reason}`));
  return true;
}"""
