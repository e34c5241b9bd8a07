"""Hearing the lessons."""

import pytest
from playwright.sync_api import expect

from tests.browser.playing import (
    button,
    open_page,
)


@pytest.mark.parametrize("on_this_device", [True, False])
def test_the_rules_are_spoken_only_by_a_voice_on_this_device(page, course, on_this_device):
    page.add_init_script(
        f"""speechSynthesis.getVoices = () =>
            [{{lang: "en-GB", localService: {int(on_this_device)}}}];
        window.SpeechSynthesisUtterance = function (text) {{ this.text = text; }};
        speechSynthesis.speak = (utterance) => {{ window.spoken = utterance.text; }};"""
    )
    speak = button(open_page(page, course, "01_how_to_play").locator(".nim-aloud"), "Read it to me")
    expect(speak).to_have_count(int(on_this_device))
    if on_this_device:
        speak.click()
        assert page.evaluate("spoken").startswith("Make piles of 3, 4 and 5 coins.")
