"""More seeds of the random use in tests/browser/test_random_use.py."""

import pytest

from tests.browser.test_random_use import use_at_random


@pytest.mark.parametrize("seed", [2, 3, 4])
def test_box_grid_picture_and_rss_tell_of_one_table(new_lab, seed):
    use_at_random(new_lab, seed, moves=30)
