"""The browser front end: `site` builds it, and `browser` and `static` run in a page."""
