import re
from pathlib import Path

from noiviet.normalizers.speaking import cues, grammars
from noiviet.normalizers.text import lexicon


def test_the_grammars_ask_for_exactly_the_cues_that_are_defined():
    source = "".join(path.read_text(encoding="utf-8") for path in Path(grammars.__file__).parent.glob("*.py"))
    defined = {name for name, _ in lexicon.rows("cues")}
    calls = re.findall(r'has(?:_any)?\(((?:"[^":]+",?\s*)+)\)', source)
    assert set(re.findall('"([^"]+)"', "".join(calls))) <= defined
    assert not [name for name in defined if f'"{name}"' not in source]


def test_cues_use_only_shapes_that_words_can_have():
    conditions = [row[-1] for name in ("cues", "abbreviations") for row in lexicon.rows(name)]
    used = set(re.findall("<[a-z-]+>", " ".join(conditions)))
    words = "Hà HÀ A N.V ông Paris P4 km b 1,234.5 1.5 1,5 2017 8h 2/9 2/3 6/4 024 5/63 2-1"
    assert used <= {cues.EDGE, *(feature for word in words.split() for feature in cues.features(word))}
