"""What the style sheets must do for the oldest browsers that the README names."""

import re
from pathlib import Path

import nimlib

# Safari before 17.4 drops a declaration with alternative text, as in content: "✓" / "".
WITH_ALTERNATIVE_TEXT = re.compile(r'content:\s*([^;{}]+?)\s*/\s*"[^"]*"')


def test_generated_content_with_alternative_text_has_a_fallback():
    sheets = Path(nimlib.__file__).parent.rglob("*.css")
    rules = [rule for sheet in sheets for rule in sheet.read_text("utf-8").split("}")]
    found = [(rule, match) for rule in rules for match in WITH_ALTERNATIVE_TEXT.finditer(rule)]
    assert found
    lacking = [
        rule for rule, match in found if f"content: {match[1]};" not in rule[: match.start()]
    ]
    assert lacking == []
