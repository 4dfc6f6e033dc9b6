"""A language's lists and a user's own, checked so that no entry can hide a wrong number."""

from collections.abc import Iterable
from dataclasses import replace
from functools import lru_cache
from itertools import combinations

from noiviet.scoring.wer.forgiving import bundled
from noiviet.scoring.wer.forgiving.dropping import TAG, Dropper
from noiviet.scoring.wer.forgiving.respelling import Respeller
from noiviet.scoring.wer.lattices.transcript import Normalizer, normalizer
from noiviet.scoring.wer.settings import ScoreSettings
from noiviet.scoring.wer.user_lists import Listed


@lru_cache(maxsize=8)
def dropper(settings: ScoreSettings) -> Dropper | None:
    reader = normalizer(settings.lang)
    for entry in settings.ignore:
        _check_has_words(entry, reader)
        for form in entry.forms:
            if not TAG.fullmatch(form) and (_figures(form, reader) or _is_all_numbers(form, reader)):
                raise entry.refused(f"ignoring {form!r} could hide a wrong number")
    asides = bundled.asides(settings.lang) if settings.normalize == "full" else None
    if asides and settings.terms:  # a name may have a filler's spelling
        wanted = {word for term in settings.terms for word in reader.basic(term.forms[0]).split()}
        asides = replace(asides, fillers=[filler for filler in asides.fillers if filler not in wanted])
    ignored = [form for entry in settings.ignore for form in entry.forms]
    return Dropper(reader, asides, ignored) if asides or ignored else None


@lru_cache(maxsize=8)
def respeller(settings: ScoreSettings) -> Respeller | None:
    reader, is_full = normalizer(settings.lang), settings.normalize == "full"
    for entry in settings.synonyms:
        _check_has_words(entry, reader)
        if len(entry.forms) < 2:
            raise entry.refused("expected two or more forms, parted by | or a tab")
        if _differ_in_numbers(entry.forms, reader):
            raise entry.refused("these forms have different numbers, so they could hide a wrong one")
        if _differ_in_units(entry.forms, reader):
            raise entry.refused(
                "these forms are different units or months, so they could hide a wrong number"
            )
    if not (is_full or settings.synonyms):
        return None
    own = bundled.spellings(settings.lang) if is_full else bundled.Spellings()
    groups: list[Iterable[str]] = [group for group in own.groups if not _differ_in_numbers(group, reader)]
    groups += [entry.forms for entry in settings.synonyms]
    wordings = settings.wordings
    normalized = [[wording for form in group for wording in wordings(form)] for group in groups]
    return Respeller(replace(own, groups=normalized), joins_words=is_full)


def _check_has_words(entry: Listed, reader: Normalizer) -> None:
    for form in entry.forms:
        if not reader.basic(form):
            raise entry.refused(f"{form!r} has no letters or digits")


def _differ_in_numbers(forms: Iterable[str], reader: Normalizer) -> bool:
    """A form may lack the figures of a name, so B2B can be `business to business`, but U23 is not U21."""
    figures = {form: _figures(form, reader) for form in forms}
    counted = [form for form, found in figures.items() if found]
    if len({figures[form] for form in counted}) > 1:
        return True
    if len(counted) < len(figures) and counted and not any(map(_is_name, counted)):
        return True
    return len({reader.transcript(form).normalized for form in forms if _is_all_numbers(form, reader)}) > 1


def _differ_in_units(forms: Iterable[str], reader: Normalizer) -> bool:
    language = reader.language
    senses = (
        {*language.units.named(form), language.forms.months.get(form)} | ({form} & language.plain_units)
        for form in map(reader.basic, forms)
    )
    known = filter(None, (each - {None} for each in senses))
    return any(one.isdisjoint(other) for one, other in combinations(known, 2))


def _figures(form: str, reader: Normalizer) -> tuple[str, ...]:
    """With their signs."""
    return tuple(word for word in reader.transcript(form).normalized.split() if not word[0].isalpha())


def _is_name(form: str) -> bool:
    return any(chunk[0].isalpha() and any(map(str.isdecimal, chunk)) for chunk in form.split())


def _is_all_numbers(form: str, reader: Normalizer) -> bool:
    return all(map(reader.language.is_number.__getitem__, reader.basic(form).split()))
