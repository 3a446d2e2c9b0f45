"""The main drag, in Firefox, over WebDriver BiDi: Playwright drives only its own patched build."""

import itertools
import json
import re
import shutil
import subprocess

import pytest
from websockets.sync.client import connect

from metricviz import metrics, show


@pytest.fixture
def firefox(tmp_path):
    program = shutil.which("firefox-esr") or shutil.which("firefox")
    assert program, "Firefox is missing. `make browsers` installs it."
    command = [program, "--headless", "--no-remote", "--profile", tmp_path, "--remote-debugging-port=0"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, stdout=subprocess.DEVNULL, text=True) as process:
        try:
            address = next(found[0] for line in process.stderr if (found := re.search(r"ws://\S+", line)))
            with connect(f"{address}/session", proxy=None) as socket:
                ids = itertools.count()

                def send(method, **params):
                    socket.send(json.dumps({"id": next(ids), "method": method, "params": params}))
                    reply = json.loads(socket.recv(60))
                    assert reply["type"] == "success", reply
                    return reply["result"]

                send("session.new", capabilities={})
                yield send
        finally:
            process.terminate()


def test_a_drag_moves_the_numbers_and_the_canvas(firefox, site):
    tab = firefox("browsingContext.create", type="tab")["context"]
    firefox("browsingContext.setViewport", context=tab, viewport={"width": 1280, "height": 800})
    firefox("browsingContext.navigate", context=tab, url=(site / "geometry.html").as_uri(), wait="complete")

    def evaluate(code):
        expression = f"(async () => JSON.stringify(await (async () => {{{code}}})() ?? null))()"
        reply = firefox("script.evaluate", expression=expression, target={"context": tab}, awaitPromise=True)
        assert reply["type"] == "success", reply
        return json.loads(reply["result"]["value"])

    def pointer(*actions):
        firefox(
            "input.performActions",
            context=tab,
            actions=[{"type": "pointer", "id": "mouse", "actions": actions}],
        )

    x, y = evaluate("""await metricviz.ready;
        window.trio = document.querySelector("#fig-regression");
        trio.scrollIntoView({block: "center"});
        while (trio.querySelectorAll(".mv-live").length < 3) await new Promise(requestAnimationFrame);
        const box = trio.querySelector("[role=slider]").getBoundingClientRect();
        return [box.x + box.width / 2, box.y + box.height / 2].map(Math.round);""")
    look = """await new Promise((done) => setTimeout(done, 300));
        const find = (node) => [...(node.shadowRoot ?? node).children]
            .flatMap((each) => each.tagName === "CANVAS" ? [each] : find(each));
        return [metricviz.get("regression"), trio.querySelector("[data-metric=mse]").textContent,
            find(trio).at(-1).toDataURL()];"""
    before = evaluate(look)
    pointer(
        {"type": "pointerMove", "x": x, "y": y},
        {"type": "pointerDown", "button": 0},
        {"type": "pointerMove", "x": x + 20, "y": y + 60},
    )
    state, text, canvas = evaluate(look)
    assert state["y_true"] == before[0]["y_true"] and state["y_pred"][0] < before[0]["y_pred"][0] - 1
    assert text == show(metrics.mse(**state)) != before[1] and canvas != before[2]
