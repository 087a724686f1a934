"""Checks of an entity as a whole: its classes, and the relations that it has and lacks."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array, hstack

from sortal.audit.batch import Batch
from sortal.audit.findings import Check, Finding
from sortal.evidence.arrays import Bools, Floats, Ints, best_in_groups, indicator
from sortal.queries.schema_words import SchemaWords, so_many
from sortal.schema.kinds import telling_classes
from sortal.schema.schema import cells_of
from sortal.schema.strength import FEWEST_FIRM, PRECEDENTS, SLIP, WEAK

_SUSPICIOUS = 0.1  # a broken rule with a lower rate than this casts doubt on an entity's class


class _Breaches(NamedTuple):
    """Entities that break a rule of one of their kinds by having or lacking a predicate."""

    entities: Ints
    predicates: Ints
    kinds: Ints
    rates: Floats

    def worst(self, bound: float) -> "_Breaches":
        """The firmest rule for each entity and predicate, if its rate is below the bound."""
        keys = self.entities.astype(np.int64) << 32 | self.predicates
        chosen = np.flatnonzero(self.rates < bound)
        chosen = chosen[best_in_groups(keys[chosen], -self.rates[chosen], 1)]
        return _Breaches._make(column[chosen] for column in self)


class EntityChecks:
    """Classes are checked first, so that one wrong class is not reported as many wrong rows.

    `types` are then the classes that stand. `members` is entities by kinds, where an entity with
    no class is placed by its rows, and `doubts` holds the chance that it is placed wrongly.
    """

    def __init__(self, batch: Batch, words: SchemaWords) -> None:
        self._batch, self._schema, self._words = batch, batch.schema, words
        self._is_audited = batch.first_statements >= 0
        self._learnt_members = batch.padded(self._schema.kinds.members)
        self._learnt_has = batch.padded(self._schema.has)
        # A gap in the model that the audited rows fill is no exception.
        known = len(self._schema.entities)
        self._required = self._schema.required_given((batch.has[:known] + self._schema.has).sign())
        self.types = batch.stated_types
        self.class_findings = list(self._drop_clashing_classes())
        self._place()
        self.class_findings += self._replace_wrong_classes()

    def _place(self) -> None:
        batch, kinds = self._batch, self._schema.kinds
        self.classes = telling_classes(self.types, self._schema.class_sizes)
        is_untyped = np.diff(self.types.indptr) == 0
        is_named = np.zeros(len(batch.entities), bool)
        is_named[batch.entity_ids] = True
        placed = np.flatnonzero(is_untyped & is_named & bool(kinds.anything))
        self.doubts = np.zeros(len(batch.entities))
        found, self.doubts[placed] = kinds.place(batch.has[placed])
        guessed = indicator(placed, found, (len(batch.entities), kinds.anything))
        classes = self.classes.copy()
        classes.resize(guessed.shape)
        everything = csr_array(np.ones((len(batch.entities), 1), np.float32))
        self.members = hstack([classes + guessed, everything], "csr")

    def _drop_clashing_classes(self) -> Iterator[Finding]:
        batch, schema, name = self._batch, self._schema, self._words.kind
        learnt = batch.padded(schema.types)
        is_learnt = (self.types - self.types.multiply(learnt)).sum(axis=1) == 0
        entities, first, second = schema.clashes(self.types, is_learnt)
        own = is_learnt[entities]
        rates = np.minimum(*(schema.exclusive.rates(each, own) for each in (first, second)))
        pairs = np.flatnonzero((rates < WEAK) & self._is_audited[entities])
        dropped = []
        for group in (
            np.split(pairs, np.flatnonzero(np.diff(entities[pairs])) + 1) if len(pairs) else []
        ):
            entity = entities[group[0]]
            fits = schema.kinds.log_fits(batch.has[[entity]])[0, first[group]]
            clashes = np.bincount(first[group])[first[group]]
            pair = group[
                np.lexsort((fits, cells_of(learnt, entities[group], first[group]), -clashes))[0]
            ]
            wrong, other = first[pair], second[pair]
            dropped.append(pair)
            both = int(schema.together[wrong, other]) - own[pair]
            reason = (
                f"{self._entity(entity)} is of type {name(wrong)}, but also of type {name(other)}. "
                f"Of {schema.class_sizes[other] - is_learnt[entity]:,} others like that, "
                f"{both or 'none'} {'are' if both > 1 else 'is'} both."
            )
            pattern = f"{name(wrong)} clashes with {name(other)}"
            # Of a small class, too few members are known to say what else they may be.
            is_small = schema.class_sizes[[wrong, other]].min() < FEWEST_FIRM
            is_rare = own[pair] and (both >= PRECEDENTS or is_small)
            for statement in self._typings(entity, wrong):
                yield Finding(
                    statement, Check.CLASS_CLASH, rates[pair], pattern, reason, is_doubtful=is_rare
                )
        self.types = self.types - indicator(entities[dropped], first[dropped], self.types.shape)

    def _replace_wrong_classes(self) -> list[Finding]:
        """A class is wrong if with it an entity breaks several rules, and another fits it all."""
        batch, schema, words = self._batch, self._schema, self._words
        foreign, missing = (
            self._foreign(schema.closed.chances).worst(_SUSPICIOUS),
            self._missing().worst(_SUSPICIOUS),
        )
        # A class that is not in the audited rows is not doubted on the word of new rows.
        is_typed_here = batch.first_statements >= len(batch.rows)
        is_learnt = cells_of(self._learnt_has, foreign.entities, foreign.predicates) > 0
        foreign = _Breaches._make(c[is_typed_here[foreign.entities] | is_learnt] for c in foreign)
        entities, rates = (
            np.append(foreign.entities, missing.entities),
            np.append(foreign.rates, missing.rates),
        )
        size = len(batch.entities)
        lifts = np.exp(np.bincount(entities, np.log(rates), size))
        is_suspect = (np.bincount(entities, minlength=size) > 1) & (lifts < WEAK)
        findings, retyped = [], {}
        for entity in np.flatnonzero(is_suspect & (np.diff(self.types.indptr) > 0)).tolist():
            fits = schema.kinds.log_fits(batch.has[[entity]])[0, : len(schema.graph.types)]
            stated, better = self.classes[[entity]].indices, int(fits.argmax())
            own = batch.has[[entity]].indices
            is_at_home = not schema.is_foreign(np.full(len(own), better), own).any()
            if not is_at_home or fits[better] - fits[stated].max() < -np.log(SLIP):
                continue
            retyped[entity], wrong = better, stated[fits[stated].argmin()]
            has, lacks = (each.predicates[each.entities == entity] for each in (foreign, missing))
            facts = [
                f"{verb} {words.predicates(ids)}"
                for verb, ids in (("has", has), ("lacks", lacks))
                if len(ids)
            ]
            reason = (
                f"{self._entity(entity)} is said to be of type {words.kind(wrong)}, but it "
                f"{', and '.join(facts)}. That fits {words.kind(better)}."
            )
            pattern = f"{words.kind(wrong)} stands for {words.kind(better)}"
            meant = schema.graph.types[better]
            for statement in self._typings(entity, wrong):
                findings.append(
                    Finding(statement, Check.WRONG_CLASS, lifts[entity], pattern, reason, meant)
                )
        if retyped:
            chosen, classes = np.array(list(retyped.items())).T
            is_kept = ~np.isin(np.arange(size), chosen)
            self.types = self.types.multiply(is_kept[:, None]) + indicator(
                chosen, classes, self.types.shape
            )
            self._place()
        return findings

    def _foreign(self, rate_of: Callable[[Ints, Bools], Floats]) -> _Breaches:
        """The predicates that an entity has and its class does not."""
        schema, audited = self._schema, np.flatnonzero(self._is_audited)
        places, predicates = self._batch.has[audited].nonzero()
        cells, kinds = self.classes[audited[places]].nonzero()
        entities, predicates = audited[places[cells]], predicates[cells]
        rare = np.flatnonzero(schema.is_foreign(kinds, predicates))
        entities, predicates, kinds = entities[rare], predicates[rare], kinds[rare]
        own = cells_of(self._learnt_members, entities, kinds) > 0
        own &= cells_of(self._learnt_has, entities, predicates) > 0
        return _Breaches(entities, predicates, kinds, rate_of(kinds, own))

    def _missing(self) -> _Breaches:
        """The relations that an entity lacks and its kind has."""
        batch, schema = self._batch, self._schema
        slots = np.flatnonzero(
            self._required.rates(np.arange(len(schema.slot_users)), 1) < _SUSPICIOUS
        )
        wanted = indicator(
            schema.slot_kinds[slots], slots, (self.members.shape[1], len(schema.slot_users))
        )
        subjects = np.flatnonzero(batch.is_subject)
        places, slots = (self.members[subjects] @ wanted).nonzero()
        lacks = cells_of(batch.has, subjects[places], schema.slot_relations[slots]) == 0
        entities, slots = subjects[places[lacks]], slots[lacks]
        kinds, relations = schema.slot_kinds[slots], schema.slot_relations[slots]
        own = self._was_lacking(entities, kinds, relations)
        return _Breaches(
            entities, relations, kinds, self._required.rates(slots, own) + self.doubts[entities]
        )

    def _was_lacking(self, entities: Ints, kinds: Ints, relations: Ints) -> Bools:
        """Whether the model has each entity as a member of the kind without the relation."""
        is_member = cells_of(self._learnt_members, entities, kinds) > 0
        return is_member & (cells_of(self._learnt_has, entities, relations) == 0)

    def foreign_findings(self) -> Iterator[Finding]:
        schema, words = self._schema, self._words
        breaches = self._foreign(schema.closed.rates).worst(WEAK)
        for row, breach in self._rows_in(breaches):
            entity, relation, kind, rate = (column[breach] for column in breaches)
            slot = schema.slots_of(np.array([kind]), np.array([relation]))[0]
            own = int(self._learnt_members[entity, kind] > 0)
            others = (schema.slot_users[slot] if slot >= 0 else 0) - own * (
                self._learnt_has[entity, relation] > 0
            )
            name, usual = words.predicates([relation]), words.usual_kinds(relation)
            reason = (
                f"{self._entity(entity)} is of type {words.kind(kind)}, and of "
                f"{schema.kinds.sizes[kind] - own:,} others {others or 'none'} "
                f"{'have' if others > 1 else 'has'} {name}."
                + f" That is usual for {usual}."
                * bool(usual)
            )
            # What several kinds have, a learnt member of one more may rightly have too.
            may_be_true = self._batch.is_learnt[row] and (
                others >= PRECEDENTS or len(schema.homes(relation)) > 1
            )
            pattern = f"{name} is said of {words.kind(kind)}"
            yield Finding(row, Check.HEAD_KIND, rate, pattern, reason, is_doubtful=may_be_true)

    def missing_findings(self) -> Iterator[Finding]:
        batch, schema, words = self._batch, self._schema, self._words
        breaches = self._missing().worst(WEAK)
        slots = schema.slots_of(breaches.kinds, breaches.predicates)
        learnt = self._was_lacking(breaches.entities, breaches.kinds, breaches.predicates)
        for entity, relation, kind, rate, slot, own in zip(*breaches, slots, learnt, strict=True):
            name, share = words.predicates([relation]), so_many(self._required, slot)
            yield Finding(
                batch.first_statements[entity],
                Check.MISSING,
                rate,
                f"{name} is missing from {words.kind(kind)}",
                f"{self._entity(entity)} has no {name}, which {share} {words.members(kind)} have.",
                lacked=(batch.entities[entity], schema.predicates[relation]),
                is_doubtful=own,
            )
        untyped = batch.is_subject & (np.diff(batch.stated_types.indptr) == 0)
        untyped[batch.typings[0]] = False
        for entity in np.flatnonzero(untyped).tolist() if schema.graph.type_relations else []:
            own = bool(entity < len(schema.entities) and schema.is_described[entity])
            if (rate := float(schema.typed.rates(0, own))) < WEAK:
                kind, others = self.members[[entity]].indices[0], so_many(schema.typed, 0)
                is_clear = kind < len(schema.graph.types) and self.doubts[entity] < _SUSPICIOUS
                yield Finding(
                    batch.first_statements[entity],
                    Check.MISSING,
                    rate,
                    "the type is missing",
                    f"{self._entity(entity)} has no type, unlike {others} others.",
                    schema.graph.types[kind] if is_clear else "",
                    lacked=(batch.entities[entity], schema.graph.type_relations[0]),
                    is_doubtful=own and not schema.types[[entity]].nnz,
                )

    def surplus_findings(self, faulty: Ints) -> Iterator[Finding]:
        """Values beyond the usual number. Rows that are `faulty` in another way do not count."""
        batch, schema, words = self._batch, self._schema, self._words
        (most, strength), triples = schema.most, batch.triples
        faulty = faulty[triples.relation_of_row[faulty] >= 0]
        excused = triples.head_of_row[faulty], triples.relation_of_row[faulty]
        counts = (
            batch.value_counts - csr_array((np.ones(len(faulty)), excused), batch.has.shape)
        ).tocoo()
        several = np.flatnonzero((counts.data > 1) & self._is_audited[counts.row])
        pairs, slots = schema.expanded(self.members, counts.row[several], counts.col[several])
        cells, kinds = several[pairs], schema.slot_kinds[slots]
        entities, relations = counts.row[cells], counts.col[cells]
        own = cells_of(batch.padded(schema.value_counts), entities, relations) > most[slots]
        is_general = kinds == schema.kinds.anything
        rates = strength.rates(slots, own) + self.doubts[entities] * ~is_general
        # What is usual for its own kind is right, even if it is rare among all things.
        is_usual = np.bincount(pairs, ~is_general & (rates > _SUSPICIOUS), len(several)) > 0
        rates[(counts.data[cells] <= most[slots]) | (is_general & is_usual[pairs])] = 1
        breaches = _Breaches(entities, relations, kinds, rates).worst(WEAK)
        slots = schema.slots_of(breaches.kinds, breaches.predicates)
        found = list(self._rows_in(breaches))
        has_new_row = {breach for row, breach in found if not batch.is_learnt[row]}
        for row, breach in found:
            if batch.is_learnt[row] and breach in has_new_row:
                continue
            entity, relation, kind, rate = (column[breach] for column in breaches)
            name, slot = words.predicates([relation]), slots[breach]
            reason = (
                f"{self._entity(entity)} has {batch.value_counts[entity, relation]:.0f} values of "
                f"{name}, and {so_many(strength, slot)} {words.members(kind)} with {name} have at "
                f"most {most[slot]}."
            )
            pattern, is_learnt = f"{name} has too many values", batch.is_learnt[row]
            yield Finding(row, Check.TOO_MANY, rate, pattern, reason, is_doubtful=is_learnt)

    def _rows_in(self, breaches: _Breaches) -> Iterator[tuple[int, int]]:
        """Each row whose head and relation are in a breach, with that breach."""
        triples = self._batch.triples
        numbers = np.arange(len(breaches.rates)) + 1
        cells = csr_array(
            (numbers, (breaches.entities, breaches.predicates)), self._batch.has.shape
        )
        found = cells_of(cells, triples.head_of_row, triples.relation_of_row)
        return zip(np.flatnonzero(found), found[found > 0] - 1, strict=True)

    def _typings(self, entity: int, kind: int) -> list[int]:
        """The audited statements that give the entity that class."""
        batch = self._batch
        own = batch.typings_of[entity]
        own = own[(batch.typings[1][own] == kind) & (batch.rows.line_of_typing[own] > 0)]
        return (len(batch.rows) + own).tolist()

    def _entity(self, entity: int) -> str:
        return self._batch.display(self._batch.entities[entity])
