import re

from tracker.phones.page_files import page_files

FILES = page_files()
SOURCE = b"\n".join(content for _, content in FILES.values()).decode()


def test_the_whole_page_is_under_200_kb():
    assert FILES["/"][0].startswith("text/html")
    assert len(SOURCE.encode()) < 200_000


def test_every_file_that_the_page_names_is_served():
    named = set(re.findall(r'"\.?(/[\w-]+\.\w+)"', SOURCE))
    assert named == FILES.keys() - {"/"}


def test_every_colour_and_icon_that_the_page_uses_is_defined():
    used = re.findall(r"var\((--\w+)\)", SOURCE)
    icons = re.findall(r'icon\("([\w-]+)"\)', SOURCE)
    assert used and icons
    assert [each for each in used if not re.search(f'{each}"?:', SOURCE)] == []
    assert [each for each in icons if f".icon-{each} " not in SOURCE] == []


def test_no_script_can_turn_text_into_markup():
    assert not re.search(r"innerHTML|outerHTML|insertAdjacentHTML|document\.write|eval\(", SOURCE)
