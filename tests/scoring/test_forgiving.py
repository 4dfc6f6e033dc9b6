import random
import re
import unicodedata
from pathlib import Path

import pytest

from noiviet import NoivietError
from noiviet.scoring import score

CASES = {
    "en": """
        Um, the gate is, uh, open. = the gate is open
        we left [door slams] at (laughs) noon <unk> = we left at noon
        she said [inaudible 00:01:23] twice %HESITATION = she said twice
        twenty, uh, five boats = 25 boats
        twenty (uh) five boats = 25 boats
        mm-hmm, mm, go on = go on
        he's gone and they'd say it isn't so = he has gone and they would say it is not so
        I can't, we won't = I can not we will not
        we're gonna e-mail the U.S. office = we are going to email the US office
        health care for the colourful centre = healthcare for the colorful center
        they organised and travelled = they organized and traveled
        Dr. Lee of 12 Elm Dr. = doctor Lee of twelve Elm drive
        saint paul ≠ street paul
        he is gone ≠ he has gone
        its tail ≠ it's tail
        an ice box ≠ a nice box
        we filled it ≠ we filed it
        four of us ≠ for of us
        the fee (in cash) is due ≠ the fee is due
        cut 5 mm off ≠ cut 5 off
        cut five mm off ≠ cut five off
        it was [40 euros] ≠ it was [50 euros]
        it was [forty] ≠ it was [fifty]
        aged <5 or >9 ≠ aged
        rooms 1 5 ≠ rooms 15
        rooms 1 uh 5 ≠ rooms 15
        it is uh -5 ≠ it is 5
    """,
    "vi": """
        Ờ, tôi ừm về [tiếng cười] nhà (không rõ). = tôi về nhà
        hai mươi ờ lăm người = 25 người
        UBND TP.HCM họp = ủy ban nhân dân thành phố Hồ Chí Minh họp
        TPHCM có mưa = TP. HCM có mưa
        PGS.TS Lan ở Q.7 = phó giáo sư tiến sĩ Lan ở quận bảy
        mua ôtô giùm tôi = mua ô tô dùm tôi
        sang Campuchia tiêm vaccine = sang cam pu chia tiêm vắc xin
        giữ an ninh ≠ giữ an
        có [ba] người ≠ có [năm] người
        ở Q.7 ≠ ở quận tám
        bán nhà ≠ bàn nhà
    """,
    "de": """
        äh, die Straße ist, ähm, groß (lacht) = die Strasse ist gross
        wie geht's im Büro = wie geht es in dem Buero
        z. B. Dr. Vogel in der Gartenstr. = zum Beispiel Doktor Vogel in der Gartenstraße
        die Kunden Nummer = die Kundennummer
        wir kommen um acht ≠ wir kommen acht
        schon ≠ schön
    """,
    "fr": """
        euh, ma sœur (rires) connaît la clé = ma soeur connait la clef
        M. Roux et Mme Petit = monsieur Roux et madame Petit
        t'as un porte-monnaie = tu as un portemonnaie
        il est sûr ≠ il est sur
        2 euh 500 places ≠ 2500 places
    """,
    "es": """
        eh, la Sra. Ruiz (risas) sólo viene = la señora Ruiz solo viene
        vive en EE. UU. = vive en Estados Unidos
        un sicólogo pa ti = un psicólogo para ti
        el papa ≠ el papá
    """,
    "pl": """
        yyy, ok. 40 osób (śmiech) = około czterdziestu osób
        np. na ul. Długiej = na przykład na ulicy Długiej
        na prawdę wyślij mejl = naprawdę wyślij mail
        ta ulica ≠ ta ulicy
    """,
}


@pytest.mark.parametrize("lang", CASES)
def test_full_forgives_form_and_never_meaning(lang):
    def agree(one, other):
        return score(one, unicodedata.normalize("NFD", other), lang=lang, normalize="full").errors == 0

    cases = [re.split(" ([=≠]) ", line.strip()) for line in CASES[lang].strip().splitlines()]
    assert [(a, sign, b) for a, sign, b in cases if not agree(a, b) == agree(b, a) == (sign == "=")] == []
    assert all(score(a, b, lang=lang).errors for a, _, b in cases)


@pytest.mark.parametrize("lang", CASES)
def test_full_tells_apart_all_the_numbers_that_numbers_does(lang):
    lines = (Path(__file__).parent / "cases" / f"{lang}.txt").read_text(encoding="utf-8").splitlines()
    pairs = [
        line.split(" ≠ ") for line in lines if " ≠ " in line and re.search(r"\d", line) and line[0] != "#"
    ]
    found = score(*zip(*pairs, strict=True), lang=lang, normalize="full")
    assert [pair for pair, errors in zip(pairs, found.line_errors, strict=True) if not errors] == []


def test_respelling_keeps_the_denominator_and_adds_no_error():
    draw = random.Random(0)
    words = "it's it is has dr doctor drive e mail email can't can not cannot 5 a part apart st"
    references, hypotheses = ([" ".join(draw.choices(words.split(), k=9)) for _ in range(200)] for _ in "rh")
    full, plain = (score(references, hypotheses, lang="en", normalize=level) for level in ("full", "numbers"))
    assert full.line_words == plain.line_words
    assert all(map(int.__le__, full.line_errors, plain.line_errors))
    assert full.errors < plain.errors


def test_a_long_line_is_forgiven_throughout():
    found = score(
        "Dr. Lee can't e-mail. " * 500, "um doctor Lee cannot email " * 500, lang="en", normalize="full"
    )
    assert found.errors == 0


@pytest.mark.parametrize("level", ["basic", "numbers", "full"])
def test_a_users_own_lists(level):
    def errors(reference, hypothesis):
        lists = {"ignore": ["kiểu như", "[spk1]", "một cách"], "synonyms": ["bố | ba", ["B2B", "bán sỉ"]]}
        return score(reference, hypothesis, normalize=level, **lists).errors

    assert errors("Bố làm B2B.", "[SPK1] ba, kiểu như, làm bán sỉ") == 0
    assert errors("kiểu này", "này") == errors("gọi spk", "gọi") == 1
    assert errors("có hai mươi một cách", "có hai mươi") > 0
    assert errors("có 3 con", "có bố con") == 1


@pytest.mark.parametrize(
    ("word", "reference", "hypothesis"),
    [
        ("minus", "it is minus five", "it is five"),
        ("point", "it is three point five", "it is three five"),
        ("percent", "up five percent", "up five"),
    ],
)
def test_an_ignored_word_stays_where_it_is_part_of_a_number(word, reference, hypothesis):
    assert score(reference, hypothesis, lang="en", ignore=[word]).numbers.errors == 1
    assert score(f"the {word} is clear", "the is clear", lang="en", ignore=[word]).errors == 0


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("list.txt", "\ufeff# Places\r\n\r\nSài Gòn | thành phố ; Gia Định\r\n"),
        ("list.txt", "Sài Gòn, thành phố, Gia Định\n"),
        ("list.tsv", unicodedata.normalize("NFD", "Sài Gòn\tthành phố\tGia Định\n")),
        ("list.csv", "Sài Gòn;thành phố;Gia Định\n;;\n"),
        ("list.json", '{"Sài Gòn": ["thành phố", "Gia Định"]}'),
    ],
)
def test_synonyms_as_users_save_them(tmp_path, name, text):
    (tmp_path / name).write_bytes(text.encode())
    assert score(["ở Sài Gòn", "ở Gia Định"], ["ở thành phố"] * 2, synonyms=tmp_path / name).errors == 0


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"ignore": ["ờ", "15"]}, "ignore, entry 2: ignoring '15' could hide a wrong number"),
        ({"ignore": ["năm"]}, "could hide a wrong number"),
        ({"ignore": ["..."]}, "no letters or digits"),
        ({"synonyms": ["15 | năm mươi"]}, "synonyms, entry 1: these forms have different numbers"),
        ({"synonyms": ["ba | năm"]}, "different numbers"),
        ({"synonyms": ["hai | hay"]}, "different numbers"),
        ({"synonyms": ["U23 | U21"]}, "different numbers"),
        ({"synonyms": ["đồng | đô"]}, "different units or months"),
        ({"synonyms": ["may | march"], "lang": "en"}, "different units or months"),
        ({"synonyms": ["xe hơi ô tô"]}, "two or more forms"),
        ({"ignore": ["ờ"], "normalize": "none"}, "compares literal words"),
    ],
)
def test_a_list_that_could_hide_a_wrong_number_is_refused(options, message):
    with pytest.raises(NoivietError, match=message):
        score("xe", "xe", **options)
