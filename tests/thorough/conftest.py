"""Playwright can be started only once in a process, so these tests share the browser's fixtures."""

from tests.browser.conftest import *  # noqa: F403
