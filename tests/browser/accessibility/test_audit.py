"""The audit measures repeated text once. It must still notice what differs."""

PAGE = """<!doctype html><html lang="en"><title>Page</title>
<style>.dark p {{ color: #ccc }}</style>
<main><h1>Page</h1><p>Fine</p><div style="background: {behind}"><p>Text</p></div></main></html>"""


def test_the_same_text_is_measured_again_on_another_ground_or_in_another_theme(device, audit):
    page = device()
    for name, behind, themes in ("a", "#fff", False), ("b", "#222", False), ("c", "#fff", True):
        page.set_content(PAGE.format(behind=behind))
        audit.check(page, name, themes=themes)
    found = [fault.split(": ")[:2] for fault in audit.faults]
    assert found == [["b", "color-contrast"], ["c (dark)", "color-contrast"]]
