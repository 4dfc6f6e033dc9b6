"""How often people say a number in each form of talk, beside the usual form, and how often they hesitate.

python benchmarks/spoken_forms.py TRANSCRIPTS.txt...

Each line is an utterance with its numbers in words. The patterns find words and not meanings, so add
`--show` and read what they found before trusting a small count.
"""

import argparse
import re
from collections import Counter
from pathlib import Path

from noiviet.normalizers.text.lexicon import word_list

DIGIT = "(?:một|hai|ba|bốn|năm|sáu|bảy|bẩy|tám|chín)"
TWO_UP = "(?:hai|ba|bốn|năm|sáu|bảy|bẩy|tám|chín)"
NUMBER = f"(?:{DIGIT}|mười|mươi|mốt|tư|lăm|chục|trăm)"
PLACE = "(?:trăm|nghìn|ngàn|triệu|tỷ|tỉ)"
THOUSAND = "(?:nghìn|ngàn)"
OVER = f"(?! (?:{NUMBER}|{PLACE}|không|linh|lẻ))"
SETTLES = f"(?:{THOUSAND}|triệu|tỷ|tỉ|phẩy|phần trăm|phút|độ|ký|kí|cân|mét)"
YEAR = f"(?:hai {THOUSAND}|một {THOUSAND} chín)"
LABEL = "(?:số|điều|định|quyết)"
ROUGHLY = "(?:được|hơn|gần|khoảng|là|có|tầm)"
ROUND = "(?:trăm|chục|mươi)"
PARTED_UNIT = "mi li|ki lô|(?:xen|xăng) ti|héc ta|đô la"
PAIR = "(?:hai ba|ba bốn|năm sáu|sáu bảy|bảy tám|tám chín)"

# An example, the form, and the usual form that it stands in for.
FORMS = [
    ("ba chục", f"{TWO_UP} chục", f"{TWO_UP} mươi{OVER}|{TWO_UP} mươi {PLACE}"),
    ("sáu lăm", f"{TWO_UP} (?:lăm|mốt)", f"{TWO_UP} mươi (?:lăm|mốt)"),
    ("hăm ba", f"hăm (?:{DIGIT}|mốt|tư|lăm)", f"hai mươi (?:{DIGIT}|mốt|tư|lăm)"),
    ("hai mươi năm nghìn", f"mư[ơờ]i năm {SETTLES}", f"mư[ơờ]i lăm {SETTLES}"),
    ("hai triệu tư", f"{PLACE} (?:mốt|tư|hai|ba|bốn|sáu|bảy|tám|chín)$", f"{PLACE} {DIGIT} (?:mươi|trăm)$"),
    ("trăm rưởi", f"{PLACE} rưởi", f"{PLACE} rưỡi"),
    ("được trăm hai", f"{ROUGHLY} (?:trăm|{THOUSAND})", f"{ROUGHLY} một (?:trăm|{THOUSAND})"),
    ("tám vạn", f"{NUMBER} vạn", f"(?:mươi|mười|chục|trăm) {THOUSAND}"),
    ("hai tỉ", f"{NUMBER} tỉ(?! lệ)", f"{NUMBER} tỷ(?! lệ)"),
    ("nghìn lẻ", f"nghìn (?:\\w+ trăm )?lẻ {DIGIT}", f"nghìn (?:\\w+ trăm )?linh {DIGIT}"),
    ("điều một bốn bốn", f"{LABEL} {DIGIT} {DIGIT} {DIGIT}{OVER}", f"{LABEL} {DIGIT} trăm"),
    ("phẩy tư", "phẩy tư", f"phẩy bốn{OVER}"),
    ("một chấm năm", f"{NUMBER} chấm {DIGIT}", f"{NUMBER} phẩy {DIGIT}"),
    ("sáu bảy trăm", f"{PAIR} {ROUND}", f"{ROUND} (?:đến|tới) {DIGIT} {ROUND}"),
    ("hai nghìn mười sáu", f"hai {THOUSAND} (?:mười|hai mươi)", f"hai {THOUSAND} không trăm"),
    ("hai nghìn không mười sáu", f"hai {THOUSAND} không (?:mười|hai)", f"hai {THOUSAND} không trăm"),
    ("hai không hai mươi", "hai không (?:mười|hai)", f"hai {THOUSAND} không trăm"),
    ("tháng sáu hai nghìn", f"tháng (?!năm|mười)\\w+ {YEAR}", f"tháng \\w+ năm {YEAR}"),
    ("tháng bốn", f"tháng bốn(?! mươi| {PLACE})", "tháng tư"),
    ("tháng giêng", "tháng giêng", "tháng một"),
    ("giờ kém", f"{NUMBER} giờ kém", f"{NUMBER} giờ (?:bốn|năm) (?:mươi|lăm)"),
    ("ba số tám", f"(?:không|{DIGIT}) (?:ba|bốn) số {DIGIT}", f"({DIGIT}) \\1 \\1"),
    ("milimet", "(?:mili|kil[oô]|[cx]enti)[gml]\\w+|h[eé]cta|đôla", PARTED_UNIT),
]  # fmt: skip


def print_forms(text: str, show: bool) -> None:
    for example, *patterns in FORMS:
        found, usual = (list(re.finditer(rf"\b(?:{one})\b", text, re.MULTILINE)) for one in patterns)
        print(f"{example:<26}{len(found):>5} against {len(usual):>5}")
        for match in found if show else ():
            print("   ", text[max(match.start() - 30, 0) : match.end() + 30].replace("\n", " | "))


def print_disfluencies(lines: list[list[str]]) -> None:
    words = [word for line in lines for word in line]
    fillers = Counter(word for word in words if word in word_list("fillers"))
    counts = {
        "fillers": fillers.total(),
        "hesitant words": sum(word in word_list("hesitant") for word in words),
    }
    for size in (1, 2):
        counts[f"repeats of {size}"] = sum(
            line[at : at + size] == line[at + size : at + 2 * size]
            for line in lines
            for at in range(len(line))
        )
    print(
        f"Of {len(words):,} words:", ", ".join(f"{name} {n / len(words):.2%}" for name, n in counts.items())
    )
    opening = sum(line[0] in fillers for line in lines)
    print(
        f"Lines that open with a filler: {opening / len(lines):.2%}. Fillers: {dict(fillers.most_common())}"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("transcripts", nargs="+", type=Path)
    parser.add_argument("--show", action="store_true", help="print each use of a form")
    options = parser.parse_args()

    text = "\n".join(path.read_text(encoding="utf-8") for path in options.transcripts).lower()
    print_forms(text, options.show)
    print_disfluencies([words for line in text.splitlines() if (words := line.split())])


if __name__ == "__main__":
    main()
