"""What rows ask of a term's senses: which is the main one."""

from dataclasses import replace

from sortal.corrections.rows import Row, asking
from sortal.corrections.tables import Faults
from sortal.model.categories import Categories, Terms
from sortal.model.descriptions import Descriptions
from sortal.model.parts import Parts
from sortal.model.pins import Pins


def with_main_senses(pins: Pins, rows: list[Row], model: Parts | None, faults: Faults) -> Pins:
    """A sense is named by its number or one of its words. The term goes to its category."""
    main_senses, category_of = dict(pins.main_senses), dict(pins.category_of)
    for row in asking("sense", rows, faults):
        names = model.part(Terms).names if model and model.has(Descriptions) else []
        if not model or row.term not in names:
            faults.add(row, f"'{row.term}' has no senses yet. Pin one later, with `update`.")
            continue
        senses, cell = model.part(Descriptions).senses, row.cells["sense"].removesuffix(".0")
        own = dict(enumerate(senses.of_term[names.index(row.term)].tolist(), 1))
        meant = [s for number, s in own.items() if cell in (str(number), *senses.words[s])]
        if len(meant) != 1:
            listed = "; ".join(f"{n} ({', '.join(senses.words[s][:3])})" for n, s in own.items())
            faults.add(row, f"'{cell}' does not name one sense of '{row.term}'. It has: {listed}.")
            continue
        main_senses[row.term], category = senses.words[meant[0]], senses.category_of[meant[0]]
        if category >= 0 and not (row.asks("label") or row.asks("category")):
            category_of[row.term] = int(model.part(Categories).ids[category])
    return replace(pins, main_senses=main_senses, category_of=dict(sorted(category_of.items())))
