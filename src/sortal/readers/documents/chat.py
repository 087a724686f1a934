"""CHAT transcripts, alone or in TalkBank's zip: a document for each speaker of each transcript."""

import re
import warnings
import zipfile
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise
from pathlib import PurePosixPath

from pylangacq import CHAT, Headers, Participant, Token

from sortal import limits
from sortal.errors import InputError
from sortal.readers.cleaning import normalise
from sortal.readers.documents.document import Document, ParsedToken
from sortal.readers.documents.speakers import TARGET_CHILD
from sortal.readers.sources import Source, UnreadableError, printable, refusing, source_of

_LINE = re.compile(r"@\w|%\w+:|\*(?P<speaker>[^\s:]+):|\s|$")
_AGE = re.compile(r"@ID:(?:[^|]*\|){3}(?P<age>[^|]*)")
_WELL_FORMED_AGE = re.compile(r"(\d+;(\d+(\.\d*)?)?)?")
_BRACKETS = re.compile(r"\[[^\[\]]*\]")
_PROSODY = re.compile(r"[^\w'+\-\u0300-\u036f\u0591-\u0dff]|[ˈˌː]")
_CLITIC_AFTER, _CLITIC_BEFORE = re.compile(r"(.+?)(n't|'\w*)"), re.compile(r"(\w+')(.+)")
_DERIVED = re.compile(r"[+#]|&d[a-z]+-(?!POSS)")  # MOR gives the root: teach for teacher
_PAUSES = ",‡„;"

# MOR's parts of speech as those of Universal Dependencies, which newer transcripts use themselves.
_UNIVERSAL = {
    "n:prop": "PROPN",
    "n:let": "X",
    "det:num": "NUM",
    "n": "NOUN",
    **dict.fromkeys(("v", "part"), "VERB"),
    **dict.fromkeys(("cop", "mod"), "AUX"),
    **dict.fromkeys(("qn", "art"), "DET"),
    **dict.fromkeys(("inf", "neg", "poss"), "PART"),
    **dict.fromkeys(("conj", "comp"), "SCONJ"),
    **dict.fromkeys(("co", "on", "bab", "sing", "wplay", "fil"), "INTJ"),
    "pro": "PRON",
    "prep": "ADP",
    "post": "ADV",
    "coord": "CCONJ",
}
_ONLY_UNIVERSAL = {"noun", "verb", "pron", "propn", "adp", "intj"}


def read_zip(source: Source) -> Iterator[Document]:
    """The transcripts in order of name. TalkBank's other files describe them, and are no speech."""
    content = source.whole_zip(limits.ZIP_BYTES)
    with refusing(source, "it is damaged"):
        archive = zipfile.ZipFile(content)
    paths = {name: PurePosixPath(name) for name in sorted(archive.namelist())}
    members = [
        n for n, path in paths.items() if path.suffix.lower() == ".cha" and path.name[0] != "."
    ]
    if not members:
        raise UnreadableError(source.name, "it is an archive of no transcripts; unpack it first")
    for member in members:
        with refusing(source, "it is damaged or locked"), archive.open(member) as stream:
            yield from read_chat(
                source_of(stream, f"{source.name}/{printable(member)}", source.options)
            )


def read_chat(source: Source) -> Iterator[Document]:
    lines = list(source.lines())
    text = "\n".join(lines)
    limits.DOCUMENT_BYTES.check(len(text), source.name)
    with refusing(source, "it is not valid CHAT"), warnings.catch_warnings(action="ignore"):
        chat = CHAT.from_strs([text], parallel=False, strict=False)
        utterances = chat.utterances()
    headers = chat.headers()[0]
    speakers = {speaker.code: speaker for speaker in headers.participants}
    _check(lines, speakers, source.name)
    said = defaultdict(list)
    for utterance in utterances:
        if code := utterance.participant:
            tokens = utterance.tokens or _untagged(code, utterance.annotated or "")
            if sentence := _sentence(tokens):
                said[code].append(sentence)
    for code, sentences in said.items():
        # Some corpora tag only the child. A speaker who mostly lacks tags is left to the tagger.
        has_tags = 2 * sum(bool(sentence[0].upos) for sentence in sentences) > len(sentences)
        yield Document(
            "\n".join(map(ParsedToken.text_of, sentences)),
            source.name,
            source.stem,
            _fields(headers, speakers[code]),
            tuple(sentences) if has_tags else None,
            is_speech=True,
        )


def _check(lines: list[str], speakers: dict[str, Participant], name: str) -> None:
    """The library passes over what it does not understand, which would lose speech in silence."""

    def fault(number: int, problem: str) -> InputError:
        return InputError(f"{name}, line {number}: {problem}.")

    for number, line in enumerate(lines, 1):
        if not (start := _LINE.match(line)):
            raise fault(number, "a line of CHAT starts with @, with a tier such as *MOT:, or a tab")
        if (found := _AGE.match(line)) and not _WELL_FORMED_AGE.fullmatch(found["age"].strip()):
            raise fault(number, f"the age '{found['age']}' is not written as in 2;06.15")
        if code := start["speaker"]:
            if code not in speakers:
                raise fault(number, f"the speaker {code} is not among the @Participants")
            end = number
            while end < len(lines) and lines[end][:1].isspace():
                end += 1
            if re.search(r"[\[\]]", _BRACKETS.sub("", "".join(lines[number - 1 : end]))):
                raise fault(number, "a square bracket lacks its other half")


def _fields(headers: Headers, speaker: Participant) -> dict[str, object]:
    children = [
        one for one in headers.participants if one.role == TARGET_CHILD or one.code == "CHI"
    ]
    child = children[0] if children and speaker not in children else speaker
    fields = {
        "age_months": round(child.age.in_months(), 2) if children and child.age else None,
        "child": child.name if children else None,
        "speaker": speaker.code,
        "role": speaker.role,
        "corpus": speaker.corpus,
        "date": headers.date and headers.date.isoformat(),
    }
    return {name: value for name, value in fields.items() if value not in (None, "")}


def _untagged(code: str, speech: str) -> list[Token]:
    """The words of an utterance whose %mor tier does not line up with them."""
    return CHAT.from_strs([f"*{code}:\t{speech}"], parallel=False).tokens()


def _sentence(tokens: Sequence[Token]) -> tuple[ParsedToken, ...]:
    """The words, then the punctuation that ends them. Nothing if no word was made out."""
    # "part" is a participle in MOR, and a particle in a transcript with universal tags.
    is_universal = any(token.pos in _ONLY_UNIVERSAL for token in tokens)
    words: list[ParsedToken] = []
    for place, token in enumerate(tokens):
        if any(map(str.isalnum, token.word)):
            before, after = tokens[max(place - 1, 0)], tokens[min(place + 1, len(tokens) - 1)]
            words += _words(token, before, after, is_universal)
        elif token.word and words and (token.word in _PAUSES or token.word[-1] in ".?!"):
            mark = "," if token.word in _PAUSES else token.word[-1]
            words.append(ParsedToken(mark, mark, "PUNCT", 0, "_", True))
    return tuple(
        word._replace(space_after=False) if following and following.upos == "PUNCT" else word
        for word, following in pairwise([*words, None])
        if word
    )


def _words(token: Token, before: Token, after: Token, is_universal: bool) -> list[ParsedToken]:
    """A word, and the clitic that an apostrophe sets off. A clitic's own token has no form."""
    form = _PROSODY.sub("", normalise(token.word)).replace("+", "_")
    if "-POSS" in (token.mor or ""):  # MOR calls "dog's" an adjective
        token, after = (
            Token(form, "n:prop" if form[0].isupper() else "n", token.mor),
            Token("", "poss"),
        )
    parts = [(form, token)]
    if not after.word and (cut := _CLITIC_AFTER.fullmatch(form)) and len(cut[2]) <= len("n't"):
        parts = [(cut[1], token), (cut[2], after)]
    elif not before.word and (cut := _CLITIC_BEFORE.fullmatch(form)):
        parts = [(cut[1], before), (cut[2], token)]
    return [
        ParsedToken(text, _lemma(own), _tag(own, is_universal), 0, "_", place == len(parts))
        for place, (text, own) in enumerate(parts, 1)
    ]


def _lemma(token: Token) -> str:
    """Empty where the language's own lemmatiser is to supply it."""
    if not token.mor or _DERIVED.search(f"{token.pos}{token.mor}"):
        return ""
    return normalise(re.split(r"[-&=]", token.mor)[0])


def _tag(token: Token, is_universal: bool) -> str:
    tag = (token.pos or "").rpartition("#")[2]
    broad = tag.partition(":")[0]
    return (
        broad.upper()
        if is_universal
        else _UNIVERSAL.get(tag) or _UNIVERSAL.get(broad, broad.upper())
    )
