"""Chromium, on loopback only."""

import os
import shutil
from contextlib import asynccontextmanager

import pytest

NAMES = ("chromium", "chromium-browser", "google-chrome")
CHROMIUM = os.environ.get("PAVOR_CHROMIUM") or next(filter(None, map(shutil.which, NAMES)), None)
PHONE, TV = {"width": 390, "height": 844}, {"width": 1920, "height": 1080}
PATIENCE_MS = 20_000

needs_browser = pytest.mark.skipif(not CHROMIUM, reason="no Chromium on the PATH, so the pages were not tried in one")


@asynccontextmanager
async def browser():
    """Gives a function that opens a page. Afterwards, no page may have failed or asked another host for anything."""
    from playwright.async_api import async_playwright, expect

    expect.set_options(timeout=PATIENCE_MS)
    faults = []
    async with async_playwright() as playwright:
        chromium = await playwright.chromium.launch(executable_path=CHROMIUM)

        async def open_page(link, size=PHONE, scripts=True):
            page = await (await chromium.new_context(viewport=size, java_script_enabled=scripts)).new_page()
            page.on("pageerror", faults.append)
            page.on("dialog", faults.append)
            page.on("console", lambda said: "Content Security" in said.text and faults.append(said.text))
            page.on("request", lambda asked: asked.url.startswith(("http://127.", "file:")) or faults.append(asked.url))
            await page.goto(link)
            return page

        try:
            yield open_page
        finally:
            await chromium.close()
    assert faults == []
