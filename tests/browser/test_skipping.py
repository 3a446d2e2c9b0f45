"""The browser skips what is far off screen, before the first paint and during a drag."""

import pytest
from support import FRAME, PHONE, centre

TOPS = "[...document.querySelectorAll('article > *')].map((each) => each.getBoundingClientRect().top)"
SKIPPING = """[...document.querySelectorAll('article > *, .mv-exercise > *')]
    .filter((each) => getComputedStyle(each).contentVisibility === 'auto').length"""
HEADING = "#things-to-try"


@pytest.mark.parametrize("options", [{}, PHONE], ids=["laptop", "phone"])
def test_a_long_drag_moves_nothing_and_rewrites_every_number(essay, options):
    reader = essay("geometry", **options)
    page, figure = reader.page, reader.see("#fig-regression")
    page.clock.install()
    page.clock.pause_at(page.evaluate("Date.now() / 1000 + 5"))  # so that no pause comes between the steps
    x, y = centre(figure.get_by_role("slider").first)
    tops, before = page.evaluate(TOPS), reader.texts("mae", "regression")
    page.mouse.move(x, y)
    page.mouse.down()
    page.mouse.move(x, y - 60, steps=4)
    assert page.evaluate(SKIPPING) > 5
    assert page.evaluate(TOPS) == pytest.approx(tops, abs=0.1)
    during = reader.texts("mae", "regression")
    assert len(during) == 1 and during != before
    page.clock.run_for(200)
    assert page.evaluate(SKIPPING) == 0


def test_a_reader_who_scrolls_before_the_first_paint_keeps_their_place(new_reader, site):
    reader = new_reader()
    reader.page.add_init_script(f"""addEventListener("DOMContentLoaded", () => {{
        window.skipped = {SKIPPING};
        document.querySelector("{HEADING}").scrollIntoView();
    }})""")
    page = reader.open((site / "geometry.html").as_uri()).page
    page.evaluate(FRAME)
    assert page.evaluate("skipped") > 20 and page.evaluate(SKIPPING) == 0
    assert page.locator(HEADING).bounding_box()["y"] == pytest.approx(16, abs=2)


def test_a_heading_link_and_a_reload_land_exactly(new_reader, site):
    url = (site / "geometry.html").as_uri()
    page = new_reader().open(url + HEADING).page

    assert page.locator(HEADING).bounding_box()["y"] == pytest.approx(16, abs=2)
    page = new_reader().open(url).page
    page.locator(HEADING).evaluate("(heading) => heading.scrollIntoView()")
    page.evaluate(FRAME)
    page.reload()
    page.evaluate("metricviz.ready")
    assert page.locator(HEADING).bounding_box()["y"] == pytest.approx(16, abs=2)
