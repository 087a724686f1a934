"""Korean, which writes a noun and its particles as one word."""

from sortal.languages.language import Language, words

_PARTICLES = words(
    """이 가 은 는 을 를 의 에 에서 에게 한테 께 로 으로 와 과 랑 이랑 도 만 나 이나 보다 처럼 부터
    까지 에는 에도 에서는 로는 으로는 이다 입니다"""
)
_PLURAL = "들"


def with_particles(noun: str) -> list[str]:
    return [noun + number + end for number in ("", _PLURAL) for end in ("", *sorted(_PARTICLES))]


def bare_lemma(lemma: str, is_noun: bool) -> str:
    """Treebanks and spaCy give a word's morphemes as its lemma: 사과+는, 먹+었+다."""
    first, *rest = lemma.split("+")
    kept = [part for part in rest if is_noun and part not in _PARTICLES and part != _PLURAL]
    return "".join([first, *kept]) or lemma


KOREAN = Language(
    "ko",
    noun_forms=with_particles,
    bare_lemma=bare_lemma,
    function_words=_PARTICLES
    | words(
        """들 그 저 이것 그것 것 수 등 및 또는 그리고 그러나 하지만 또 또한 나는 우리 그는 안 못
        더 매우 아주 가장 있다 있는 없다 하다 한다 했다 하는 한 된다 않다 않는다 위해 대한 때문에"""
    ),
    conjunctions=words("와 과 및 또는 그리고"),
    negations=words("안 못 않"),
)
