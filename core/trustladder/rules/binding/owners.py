"""How near a figure the fact's entity is named, and which other names stand nearer."""

import re
from collections.abc import Iterable

from propcache.api import cached_property

from trustladder.figures.glossary import bare_stem, unlike
from trustladder.figures.labelled import IN_ITS_SENTENCE, NEAR, LabelledFigure
from trustladder.figures.mentions import Mention, mentions
from trustladder.figures.terms import Term
from trustladder.figures.wording import Wording
from trustladder.rules.binding.furniture import is_furniture
from trustladder.rules.binding.naming import Naming, is_said
from trustladder.rules.binding.question import Doubts, Question
from trustladder.text.span import Span

_OWNER = 0.5  # how near a page's owner is to all that it says
_RANKED = re.compile(r"#?\d\d?[.):] ")
_ALIKE = 0.045  # names of one clause differ by less


class Names:
    """The names around a figure, as the entity's and others'."""

    def __init__(
        self, question: Question, figure: LabelledFigure, found: Naming, owns_the_page: bool
    ) -> None:
        self._question, self._figure, self._found, self._owns_the_page = (
            question,
            figure,
            found,
            owns_the_page,
        )
        self._entity = question.read(question.fact.entity)
        self._proper = [
            at
            for at, term in enumerate(found.terms)
            if not term.words[0].islower() and (term.start or not is_described(self._entity))
        ]
        around = mentions(figure, question.figures.common_words)
        self.ours = [each for each in around if self._is_ours(each)]
        others = (each for each in around if each not in self.ours and not self._is_in_labels(each))
        self._others = [each for each in others if not self._is_furniture(each)]

    @cached_property
    def owner(self) -> Mention | None:
        """Another name that the figure belongs to."""
        for other in self._others:
            lead = other.closeness - self._closeness
            if self.ours and abs(lead) < _ALIKE and self._is_in_the_sentence(other):
                ours = self.ours[0]
                if ours.owns or ours.closeness > NEAR or not other.owns:
                    continue
            elif lead <= 0:
                return None
            if self._could_own(other):
                return other
        return None

    @property
    def in_passing(self) -> Span | None:
        """The entity, where the figure's sentence names it only as what the subject is set against."""
        if self._figure.place.figure is None or self._question.says("rival"):
            return None  # the fact may ask for its partner or its rival
        ours = [each for each in self.ours if self._is_in_the_sentence(each)]
        return ours[0].span if ours and all(each.is_an_aside for each in ours) else None

    @property
    def doubts(self) -> Doubts:
        """A name left unsaid matters little until another stands nearer, or the page is about others."""
        found, ours = self._found, max(self._closeness, _OWNER * self._owns_the_page)
        far = 0 if self._owns_the_page else max(0, NEAR - ours)
        on_the_page = [
            (times, said.closeness) for times, said in zip(found.times, found.said, strict=True) if times
        ]
        rarest = 1 if self._owns_the_page else min(on_the_page, default=(0, 1))[1]
        times = [found.times[at] for at in self._proper] or list(filter(None, found.times))
        others = [each for each in self._others if not each.speaks]

        def lead(names: Iterable[Mention]) -> float:
            return max([0, *(each.closeness - ours for each in names)])

        return {
            "outside": 0 if self._owns_the_page else min(1, max(0, (0.95 - ours) / 0.25)),
            "far": far,
            "part_elsewhere": max(0, ours - rarest),
            "aside": far / max(1, min(times, default=1)),
            "displaced": float(lead(each for each in others if each.closeness >= NEAR) > 0),
            "rivalled": lead(others),
            "owned": lead(each for each in others if each.owns),
            "sibling": lead(filter(self._is_a_sibling, others)),
        }

    @property
    def is_tabled_apart(self) -> bool:
        """Whether another row or column of the figure's table is the entity's."""
        table = self._figure.place.table
        rows = (
            label
            for label in self._figure.labels
            if table and label.wording.passage.offset >= table.span.start
        )
        # A row that only mentions it, as "At Acme's own counters" does, is not its row.
        names = (each.wording for each in rows if not each.wording.marked(0, "preposition"))
        return any(all(is_said(term, name.keys) for term in self._found.terms) for name in names)

    @cached_property
    def other_section(self) -> Span | None:
        """On a page that gives the entity a section, another's section that the figure stands in."""
        if self._closeness >= IN_ITS_SENTENCE or self._section is None or self._is_in_its_section:
            return None
        if self._owns_the_page and not self._is_ranked_with(self._section):
            return None
        page = self._question.figures.page
        above = page.layout.headings_above(self._figure.place.span.start)
        is_headed = any(self._entity.passage.text in each.of(page.text) for each in above)
        return None if is_headed and self._closeness >= _OWNER else self._section

    def _is_ranked_with(self, section: Span) -> bool:
        """A vendor's own blog may rank it among its rivals: "1. Acme", "2. Bolt"."""
        text = self._question.figures.page.text
        ours = rf"^#+ {_RANKED.pattern}{re.escape(self._entity.passage.text)}"
        return bool(_RANKED.match(section.of(text)) and re.search(ours, text, re.MULTILINE))

    @cached_property
    def _section(self) -> Span | None:
        layout = self._question.figures.page.layout
        rank = layout.rank_of(self._entity.passage.text)
        return layout.section_of(self._figure.place.span.start, rank) if rank and rank > 1 else None

    @cached_property
    def _is_in_its_section(self) -> bool:
        text = self._question.figures.page.text
        return self._section is not None and self._entity.passage.text in self._section.of(text)

    def is_listed(self, mention: Mention) -> bool:
        """Whether the policy knows it as another entity."""
        return is_another_entity(self._question, mention.span.of(self._question.figures.page.text))

    @cached_property
    def _closeness(self) -> float:
        if self.ours:
            return self.ours[0].closeness
        return min((self._found.said[at].closeness for at in self._proper), default=self._found.closeness)

    def _could_own(self, other: Mention) -> bool:
        row = self._figure.place.row
        if row and any(row.span.holds(each.span) for each in self.ours) and not self.is_listed(other):
            return False  # a row may give a rank or a class before the name
        if self.is_listed(other):
            return other.owns or not (other.after and other.after.marked("preposition"))
        if self._figure.place.table and self.is_tabled_apart and other.closeness >= NEAR:
            return other.is_certain
        if self._is_in_its_section and other.closeness < NEAR:
            return False
        # On its own site, the names over a table are its plans and products.
        if self._owns_the_page and (self._figure.place.table or other.closeness < NEAR):
            return False
        if self._owns_the_page and self._figure.card and not self._heads_a_statement(other):
            return False
        return other.is_certain and other.closeness >= _OWNER and not is_described(self._entity)

    def _heads_a_statement(self, mention: Mention) -> bool:
        """Every line of a card opens with a capital: "Response within 2 hours", "Growing teams"."""
        if self._is_in_the_sentence(mention):
            return not self._figure.labels[0].wording.marked(mention.terms[-1].stop, "preposition", "filler")
        return mention.span.of(self._question.figures.page.text) in (self._figure.card or "")

    def _is_in_the_sentence(self, mention: Mention) -> bool:
        own = self._figure.labels[0].wording.passage
        return own.offset <= mention.span.start < own.offset + len(own.text)

    def _is_ours(self, mention: Mention) -> bool:
        """ "Hà" may be Trần Minh Hà and "Acme Pro" is Acme's, but "Minh Hải" is someone else."""
        if self.is_listed(mention) or self._excludes(mention):
            return False
        theirs = {key for term in mention.terms for key in term.keys}
        names = self._question.names("entity")
        if any(all(is_said(term, name.keys) for term in mention.terms) for name in names):
            # The "Trường Đại" of another university's name is in ours too.
            last = self._found.terms[self._proper[-1]] if self._proper else None
            return not last or is_said(last, theirs) or not all(map(self._is_a_word, mention.terms))
        has_it = self._proper and all(is_said(self._found.terms[at], theirs) for at in self._proper)
        return bool(has_it) or any(_is_initials(mention, name) for name in names)

    def _is_in_labels(self, mention: Mention) -> bool:
        """Whether the fact's field or scope accounts for it."""
        question = self._question
        keys = {key for label in ("field", "scope") for name in question.names(label) for key in name.keys}
        said = [is_said(term, keys) for term in mention.terms]
        if mention.terms[0].marked("everyone"):
            return all(said) or not keys.isdisjoint(("#market", "#sector", "#competitor"))
        is_part_of_ours = all(is_said(term, self._entity.keys) for term in mention.terms)
        return not self.is_listed(mention) and (is_part_of_ours or 2 * sum(said) >= len(said))

    def _is_furniture(self, mention: Mention) -> bool:
        if not self._proper or self.is_listed(mention):
            return False
        ours = " ".join(self._found.terms[self._proper[0]].words)
        return is_furniture(self._question, self._figure, mention, ours)

    def _is_a_word(self, term: Term) -> bool:
        return bool(term.senses) or term.words[0].lower() in self._question.figures.common_words

    def _excludes(self, mention: Mention) -> bool:
        """As "U23 Thái Lan" does "U23 Việt Nam"."""
        ours = {concept for term in self._entity.terms for concept in term.concepts}
        theirs = {concept for term in mention.terms for concept in term.concepts}
        return any(theirs.intersection(unlike(concept)) - ours for concept in ours - theirs)

    def _is_a_sibling(self, mention: Mention) -> bool:
        """Another of its sort: a province for a province, a person for a person."""
        if self._excludes(mention):
            return True
        if mention.after and mention.after.marked("person") and self._entity.has("person"):
            return True
        sorts = (term for term in (mention.after, mention.terms[0]) if term and term.is_label)
        return any(is_said(term, self._entity.keys) for term in sorts)


def is_described(entity: Wording) -> bool:
    """Whether it is a thing or an event, as "dầu diesel" is, and not just a name, as "Công ty Acme" is."""
    terms = [term for term in entity.terms if term.is_label and not term.marked("company", "person")]
    if not terms or terms[0].words[0].islower():
        return bool(terms)
    opens_a_name = any(terms[0].start in name and len(name) > 1 for name in entity.names)
    return not opens_a_name and any(word.islower() for term in terms[:2] for word in term.words[:2])


def is_another_entity(question: Question, name: str) -> bool:
    own = question.policy.entity_name
    return own(name) in question.policy.entities and own(name) != own(question.fact.entity or "")


def _is_initials(mention: Mention, name: Wording) -> bool:
    """As "FCP" is of "Final Cut Pro"."""
    written = "".join(word for term in mention.terms for word in term.words)
    initials = "".join(word[0] for word in name.passage.bases)
    return written.isupper() and len(written) > 2 and bare_stem(written) in initials
