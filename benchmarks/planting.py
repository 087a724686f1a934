"""Wrong rows planted in a graph."""

from pathlib import Path

import numpy as np
import pandas as pd

SHARE = 0.01


def read_tsv(path: Path) -> pd.DataFrame:
    return pd.read_csv(path, sep="\t", dtype=str, keep_default_na=False, quoting=3)


def ends_of(triples: pd.DataFrame) -> pd.DataFrame:
    """Object and predicate for each head, then for each tail. The index is the triple's."""
    heads = pd.DataFrame({"object": triples["head"], "predicate": triples["relation"]})
    tails = pd.DataFrame({"object": triples["tail"], "predicate": triples["relation"] + "^-1"})
    return pd.concat([heads, tails])


def planted(
    triples: pd.DataFrame, types: pd.DataFrame, how: str, seed: int, fewest_rows: int = 1
) -> pd.DataFrame:
    """The triples and 1% more, shuffled, with the wrong entity in the column `planted_on`.

    A wrong row is a real one with a random entity, of at least `fewest_rows`, at one end. If `how`
    is "foreign", that entity shares no type with any real user of that end; if "swapped", it may.
    """
    rng, ends = np.random.default_rng(seed), ends_of(triples)
    rows_of = ends["object"].value_counts().sort_index()
    entities = rows_of.index[rows_of >= fewest_rows]
    types_of = types.groupby("entity")["type"].agg(set).to_dict()
    used = ends.merge(types, left_on="object", right_on="entity")
    users_types = used.groupby("predicate")["type"].agg(set).to_dict()
    wrong: list[dict] = []
    while len(wrong) < round(SHARE * len(triples)):
        row = triples.iloc[rng.integers(len(triples))].to_dict()
        end, entity = rng.choice(["head", "tail"]), entities[rng.integers(len(entities))]
        theirs = users_types.get(row["relation"] + "^-1" * (end == "tail"), set())
        if how == "swapped" or (entity in types_of and not types_of[entity] & theirs):
            wrong.append(row | {str(end): entity, "planted_on": entity})
    rows = pd.concat([triples, pd.DataFrame(wrong)])
    return rows.sample(frac=1, random_state=seed).reset_index(drop=True)
